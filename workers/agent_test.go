package workers_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/workers"
)

func TestAgentActionSurvivesLinksAndRestarts(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	task, running := r.gated("a")
	link := r.accept(task)
	gate := running()

	link.Close()
	r.accept(task)
	r.must(r.Restart("deployer", nil))
	r.must(r.Restart("connection", nil))
	link = r.accept(task, model.Task{Action: "after the repeat", Provider: model.Provider{Source: model.TerraformProvider}})
	link.want("after the repeat", model.NoHandler)
	link.acknowledge("after the repeat")
	r.must(gate.Close())
	link.want("a", model.Succeeded)

	t.Log("the result is sent again on a new link, and to a controller that asks again")
	link.Close()
	link = r.accept()
	link.want("a", model.Succeeded)
	link.send(task)
	link.want("a", model.Succeeded)

	link.acknowledge("a")
	link.send(task, r.shell("b", "true"))
	link.want("b", model.Succeeded)
	r.wantLedger("a;b;")
}

func TestAgentKilledMidActionReportsItsIntent(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	task, running := r.gated("b")
	link := r.accept(r.shell("a", "true"), task)
	link.want("a", model.Succeeded)
	defer running().Close()

	if _, err := workers.NewAgent(workers.AgentConfig{DataDir: r.dataDir, Dial: r.dial}); !errors.Is(err, errors.AlreadyExists) {
		t.Errorf("a second agent on the folder: got %v", err)
	}

	// A copy of the folder is what kill -9 would leave.
	left := t.TempDir()
	r.must(os.CopyFS(left, os.DirFS(r.dataDir)))
	revived := newAgentRig(t, left).accept()
	if revived.hello.Journal != link.hello.Journal {
		t.Error("the journal's id changed")
	}
	revived.want("a", model.Succeeded)
	if result := revived.want("b", model.Interrupted); result.State != nil {
		t.Errorf("a create that was cut off has the state %+v", result.State)
	}
	revived.send(task)
	revived.want("b", model.Interrupted)
	r.wantLedger("a;b;")
}

func TestAgentRunsProvidersAndCommandsAmongTheFiles(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	link := r.accept()
	script := []byte("#!/bin/sh\ncp made copied\n")
	sum := fmt.Sprintf("%x", sha256.Sum256(script))
	link.down <- model.ControllerMessage{Files: &model.WorkFiles{
		Root: "app", Files: []model.File{{Path: "lib/copy", SHA256: sum, Executable: true}}, Contents: map[string][]byte{sum: script},
	}}

	build := link.describe("hashicorp/local").Build
	config, err := codec.Encode(cty.EmptyObjectVal)
	r.must(err)
	provider := model.Provider{Name: "hashicorp/local", Source: build.Source, Version: build.Version, Config: config}
	task := r.create("a", provider, build.Schema, "local_file", map[string]cty.Value{"filename": cty.StringVal("made"), "content": cty.StringVal("hello")})
	link.send(task)
	link.want("a", model.Succeeded)
	link.send(r.shell("b", "../lib/copy"))
	link.want("b", model.Succeeded)
	if got, err := os.ReadFile(filepath.Join(r.dataDir, "work", "app", "copied")); string(got) != "hello" {
		t.Errorf("got %q (%v)", got, err)
	}

	t.Log("a provider that is missing, and one that cannot be configured")
	if answer := link.describe("hashicorp/absent"); !strings.Contains(answer.Error, "hashicorp/absent") {
		t.Errorf("got %+v", answer)
	}
	task.Action, task.Provider.Name, task.Provider.Source = "c", "hashicorp/absent", "hashicorp/absent"
	link.send(task)
	link.want("c", model.NoHandler)
	task.Action, task.Provider = "d", provider
	task.Provider.Config, err = codec.Encode(cty.StringVal("not a block"))
	r.must(err)
	link.send(task)
	if result := link.want("d", model.Errored); !strings.Contains(result.Message, "configuring provider") {
		t.Errorf("got %q", result.Message)
	}
}

func TestAgentDrains(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	task, running := r.gated("a")
	link := r.accept(task, r.shell("b", "true"))
	gate := running()

	drained := r.drain(t.Context())
	link.want("b", model.Withdrawn)
	if !link.heard.Draining {
		t.Error("a task was withdrawn before the drain was announced")
	}
	link.acknowledge("b")
	r.must(gate.Close())
	link.want("a", model.Succeeded)
	link.describe(model.HostProvider)
	select {
	case <-drained:
		t.Error("Drain returned before the acknowledgement")
	default:
	}
	link.acknowledge("a")
	<-drained
	r.wantLedger("a;")
}

func TestAgentStopsActionsAtTheEndOfTheGrace(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	task, running := r.gated("a")
	link := r.accept(task)
	defer running().Close()

	over, cancel := context.WithCancel(t.Context())
	cancel()
	drained := r.drain(over)
	link.want("a", model.Interrupted)
	link.acknowledge("a")
	<-drained
}

func TestAgentThatDrainsDuringAHandOverTellsTheSuccessor(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	link := r.accept(r.shell("a", "true"))
	link.want("a", model.Succeeded)
	link.Close()
	link = <-r.dials // which is no link before its first message

	drained := r.drain(t.Context())
	select {
	case <-drained:
		t.Fatal("Drain gave up on the successor at once")
	case <-time.After(100 * time.Millisecond):
	}
	link.down <- model.ControllerMessage{Role: &model.Role{Primary: true}}
	link.want("a", model.Succeeded)
	link.acknowledge("a")
	<-drained
}

func TestAgentDrainsWithoutAController(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	task, running := r.gated("a")
	link := r.accept(task)
	gate := running()
	link.Close()

	drained := r.drain(t.Context())
	r.must(gate.Close())
	<-drained
	r.must(catacomb.Stop(r.Agent))
	newAgentRig(t, r.dataDir).accept().want("a", model.Succeeded)
}

func TestAgentOnStandbyChangesNothing(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	link := r.accept()
	link.down <- model.ControllerMessage{Role: &model.Role{Parallelism: 1}, Tasks: []model.Task{r.shell("a", "true")}}
	link.want("a", model.Withdrawn)
	r.wantLedger("")
}

func TestAgentAnswersEachHeartbeatAndSendsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := newAgentRig(t, t.TempDir()).accept()
		for i := range 10 {
			time.Sleep(liveness.Heartbeat)
			link.down <- model.ControllerMessage{}
			if synctest.Wait(); len(link.up) != 1 {
				t.Fatalf("heartbeat %d was met with %d messages", i, len(link.up))
			}
			if answer := <-link.up; !answer.IsHeartbeat() {
				t.Errorf("the answer is %+v", answer)
			}
		}
	})
}

func TestAgentGivesUpASilentLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newAgentRig(t, t.TempDir())
		link := r.accept()
		for range 10 {
			link.read()
		}
		heard := time.Now()
		<-link.closed
		if silence := time.Since(heard); silence != liveness.AgentLease || len(link.up) != int(liveness.AgentLease/liveness.AgentSilence) {
			t.Errorf("gave up after %s of fake time and %d heartbeats", silence, len(link.up))
		}

		t.Log("dials that hang are given up too")
		time.Sleep(10 * time.Minute)
		r.accept().describe(model.HostProvider)
		if status := r.Report()[0]; status.Path != "connection" || status.Restarts < 40 || !strings.Contains(status.LastError, "silent for 10s") {
			t.Errorf("the status is %+v", status)
		}
	})
}

func TestAgentKeepsToTheLeaseOfItsRole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := newAgentRig(t, t.TempDir()).accept()
		link.down <- model.ControllerMessage{Role: &model.Role{Primary: true, Parallelism: 1, Lease: 2 * time.Second}}
		heard := time.Now()
		<-link.closed
		// One heartbeat answers the role, and three more fit into the lease.
		if silence := time.Since(heard); silence != 2*time.Second || len(link.up) != 4 {
			t.Errorf("gave up after %s of fake time and %d heartbeats", silence, len(link.up))
		}
	})
}

func TestAgentEndsWhenItIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dials := 0
		agent, err := workers.NewAgent(workers.AgentConfig{DataDir: t.TempDir(), Dial: func(context.Context, model.Hello) (model.ControllerLink, error) {
			if dials++; dials < 100 {
				return nil, errors.New("connection refused")
			}
			return nil, errors.NewUnauthorized(nil, "the token was revoked")
		}})
		if err != nil {
			t.Fatal(err)
		}
		begun := time.Now()
		err = agent.Wait()
		if !errors.Is(err, errors.Unauthorized) || !strings.Contains(err.Error(), "reeve agent token") || time.Since(begun) > 300*time.Second {
			t.Errorf("got %v after %s of fake time", err, time.Since(begun))
		}
		agent.Drain(t.Context())
	})
}

func TestARequestThatIsNotKnownIsRefused(t *testing.T) {
	if reply := newAgentRig(t, t.TempDir()).accept().ask(model.AgentRequest{}); !strings.Contains(reply.Error, "upgrade it") {
		t.Errorf("the reply is %+v", reply)
	}
}
