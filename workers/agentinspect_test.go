package workers_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// workFiles takes files as path=content.
func workFiles(root string, files ...string) *model.WorkFiles {
	work := &model.WorkFiles{Root: root, Contents: map[string][]byte{}}
	for _, file := range files {
		path, content, _ := strings.Cut(file, "=")
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
		work.Files = append(work.Files, model.File{Path: path, SHA256: sum})
		work.Contents[sum] = []byte(content)
	}
	return work
}

// localFile returns a task whose provider has neither a version nor a configuration.
func (r *agentRig) localFile(id string, kind model.Kind, config string) model.Task {
	return model.Task{
		Action: model.ActionID(id), Resource: model.ResourceID(id), Kind: kind, Type: "local_file",
		Provider: model.Provider{Name: "hashicorp/local", Source: "hashicorp/local"}, Config: handlertest.Value(r, config),
	}
}

func (r *agentRig) testObject(id string, kind model.Kind, providerConfig string) model.Task {
	return model.Task{
		Action: model.ActionID(id), Resource: model.ResourceID(id), Kind: kind, Type: "test_object",
		Provider: model.Provider{Name: "test", Source: testprovider.Source, Config: handlertest.Value(r, providerConfig)},
		Config:   handlertest.Value(r, fmt.Sprintf("name = %q", id)),
	}
}

func (l *scriptedLink) startDryRun(id uint64, files *model.WorkFiles, task model.Task, outcome model.Outcome) model.Result {
	l.t.Helper()
	l.heard.DryRunResults = nil
	task.Release++ // a plan is of the next release
	l.down <- model.ControllerMessage{DryRuns: []model.DryRun{{ID: id, Files: files, Tasks: []model.Task{task}}}}
	for len(l.heard.DryRunResults) == 0 {
		l.read()
	}
	result := l.heard.DryRunResults[0]
	if result.Action != task.Action || result.Outcome != outcome {
		l.t.Fatalf("got %s %s (%s), want %s %s", result.Action, result.Outcome, result.Message, task.Action, outcome)
	}
	return result
}

// eventually is for what ends in the background, and gives no signal.
func eventually(done func() bool) {
	for !done() {
		time.Sleep(5 * time.Millisecond)
	}
}

func (r *agentRig) overlays() int {
	found, err := filepath.Glob(filepath.Join(r.dataDir, "work.draft-*"))
	r.must(err)
	return len(found)
}

func TestADryRunSeesTheDraftsFilesAndTheLiveObjects(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	link := r.accept()
	wantContent := func(id uint64, files *model.WorkFiles, name, want string) {
		t.Helper()
		result := link.startDryRun(id, files, r.localFile("read", model.KindRead, fmt.Sprintf("filename = %q", name)), model.Succeeded)
		value, err := codec.Decode(result.State.Value)
		r.must(err)
		if got := value.GetAttr("content").AsString(); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	wantContent(1, workFiles("app", "app/in=first", "app/main.tf="), "in", "first")
	link.down <- model.ControllerMessage{DryRuns: []model.DryRun{{ID: 1, Done: true}}}
	eventually(func() bool { return r.overlays() == 0 })

	out := r.localFile("out", model.KindDeploy, `filename = "./out", content = "made"`)
	link.down <- model.ControllerMessage{Files: workFiles("app", "app/in=live", "app/kept=same", "app/main.tf="), Tasks: []model.Task{out}}
	out.Kind, out.Prior = model.KindPlan, link.want("out", model.Succeeded).State

	draft := workFiles("app", "app/in=draft", "app/kept=same", "app/main.tf=")
	delete(draft.Contents, draft.Files[1].SHA256)
	wantContent(2, draft, "in", "draft")
	wantContent(2, nil, "kept", "same")
	if difference := link.startDryRun(2, nil, out, model.Succeeded).Difference(); difference != "" {
		t.Errorf("the existing file: %s", difference)
	}

	// This draft needs no overlay, until the work folder moves on under it.
	wantContent(3, workFiles("app", "app/in=live", "app/kept=same", "app/main.tf=changed"), "in", "live")
	if n := r.overlays(); n != 1 {
		t.Errorf("there are %d overlays", n)
	}
	link.down <- model.ControllerMessage{Files: workFiles("app", "app/in=later"), Tasks: []model.Task{r.shell("sync", "true")}}
	link.want("sync", model.Succeeded)
	wantContent(3, nil, "in", "live")

	link.startDryRun(4, workFiles(".", "../escape=x"), out, model.Errored)
	link.startDryRun(5, nil, r.shell("real", "true"), model.Errored)
	r.wantLedger("sync;")

	link.Close()
	eventually(func() bool { return r.overlays() == 0 })
}

func TestADryRunDisturbsNoAction(t *testing.T) {
	r, ledger := newAgentRig(t, t.TempDir()), testprovider.NewLedger(t)
	live := fmt.Sprintf("ledger = %q", ledger.Dir)
	ledger.Inject("a", testprovider.HangBefore)
	link := r.accept(r.testObject("a", model.KindDeploy, live))
	ledger.Await(testprovider.Hang, "a", 1)

	link.startDryRun(1, nil, r.testObject("a", model.KindPlan, live), model.Succeeded)
	link.startDryRun(1, nil, r.testObject("b", model.KindPlan, live+`, token = "draft"`), model.Succeeded)
	link.startDryRun(1, nil, r.testObject("c", model.KindPlan, live+`, token = "refused"`), model.Errored)
	missing := r.testObject("d", model.KindPlan, live)
	missing.Provider.Source = "reeve/missing"
	link.startDryRun(1, nil, missing, model.NoHandler)
	link.down <- model.ControllerMessage{DryRuns: []model.DryRun{{ID: 1, Done: true}}}

	ledger.Clear("a", testprovider.HangBefore)
	link.want("a", model.Succeeded)
	link.send(r.testObject("e", model.KindDeploy, live))
	link.want("e", model.Succeeded)
	if creates := ledger.Calls(testprovider.Create); creates[0].PID != creates[1].PID {
		t.Error("the live process was replaced")
	}
	for _, status := range r.Report() {
		if status.Restarts > 0 {
			t.Errorf("%+v", status)
		}
	}

	// The agent's end is that of its dry runs.
	link.startDryRun(2, workFiles(".", "x=1"), r.testObject("f", model.KindPlan, live), model.Succeeded)
	r.must(catacomb.Stop(r.Agent))
	if plans := ledger.Calls(testprovider.Plan); syscall.Kill(plans[len(plans)-1].PID, 0) == nil || r.overlays() > 0 {
		t.Error("a dry run outlived the agent")
	}
}

func TestAgentProvisionsWithoutTheProvider(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	r.accept(model.Task{
		Action: "a", Kind: model.KindProvision, Provider: model.Provider{Name: "missing", Source: "reeve/missing"},
		Prior: &model.State{}, Commands: []model.Command{{Command: "touch ran"}},
	}).want("a", model.Succeeded)
	_, err := os.Stat(filepath.Join(r.dataDir, "work", "ran"))
	r.must(err)
}

func TestAgentReportsDrift(t *testing.T) {
	r := newAgentRig(t, t.TempDir())
	task := r.localFile("f", model.KindDeploy, `filename = "f", content = "x"`)
	link := r.accept(task)
	task.Action, task.Kind, task.Prior = "", model.KindPlan, link.want("f", model.Succeeded).State
	link.down <- model.ControllerMessage{Watches: &model.Watches{Set: []model.Watch{{Task: task, Serial: 3, Interval: time.Hour}}}}
	path := filepath.Join(r.dataDir, "work", "f")
	r.must(os.Rename(path, path+".away"))
	if got := link.sweep(task.Provider, 1)[0]; got.Resource != "f" || got.Serial != 3 || got.Difference != "its object is gone" || !got.Gone {
		t.Errorf("got %+v", got)
	}
	r.must(r.Restart("drift", nil))
	r.must(os.Rename(path+".away", path))
	if got := link.sweep(task.Provider, 1)[0]; got.Difference != "" || got.Error != "" {
		t.Errorf("got %+v", got)
	}
}

// sweep asks for one, and returns its findings.
func (l *scriptedLink) sweep(provider model.Provider, findings int) []model.Drift {
	l.t.Helper()
	l.down <- model.ControllerMessage{Watches: &model.Watches{Sweeps: []model.Provider{provider}}}
	for l.heard.Drifts = nil; len(l.heard.Drifts) < findings; {
		l.read()
	}
	return l.heard.Drifts
}
