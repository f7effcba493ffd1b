package command_test

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/hosttest"
	"github.com/reeve/reeve/internal/model"
)

// provisioned returns a host_exec that exists, and notes its destruction in the trace.
func provisioned(t *testing.T, commands ...model.Command) (*handlertest.Resource, string) {
	e, trace := newExec(t)
	e.Deploy(`command = "true", destroy_command = "echo deleted >>trace"`).Did(model.Created)
	e.Exec, e.Task.Commands = command.Provisioners(filepath.Dir(trace)), commands
	return e, trace
}

func provision(t *testing.T, e *handlertest.Resource) handlertest.Result {
	return e.Run(t.Context(), model.KindProvision, ``)
}

func TestProvision(t *testing.T) {
	t.Setenv("INHERITED", "yes")
	t.Setenv("REEVE_TOKEN", "no")
	e, trace := provisioned(t,
		model.Command{Command: `mkdir sub; echo one; echo two >&2; echo $INHERITED$REEVE_TOKEN >>trace`},
		model.Command{Command: `exit 3`, MayFail: true},
		model.Command{
			Command: `echo $V ${PWD##*/} >>../trace`, Interpreter: []string{"sh", "-c"}, Dir: "sub",
			Environment: map[string]string{"V": "given", "PATH": "/nowhere"},
		},
		model.Command{Command: `echo heard # hushed`, Quiet: true},
		model.Command{Command: `echo private; echo private >&2; exit 1`, Sensitive: true, MayFail: true},
		model.Command{Command: `x`, Dir: "private", Sensitive: true, MayFail: true},
		model.Command{Command: `(echo late >>trace) &`},
	)
	e.Handler = nil
	prior := e.Task.Prior
	provision(t, e).Did(model.Unchanged).Leaves(prior).
		Shows(`running ["/bin/sh" "-c" "exit 3"]`, "local-exec: one\ninfo local-exec: two", "exit status 3", "heard").Hides("hushed", "private")
	hosttest.Holds(t, trace, "yes\ngiven sub\nlate\n")
	if len(e.Intents) != 1 || e.Intents[0].Outcome != model.Interrupted || e.Intents[0].State != prior {
		t.Fatalf("intents: %+v", e.Intents)
	}
}

func TestAFailedProvisionTaints(t *testing.T) {
	for want, command := range map[string]model.Command{
		"exit status 2; its last words: why": {Command: "echo why; exit 2"},
		"must not be empty":                  {},
		"no-such-shell":                      {Command: "x", Interpreter: []string{"no-such-shell"}},
		"the folder to run in":               {Command: "true", Dir: "missing"},
	} {
		e, trace := provisioned(t, command, model.Command{Command: "echo next >>trace"})
		prior := e.Task.Prior
		if !provision(t, e).Is(model.Errored, model.Unchanged).Shows("local-exec 1 of 2", want).State.Tainted || prior.Tainted {
			t.Fatal("the result must be tainted, and the task left alone")
		}
		e.Destroy().Did(model.Destroyed).Shows("not running")
		hosttest.Holds(t, trace, "deleted\n")
	}
}

func TestNoCommandRunsWithoutItsIntent(t *testing.T) {
	e, trace := provisioned(t, model.Command{Command: "echo ran >>trace"})
	hosttest.Write(t, trace, "")
	prior := e.Task.Prior
	e.Intend = func(model.Result) error { return errors.New("disk full") }
	provision(t, e).Is(model.Errored, model.Unchanged).Leaves(prior)
	e.Destroy().Is(model.Errored, model.Unchanged).Leaves(prior)
	hosttest.Holds(t, trace, "")
}

func TestAStoppedCommandIsInterrupted(t *testing.T) {
	for _, kind := range []model.Kind{model.KindProvision, model.KindDestroy} {
		e, trace := provisioned(t, model.Command{Command: "echo >trace; sleep 600", MayFail: true})
		if err := syscall.Mkfifo(trace, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer cancel()
			_, _ = os.ReadFile(trace)
		}()
		prior := e.Task.Prior
		e.Run(ctx, kind, ``).Is(model.Interrupted, model.Unchanged).Leaves(prior)
	}
}

func TestDestroyTimeCommands(t *testing.T) {
	e, trace := provisioned(t, model.Command{Command: "echo tried >>trace; test -e ready"})
	prior := e.Task.Prior
	e.Destroy().Is(model.Errored, model.Unchanged).Leaves(prior)
	hosttest.Write(t, filepath.Join(filepath.Dir(trace), "ready"), "")
	e.Destroy().Did(model.Destroyed)
	e.Destroy().Did(model.Unchanged)
	hosttest.Holds(t, trace, "tried\ntried\ndeleted\n")
}
