package provider

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	plugin "github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/model"
	tp "github.com/reeve/reeve/internal/testkit/testprovider"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const nodePath = "provider/test"

// rig has the test provider, behind a script that notes each process's id. Nothing in it
// ends with time unless a test says so, and every wait is noted at once.
type rig struct {
	*testing.T
	*tp.Ledger
	pool  *Pool
	tree  *actors.Tree
	bin   string // the script's folder
	work  string
	notes chan string // the lines that running actions have told

	// These go into each task.
	release int
	config  string
}

func newRig(t *testing.T, adjust ...func(*limits)) *rig {
	t.Parallel()
	r := &rig{T: t, Ledger: tp.NewLedger(t), bin: t.TempDir(), notes: make(chan string, 1000), release: 1}
	binary, err := plugin.Find([]string{tp.Install(t)}, model.Requirement{Source: tp.Source})
	r.must(err)
	script := fmt.Sprintf("#!/bin/sh\necho $$ >>'%s/pids'\nexec '%s'\n", r.bin, binary.Path)
	// A child that another test forks now would hold the script open, and so keep it from being run.
	syscall.ForkLock.RLock()
	err = os.WriteFile(filepath.Join(r.bin, "terraform-provider-test_v1.0.0"), []byte(script), 0o700)
	syscall.ForkLock.RUnlock()
	r.must(err)
	work, err := workfolder.Open(t.TempDir(), nil)
	r.must(err)
	r.work, err = work.Dir()
	r.must(err)
	r.tree, err = actors.NewTree(actors.Config{Backoff: actors.Backoff{Max: time.Millisecond}})
	r.must(err)
	r.pool = NewPool(Config{Parent: r.tree.Root(), Installer: install.New(install.Config{Dirs: []string{r.bin}}, nil), Work: work, Logger: zap.NewNop()})
	r.pool.limits = limits{age: time.Hour, idle: time.Hour, linger: time.Hour, nodeIdle: time.Hour}
	for _, f := range adjust {
		f(&r.pool.limits)
	}
	t.Cleanup(func() {
		r.must(catacomb.Stop(r.tree))
		r.pool.Close()
		if live := r.live(); len(live) > 0 {
			t.Errorf("the processes %v outlived the pool", live)
		}
	})
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// live returns the processes that run, whether they are configured or not.
func (r *rig) live() (pids []int) {
	data, _ := os.ReadFile(filepath.Join(r.bin, "pids"))
	for _, field := range strings.Fields(string(data)) {
		if pid, _ := strconv.Atoi(field); syscall.Kill(pid, 0) == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// await polls, since neither a process's end nor a tree's report gives a signal.
func (r *rig) await(what string, reached func() bool) {
	r.Helper()
	for begun := time.Now(); !reached(); time.Sleep(2 * time.Millisecond) {
		if time.Since(begun) > time.Minute {
			r.Fatalf("gave up waiting for %s; the workers are %+v", what, r.tree.Report())
		}
	}
}

func (r *rig) awaitEnd(pid int) {
	r.Helper()
	r.await("a process to end", func() bool { return !slices.Contains(r.live(), pid) })
}

func (r *rig) awaitRestart() (status actors.Status) {
	r.Helper()
	r.await("a restart", func() bool {
		status = r.tree.Report()[0]
		return status.Restarts > 0 && status.State == actors.Running
	})
	return status
}

func (r *rig) awaitNote(text string) {
	for note := range r.notes {
		if strings.Contains(note, text) {
			return
		}
	}
}

func (r *rig) task(kind model.Kind, name, more string) model.Task {
	return model.Task{
		Resource: model.ResourceID(name), Kind: kind, Release: r.release, Type: "test_object",
		Provider: model.Provider{Name: "test", Source: tp.Source, Config: handlertest.Value(r, fmt.Sprintf("ledger = %q, %s", r.Dir, r.config))},
		Config:   handlertest.Value(r, fmt.Sprintf("name = %q, %s", name, more)),
	}
}

// begin runs an action in the background. The function waits for its result, and checks the outcome.
func (r *rig) begin(task model.Task) func(model.Outcome) model.Result {
	done := make(chan model.Result, 1)
	go func() {
		done <- r.pool.Run(r.Context(), task, r.work, handler.Hooks{
			Intend:   func(model.Result) error { return nil },
			SendLogs: func(lines []model.LogLine) { r.notes <- lines[0].Message },
		})
	}()
	return func(outcome model.Outcome) model.Result {
		r.Helper()
		return r.want(<-done, outcome)
	}
}

func (r *rig) want(result model.Result, outcome model.Outcome) model.Result {
	r.Helper()
	if result.Outcome != outcome {
		r.Fatalf("got %s (%s), want %s", result.Outcome, result.Message, outcome)
	}
	return result
}

func (r *rig) beginCreate(name string) func(model.Outcome) model.Result {
	return r.begin(r.task(model.KindDeploy, name, ""))
}

// create returns the process that made the object.
func (r *rig) create(name string) int {
	r.Helper()
	r.beginCreate(name)(model.Succeeded)
	return r.last(tp.Create, name)
}

// hang begins a create that does not end until the function is called.
func (r *rig) hang(name string) (pid int, finish func()) {
	r.Inject(name, tp.HangBefore)
	result := r.beginCreate(name)
	r.Await(tp.Hang, name, 1)
	return r.last(tp.Create, name), func() {
		r.Helper()
		r.Clear(name, tp.HangBefore)
		result(model.Succeeded)
	}
}

// last returns the process that got the last such call.
func (r *rig) last(op tp.Op, name string) int {
	r.Helper()
	for _, call := range slices.Backward(r.Calls(op)) {
		if call.Name == name {
			return call.PID
		}
	}
	r.Fatalf("there was no %s of %s", op, name)
	return 0
}

// plan runs a whole plan of one resource for the next release, and returns its process.
func (r *rig) plan(dir string) int {
	r.Helper()
	ctx, end := context.WithCancel(r.Context())
	session := r.pool.Plan(ctx)
	task := r.task(model.KindPlan, "planned", "")
	task.Release++
	r.want(session.Inspect(ctx, task, dir), model.Succeeded)
	end()
	session.Close()
	return r.last(tp.Plan, "planned")
}

func (r *rig) wantConfigured(times int) {
	r.Helper()
	if got := r.Count(tp.Configure, ""); got != times {
		r.Fatalf("%d processes were configured, want %d", got, times)
	}
}

// age makes every process that is ready too old.
func (r *rig) age() {
	r.pool.mu.Lock()
	defer r.pool.mu.Unlock()
	for _, p := range r.pool.slots["test"].processes {
		if isClosed(p.ready) {
			p.oldAt = time.Now()
		}
	}
}
