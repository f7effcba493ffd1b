package provider

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	tp "github.com/reeve/reeve/internal/testkit/testprovider"
)

func TestEachReleaseAndConfigurationGetsItsOwnProcess(t *testing.T) {
	r := newRig(t)
	first := r.create("a")
	r.create("b")
	r.wantConfigured(1)
	r.release++
	second := r.create("c")
	r.wantConfigured(2)
	r.awaitEnd(first)
	r.config = `token = "another"`
	r.create("d")
	r.wantConfigured(3)
	r.awaitEnd(second)
	if status := r.tree.Report()[0]; status.Path != nodePath || status.Restarts != 0 {
		t.Errorf("the status is %+v", status)
	}
}

func TestAReleaseKeepsTheProcessOfItsPlan(t *testing.T) {
	r := newRig(t)
	earlier, planned := r.plan(r.work), r.plan(r.work)
	r.awaitEnd(earlier)
	if r.create("of the last release") == planned {
		t.Error("another release took the plan's process")
	}
	r.release++
	if r.create("a") != planned {
		t.Error("the release did not keep its plan's process")
	}
	r.wantConfigured(3)
}

func TestAReleaseDoesNotKeepAPlansProcess(t *testing.T) {
	t.Run("that ran among other files", func(t *testing.T) {
		r := newRig(t)
		if planned := r.plan(t.TempDir()); slices.Contains(r.live(), planned) {
			t.Error("it outlived its folder")
		}
	})
	t.Run("whose files have changed", func(t *testing.T) {
		r := newRig(t)
		planned, sum := r.plan(r.work), fmt.Sprintf("%x", sha256.Sum256(nil))
		r.pool.config.Work.Want(model.WorkFiles{Files: []model.File{{Path: "kubeconfig", SHA256: sum}}, Contents: map[string][]byte{sum: nil}})
		_, err := r.pool.config.Work.Prepare(r.Context())
		r.must(err)
		if r.release++; r.create("a") == planned {
			t.Error("it was kept")
		}
	})
	t.Run("that has waited too long", func(t *testing.T) {
		r := newRig(t, func(l *limits) { l.linger = time.Millisecond })
		r.awaitEnd(r.plan(r.work))
	})
}

func TestASpareHidesAStartAndIsConfiguredOnlyWhenUsed(t *testing.T) {
	r := newRig(t)
	r.plan(r.work)
	r.await("a spare", func() bool { return len(r.live()) == 2 })
	spare := r.live()[1]
	r.wantConfigured(1)
	r.config = `default_tags = {team = "b"}`
	if r.create("a") != spare || r.Named("a")[0].DefaultTags != "team=b" {
		t.Error("the spare was not used, or not with the new configuration")
	}
}

func TestNoProcessIsLeftAtRest(t *testing.T) {
	r := newRig(t, func(l *limits) { l.idle, l.linger, l.nodeIdle = time.Millisecond, time.Millisecond, time.Millisecond })
	for range 2 {
		r.plan(r.work)
		r.create("a")
		r.await("rest", func() bool { return len(r.live()) == 0 && len(r.tree.Report()) == 0 })
	}
}

func TestASweepHasANewProcessThatEndsWithIt(t *testing.T) {
	r := newRig(t)
	for sweep := 1; sweep <= 2; sweep++ {
		session := r.pool.Sweep()
		for range 3 {
			r.want(session.Inspect(t.Context(), r.task(model.KindPlan, "a", ""), r.work), model.Succeeded)
		}
		session.Close()
		if r.wantConfigured(sweep); len(r.live()) > 0 {
			t.Fatal("a process outlived the sweep")
		}
	}
}

func TestAFailedConfigureFailsEachCheckOfItsSweep(t *testing.T) {
	r := newRig(t)
	r.config = `token = "refused-s3cret"`
	session := r.pool.Sweep()
	defer session.Close()
	for range 3 {
		result := r.want(session.Inspect(t.Context(), r.task(model.KindPlan, "a", ""), r.work), model.Errored)
		if !strings.Contains(result.Message, "The token (sensitive) is not valid") {
			t.Errorf("the message is %q", result.Message)
		}
	}
	r.wantConfigured(1)
}

func TestASweepWaitsOnlyOnceForAConfigureThatHangs(t *testing.T) {
	r := newRig(t)
	r.Inject(tp.All, tp.HangConfigure)
	session := r.pool.Sweep()
	defer session.Close()
	spent, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for _, ctx := range []context.Context{spent, t.Context()} {
		result := r.want(session.Inspect(ctx, r.task(model.KindPlan, "a", ""), r.work), model.Errored)
		if !strings.Contains(result.Message, "taking too long") {
			t.Errorf("the message is %q", result.Message)
		}
	}
}

func TestRetriesShareOneNewProcess(t *testing.T) {
	r := newRig(t)
	r.create("first")
	r.ExpireTokens()
	names := []string{"a", "b", "c"}
	for _, outcome := range []model.Outcome{model.Errored, model.Succeeded} {
		for _, name := range names {
			r.beginCreate(name)(outcome)
		}
	}
	r.wantConfigured(2)
}

func TestAnObjectFollowsTheDefinitionOfItsKindInOneAction(t *testing.T) {
	r := newRig(t)
	r.create("widget")
	result := r.begin(r.task(model.KindDeploy, "a", `kind = "widget"`))(model.Succeeded)
	if !slices.ContainsFunc(result.Logs, func(line model.LogLine) bool { return strings.HasPrefix(line.Message, "trying again") }) {
		t.Errorf("the log is %+v", result.Logs)
	}
	r.wantConfigured(2)

	// It is tried once more, and only if a change has been made since the process was begun.
	r.begin(r.task(model.KindDeploy, "b", `kind = "gadget"`))(model.Errored)
	r.begin(r.task(model.KindDeploy, "c", `kind = "gadget"`))(model.Errored)
	if b, c := r.Count(tp.Plan, "b"), r.Count(tp.Plan, "c"); b != 2 || c != 1 {
		t.Errorf("they were planned %d and %d times", b, c)
	}
}

func TestAChangeThatFailsIsNotRepeatedInItsAction(t *testing.T) {
	r := newRig(t)
	r.create("first")
	r.Inject("a", tp.Fail)
	r.beginCreate("a")(model.Errored)
	if n := r.Count(tp.Create, "a"); n != 1 {
		t.Errorf("it was created %d times", n)
	}
}

func TestChangesWaitForThoseOfAnEarlierProcess(t *testing.T) {
	r := newRig(t)
	old, finish := r.hang("slow")
	r.release++
	waiting := r.beginCreate("new")
	r.awaitNote("waiting for the changes on its earlier process to end")

	// Neither a plan nor a read waits, nor what the earlier process may serve.
	r.plan(r.work)
	r.begin(r.task(model.KindPlan, "read", ""))(model.Succeeded)
	if r.release--; r.create("late") != old || r.Count(tp.Create, "new") > 0 {
		t.Fatalf("two processes made changes side by side: %+v", r.Calls(tp.Create))
	}
	finish()
	waiting(model.Succeeded)
	r.awaitEnd(old)
}

func TestAnOldProcessOnlyFinishesItsCall(t *testing.T) {
	r := newRig(t)
	replacement := r.task(model.KindDeploy, "slow", `zone = "west"`)
	replacement.Prior, replacement.MayReplace = r.beginCreate("slow")(model.Succeeded).State, true
	r.Inject("slow", tp.HangAfter)
	replaced := r.begin(replacement)
	r.Await(tp.Hang, "slow", 1)
	old := r.last(tp.Delete, "slow")

	r.age()
	r.ExpireTokens()
	fresh := r.create("beside it")
	r.Clear("slow", tp.HangAfter)
	replaced(model.Succeeded)
	if fresh == old || r.last(tp.Create, "slow") != fresh {
		t.Errorf("a call started on the old process: %+v", r.Calls())
	}
	r.awaitEnd(old)
}

func TestAWaitForAnEarlierProcessEndsWithItsAge(t *testing.T) {
	r := newRig(t)
	_, finish := r.hang("slow")
	defer finish()
	r.pool.mu.Lock()
	r.pool.slots["test"].latest.oldAt = time.Now().Add(50 * time.Millisecond)
	r.pool.mu.Unlock()
	r.release++
	r.create("a")
}

func TestAWornProcessGivesWay(t *testing.T) {
	r := newRig(t, func(l *limits) { l.calls = 5 })
	first := r.create("a") // in three calls
	if r.create("b") != first || r.create("c") == first {
		t.Errorf("the creates are %+v", r.Calls(tp.Create))
	}
	r.awaitEnd(first)
}

func TestASlowConfigureIsWaitedForAndShown(t *testing.T) {
	r := newRig(t)
	shown := func() bool {
		return slices.ContainsFunc(r.tree.Report(), func(s actors.Status) bool { return s.Path == nodePath+"/configure" && s.State == actors.Starting })
	}
	r.Inject(tp.All, tp.HangConfigure)
	created := r.beginCreate("a")
	r.awaitNote("waiting for it to start and be configured")
	r.await("its node", shown)
	r.Await(tp.Hang, tp.All, 1)
	r.Clear(tp.All, tp.HangConfigure)
	if logs := created(model.Succeeded).Logs; !strings.Contains(logs[0].Message, "waiting for it to start") {
		t.Errorf("the log is %+v", logs)
	}
	r.await("its node to go", func() bool { return !shown() })
}

func TestARestartEndsAConfigureThatHangs(t *testing.T) {
	r := newRig(t)
	r.Inject(tp.All, tp.HangConfigure)
	created := r.beginCreate("a")
	r.Await(tp.Hang, tp.All, 1)
	r.must(r.tree.Restart(nodePath, nil))
	created(model.Errored)
}

func TestACrashIsARestartAndSparesAnotherProcess(t *testing.T) {
	r := newRig(t)
	_, finish := r.hang("slow")
	r.age()
	r.must(syscall.Kill(r.create("a"), syscall.SIGKILL))
	if status := r.awaitRestart(); !strings.Contains(status.LastError, "killed") {
		t.Errorf("the status is %+v", status)
	}
	r.create("b")
	finish()
}

func TestARestartLetsActionsFinish(t *testing.T) {
	r := newRig(t)
	old, finish := r.hang("slow")
	r.must(r.tree.Restart(nodePath, nil))
	r.awaitRestart()
	finish()
	if r.create("a") == old {
		t.Error("the restart kept the process")
	}
	r.awaitEnd(old)
}

func TestABadConfigurationIsNotStartedForEachAction(t *testing.T) {
	r := newRig(t)
	r.config = `token = "refused"`
	const actions = 100
	for i := range actions {
		r.beginCreate(fmt.Sprint(i))(model.Errored)
	}
	if status, starts := r.awaitRestart(), r.Count(tp.Configure, ""); starts > actions/2 || !strings.Contains(status.LastError, "Bad token") {
		t.Errorf("%d processes, and the status %+v", starts, status)
	}
	r.config = ""
	r.create("mended")
}
