package provider

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	tp "github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestPanic(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		r.Inject("slow", tp.HangAfter)
		slow := background(func() handlertest.Result { return r.object().Deploy(`name = "slow"`) })
		r.Await(tp.Hang, "slow", 1)
		r.Inject("a", tp.Panic)
		r.object().Deploy(`name = "a", secret = "hunter2"`).Is(model.Interrupted, model.Unchanged).
			Shows("exit status 2", "panic: injected fault panic", "faults.go").Hides("hunter2").Leaves(nil)
		slow().Is(model.Interrupted, model.Unchanged).Hides("hunter2").Leaves(nil)
		if err := r.worker.Wait(); err == nil || !strings.Contains(err.Error(), "panic: injected") || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("Wait: %v", err)
		}
		r.object().Deploy(`name = "b"`).Is(model.Errored, model.Unchanged)
	})
}

func TestKilledDuringUpdate(t *testing.T) {
	r := newRig(t, 6)
	a := r.object()
	state := a.Deploy(`name = "a"`).State
	r.Inject("a", tp.HangAfter)
	result := background(func() handlertest.Result { return a.Deploy(`name = "a", value = "2"`) })
	r.Await(tp.Hang, "a", 1)
	if err := syscall.Kill(r.Calls()[0].PID, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	result().Is(model.Interrupted, model.Unchanged).Shows("signal: killed").Leaves(state)
}

func TestCancelKeepsTheAnswer(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithCancel(t.Context())
		r.Inject("a", tp.HangAfter)
		result := background(func() handlertest.Result { return r.object().Run(ctx, model.KindDeploy, `name = "a"`) })
		r.Await(tp.Hang, "a", 1)
		cancel()
		if result().Is(model.Errored, model.Created).Text("id") != r.Named("a")[0].ID {
			t.Fatal("the object was lost")
		}
		// A process that was told to stop must not be used again.
		r.object().Deploy(`name = "b"`).Is(model.Withdrawn, model.Unchanged)
	})
}

func TestKillKeepsTheAnswer(t *testing.T) {
	r := newRig(t, 6)
	r.Inject("a", tp.HangAfter)
	result := background(func() handlertest.Result { return r.object().Deploy(`name = "a"`) })
	r.Await(tp.Hang, "a", 1)
	r.worker.Kill()
	if err := r.worker.Wait(); err != nil {
		t.Fatal(err)
	}
	result().Is(model.Errored, model.Created)
	r.object().Deploy(`name = "b"`).Is(model.Withdrawn, model.Unchanged)
	awaitExit(t, r.Calls()[0].PID)
}

func TestProviderThatWillNotStop(t *testing.T) {
	r := newRig(t, 6, func(c *Config) { c.StopGrace = time.Millisecond })
	r.Inject("a", tp.HangAfter, tp.IgnoreStop)
	result := background(func() handlertest.Result { return r.object().Deploy(`name = "a"`) })
	r.Await(tp.Hang, "a", 1)
	r.worker.Kill()
	result().Is(model.Interrupted, model.Unchanged).Leaves(nil)
	if err := r.worker.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestWearByMemory(t *testing.T) {
	w := newRig(t, 6).worker
	if w.isOverused(memoryCheckPeriod) {
		t.Fatal("a fresh process needs a restart")
	}
	w.baseline, w.config.MaxGrowth = w.baseline/3, 1
	if got, want := w.isOverused(memoryCheckPeriod), runtime.GOOS == "linux"; got != want {
		t.Fatalf("a process that tripled: NeedsRestart is %v", got)
	}
}

func TestStartErrors(t *testing.T) {
	_, err := Start(t.Context(), testConfig(t, 5, t.TempDir(), "refused-s3cret"))
	if err == nil || !strings.Contains(err.Error(), "token: Bad token: The token (sensitive) is not valid") {
		t.Errorf("a refused configuration: %v", err)
	}
	for script, want := range map[string]string{
		"#!/bin/sh\necho no libfoo >&2; exit 3": "exit status 3:\nno libfoo",
		"#!/bin/sh\necho '1|4|unix|/x|grpc'":    "protocol 5 or 6",
		"not a program":                         "exec format error",
	} {
		_, err := Start(t.Context(), scripted(t, script))
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, errors.NotFound) {
			t.Errorf("%q: %v", script, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Start(ctx, scripted(t, "#!/bin/sh\nsleep 600")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled start: %v", err)
	}
	if _, err := Start(ctx, scripted(t, "#!/bin/sh\nsleep 600")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a start that was cancelled beforehand: %v", err)
	}
}

func scripted(t *testing.T, script string) Config {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "terraform-provider-b_v1.0.0"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	return Config{Binary: find(t, dir, "a/b")}
}

func TestLongTempDir(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("x", 120))
	if err := os.Mkdir(long, 0o700); err != nil {
		t.Fatal(err)
	}
	tp.Install(t)
	t.Setenv("TMPDIR", long)
	newRig(t, 6).object().Deploy(`name = "a"`).Did(model.Created)
}

// TestKilledParent runs itself a second time, as the parent.
func TestKilledParent(t *testing.T) {
	if ledger := os.Getenv("TEST_LEDGER"); ledger != "" {
		config := testConfig(t, 6, ledger, token)
		t.Setenv("TMPDIR", os.Getenv("TEST_SOCKETS"))
		handlertest.New(t, start(t, config), "test_object").Deploy(`name = "a"`)
		return
	}
	sockets, err := os.MkdirTemp("/tmp", "reeve")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(sockets)
	ledger := tp.NewLedger(t)
	ledger.Inject("a", tp.HangBefore)
	parent := exec.Command(os.Args[0], "-test.run=^TestKilledParent$")
	parent.Env = append(os.Environ(), "TEST_LEDGER="+ledger.Dir, "TEST_SOCKETS="+sockets)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	kill := sync.OnceFunc(func() { _, _ = parent.Process.Kill(), parent.Wait() })
	defer kill()
	ledger.Await(tp.Hang, "a", 1)
	kill()
	awaitExit(t, ledger.Calls()[0].PID)
	if left := Names(sockets); len(left) > 0 {
		t.Fatalf("left behind: %q", left)
	}
}

// awaitExit counts a zombie as ended: reaping an orphan is not up to Reeve.
func awaitExit(t *testing.T, pid int) {
	t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(5 * time.Millisecond) {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
	}
	t.Fatalf("process %d lives on", pid)
}
