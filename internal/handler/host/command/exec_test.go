package command_test

import (
	"context"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// newExec returns a resource, and the path of "trace" in its working directory.
func newExec(t *testing.T) (*handlertest.Resource, string) {
	dir := t.TempDir()
	return handlertest.New(t, hosttest.NewHandler(t, dir), "host_exec"), filepath.Join(dir, "trace")
}

func TestExecLifecycle(t *testing.T) {
	e, trace := newExec(t)
	const run = `command = "echo run$V >> trace; echo out; echo err >&2", `
	e.Plan(run + `unless = "echo guard >> trace"`).Did(model.Unchanged).Shows("stdout: null -> (known after apply)")
	if got := e.Deploy(run).Did(model.Created).Shows("stdout: out", "stderr: err").Text("stdout"); got != "out\n" {
		t.Fatalf("stdout is %q", got)
	}
	const undo = `destroy_command = "echo undo$V >> trace", `
	e.Deploy(run + undo + `timeout = "1m", environment = {}`).Did(model.Unchanged)
	e.Plan(run + `environment = {V = unknown}`).Did(model.Unchanged).Shows("would be updated")
	e.Deploy(run + undo + `environment = {V = 2}`).Did(model.Updated)
	e.Task.Triggered = true
	e.Deploy(run + undo + `environment = {V = 2}`).Did(model.Updated)
	e.Destroy().Did(model.Destroyed)
	hosttest.Holds(t, trace, "run\nrun2\nrun2\nundo2\n")
}

func TestExecGuards(t *testing.T) {
	for _, guard := range []string{`creates = "trace"`, `unless = "test -e trace"`, `unless = ["test", "-e", "trace"]`} {
		config := `command = "echo run >> trace", destroy_command = "echo undo >> trace", ` + guard
		e, trace := newExec(t)
		hosttest.Write(t, trace, "before\n")
		e.Deploy(config).Did(model.Unchanged).Shows("not running")
		e.Task.Triggered = true
		e.Deploy(config).Did(model.Unchanged)
		e.Destroy().Did(model.Destroyed)
		hosttest.Holds(t, trace, "before\n")

		// The create is cut off once its work is done.
		hosttest.Must(t, os.Remove(trace))
		e.Deploy(config).Did(model.Created)
		e.Task.Prior, e.Task.Memo = nil, e.Intents[0].Memo
		e.Deploy(config).Did(model.Created)
		e.Destroy().Did(model.Destroyed)
		hosttest.Holds(t, trace, "run\nundo\n")
	}
	for _, missing := range []string{`["no-such-program"]`, `["./no-such-program"]`} {
		e, _ := newExec(t)
		e.Deploy(`command = "true", unless = ` + missing).Did(model.Created)
	}
	e, _ := newExec(t)
	e.Deploy(`command = "true", unless = "kill -9 $$"`).Is(model.Errored, model.Unchanged).Shows("unless: ")
}

func TestAGuardFindsDrift(t *testing.T) {
	for name, guard := range map[string]string{"creates": `creates = "done"`, "unless": `unless = "test -e done"`} {
		config := `command = "echo run >> trace; touch done", ` + guard
		e, trace := newExec(t)
		e.Deploy(config).Did(model.Created)
		e.Plan(config).Same()
		hosttest.Must(t, os.Remove(filepath.Join(filepath.Dir(trace), "done")))
		e.Plan(config).Shows(name + ": (not met) -> (met)")
		hosttest.Holds(t, trace, "run\n")
		e.Run(t.Context(), model.KindRepair, config).Did(model.Updated)
		e.Plan(config).Same()
		e.Plan(`command = "echo run >> trace; touch done", unless = "echo new guard >> trace"`).Same()
		hosttest.Holds(t, trace, "run\nrun\n")
	}
}

func TestAGuardThatNeverPassedIsNoDrift(t *testing.T) {
	const config = `command = "echo run >> trace", creates = "done"`
	e, trace := newExec(t)
	e.Deploy(config).Did(model.Created).Shows("does not see the command's work")
	e.Plan(config).Same()
	e.Deploy(config).Did(model.Unchanged)
	hosttest.Holds(t, trace, "run\n")

	// It counts from the first action that sees it pass.
	done := filepath.Join(filepath.Dir(trace), "done")
	hosttest.Write(t, done, "")
	e.Deploy(config).Did(model.Unchanged)
	hosttest.Must(t, os.Remove(done))
	e.Deploy(config).Did(model.Updated)
	hosttest.Holds(t, trace, "run\nrun\n")
}

func TestExecFailure(t *testing.T) {
	e, _ := newExec(t)
	failed := e.Deploy(`command = "seq 100 >&2; exit 3"`).Is(model.Errored, model.Unchanged).Leaves(nil)
	if !strings.Contains(failed.Message, "exit status 3") || !strings.HasSuffix(failed.Message, "98 99 100") || failed.Memo != nil {
		t.Fatalf("%q, memo %q", failed.Message, failed.Memo)
	}
	state := e.Deploy(`command = "true", destroy_command = "false"`).State
	e.Deploy(`command = ["echo hi"]`).Is(model.Errored, model.Unchanged).Shows("give the command as one string").Leaves(state)
	e.Deploy(`command = "true", dir = "nowhere"`).Is(model.Errored, model.Unchanged).Shows("nowhere").Leaves(state)
	e.Destroy().Is(model.Errored, model.Unchanged).Shows("destroy_command").Leaves(state)
}

func TestExecSurroundings(t *testing.T) {
	t.Setenv("REEVE_TOKEN", "secret")
	t.Setenv("INHERITED", "yes")
	e, trace := newExec(t)
	bin := filepath.Dir(trace)
	hosttest.Must(t, os.WriteFile(trace, []byte("#!/bin/sh\necho \"$REEVE_TOKEN,$INHERITED,$PWD\""), 0o700))
	if got := e.Deploy(fmt.Sprintf(`command = ["trace"], dir = "/", environment = {PATH = %q}`, bin)).Text("stdout"); got != ",yes,/\n" {
		t.Fatalf("stdout is %q", got)
	}

	nobody, err := user.Lookup("nobody")
	hosttest.Must(t, err)
	result := e.Deploy(`command = "echo $(id -u) $(id -g) $USER", dir = "/", user = "nobody"`)
	if os.Geteuid() != 0 {
		result.Is(model.Errored, model.Unchanged).Shows("as root")
	} else if got := result.Text("stdout"); got != nobody.Uid+" "+nobody.Gid+" nobody\n" {
		t.Fatalf("stdout is %q", got)
	}
}

func TestExecOutputIsBounded(t *testing.T) {
	e, _ := newExec(t)
	result := e.Deploy(`command = "printf 'a\\0\\377\\n'; seq 20000; head -c 99999 /dev/zero"`).Did(model.Created).
		Shows("stdout: a\uFFFD\uFFFD", "lines left out", "stdout: 20000", "(a line of 99999 bytes)")
	if len(result.Text("stdout")) > command.MaxStdoutBytes+8 || len(result.Logs) > 300 {
		t.Fatalf("%d bytes, %d lines", len(result.Text("stdout")), len(result.Logs))
	}
}

func TestExecOutputIsLoggedAsATerminalWouldShowIt(t *testing.T) {
	e, _ := newExec(t)
	e.Deploy(`command = "printf '\\033[1;31mred\\033[0m ink\\r\\n1%%\\r50%%\\r\\033[Kdone\\r\\n'"`).Did(model.Created).
		Shows("stdout: red ink", "stdout: done").Hides("stdout: 1%", "\uFFFD")
}

func TestExecSecrets(t *testing.T) {
	e, trace := newExec(t)
	e.Deploy(`command = sensitive("echo login:topsecret | cut -d: -f2 >&2; exit 3")`).Is(model.Errored, model.Unchanged).
		Shows("exit status 3").Hides("topsecret")
	const config = `command = "echo $P | tr a-z A-Z; echo $P >&2", creates = "trace", `
	if !e.Deploy(config+`environment = {P = sensitive("topsecret")}`).Did(model.Created).Hides("topsecret", "TOPSECRET").Attr("stdout").IsMarked() {
		t.Fatal("stdout must be sensitive")
	}
	hosttest.Write(t, trace, "")
	if !e.Deploy(config).Did(model.Unchanged).Attr("stdout").IsMarked() {
		t.Fatal("the same stdout must stay sensitive")
	}
}

// lingering starts a grandchild that holds the FIFO "trace" open until it is killed.
const lingering = `command = "(trap '' TERM; echo up; exec sleep 600) > trace 2>&1 & wait"`

func TestExecTimeoutKillsTheGroup(t *testing.T) {
	e, trace := newExec(t)
	fifo := hosttest.NewFIFO(t, trace)
	e.Deploy(lingering+`, timeout = "300ms"`).Is(model.Errored, model.Unchanged).Shows("timeout of 300ms").Leaves(nil)
	fifo.AwaitClose()
}

func TestExecStopped(t *testing.T) {
	e, trace := newExec(t)
	fifo := hosttest.NewFIFO(t, trace)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan handlertest.Result)
	go func() { done <- e.Run(ctx, model.KindDeploy, lingering) }()
	fifo.AwaitLine()
	cancel()
	if (<-done).Is(model.Interrupted, model.Unchanged).Leaves(nil).Memo == nil {
		t.Fatal("the memo was lost")
	}
	fifo.AwaitClose()
}

func TestExecLeavesADaemon(t *testing.T) {
	e, trace := newExec(t)
	fifo := hosttest.NewFIFO(t, trace)
	gate := hosttest.NewFIFO(t, trace+"-gate")
	e.Deploy(`command = "(read _ < trace-gate; seq 50000 && seq 50000 >&2 && echo alive > trace) &"`).Did(model.Created)
	_, err := gate.Writer.WriteString("\n")
	hosttest.Must(t, err)
	fifo.AwaitLine()
}

func TestCommandDiesWithTheAgent(t *testing.T) {
	dir := t.TempDir()
	fifo := hosttest.NewFIFO(t, filepath.Join(dir, "trace"))
	if kill := hosttest.StartAgent(t, dir, func(dir string) { handlertest.New(t, hosttest.NewHandler(t, dir), "host_exec").Deploy(lingering) }); kill != nil {
		fifo.AwaitLine()
		kill()
		fifo.AwaitClose()
	}
}

func TestMain(m *testing.M) { hosttest.Main(m) }
