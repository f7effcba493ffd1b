package actors_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
)

func TestFailureRestartsOneSubtree(t *testing.T) {
	withTree(t, func(f *fixture) {
		f.Root().SetChildren([]actors.Spec{f.spec("env/a", f.spec("scheduler")), f.spec("env/a-b", f.spec("scheduler"))})
		stale := f.node("env/a")
		f.end("env/a", errBroken)
		f.wantReport("env/a backoff 1 broken", "env/a-b running", "env/a-b/scheduler running")

		time.Sleep(time.Second)
		stale.Add(f.spec("ghost"))
		stale.Remove("scheduler")
		f.wantReport("env/a running 1 broken", "env/a/scheduler running", "env/a-b running", "env/a-b/scheduler running")
		f.wantStarts("env/a/scheduler", 2)
		f.wantStarts("env/a-b/scheduler", 1)
	})
}

func TestBackoffDoublesToItsCapAndIsForgiven(t *testing.T) {
	withTree(t, func(f *fixture) {
		f.Root().Add(f.spec("w"))
		delay := func() time.Duration {
			f.end("w", errBroken)
			failed := time.Now()
			for synctest.Wait(); f.Report()[0].State != actors.Running; synctest.Wait() {
				time.Sleep(50 * time.Millisecond)
			}
			return f.Report()[0].Since.Sub(failed)
		}
		distinct := map[time.Duration]bool{}
		for i, limit := 0, 100*time.Millisecond; i < 70; i, limit = i+1, min(2*limit, 10*time.Second) {
			got := delay()
			if got < limit/2 || got > limit {
				f.Fatalf("failure %d waited %s, want from %s to %s", i+1, got, limit/2, limit)
			}
			distinct[got] = true
		}
		if len(distinct) < 35 {
			f.Errorf("only %d different delays", len(distinct))
		}
		if warnings := f.logs.FilterLevelExact(zap.WarnLevel).Len(); warnings != 1 {
			f.Errorf("one error was warned of %d times", warnings)
		}
		time.Sleep(30 * time.Second)
		if got := delay(); got > 100*time.Millisecond {
			f.Errorf("waited %s after a healthy run", got)
		}
	})
}

func TestFaultyStartsAreRetried(t *testing.T) {
	for want, start := range map[string]func() (actors.Worker, error){
		"broken":      func() (actors.Worker, error) { return nil, errBroken },
		"panic: oops": func() (actors.Worker, error) { panic("oops") },
		"Start returned neither a worker nor an error": func() (actors.Worker, error) { return nil, nil },
	} {
		withTree(t, func(f *fixture) {
			first := true
			f.Root().Add(actors.Spec{Name: "w", Start: func(ctx context.Context, node *actors.Node) (actors.Worker, error) {
				if !first {
					return f.spec("w").Start(ctx, node)
				}
				first = false
				node.Add(f.spec("child"))
				return start()
			}})
			f.wantReport("w backoff 1 " + want)
			time.Sleep(time.Second)
			f.wantReport("w running 1 " + want)
		})
	}
}

func TestRestartOnRequest(t *testing.T) {
	withTree(t, func(f *fixture) {
		restart := func(cause string) {
			synctest.Wait()
			if err := f.Restart("a/b", errors.New(cause)); err != nil {
				f.Fatal(err)
			}
		}
		f.Root().Add(f.spec("a", f.spec("b", f.spec("c"))))
		restart("asked")
		f.wantReport("a running", "a/b running 1 asked", "a/b/c running")
		f.wantStopped("a/b/c", "a/b")

		f.end("a/b", errBroken)
		restart("asked in a backoff")
		f.wantReport("a running", "a/b running 3 asked in a backoff", "a/b/c running")
		time.Sleep(time.Minute)
		f.wantStarts("a/b", 3)

		for _, path := range []string{"", "b", "a/x"} {
			if err := f.Restart(path, nil); !errors.Is(err, errors.NotFound) {
				f.Errorf("restarting %q: %v", path, err)
			}
		}
	})
}

func TestFatalErrorEndsNestedTrees(t *testing.T) {
	withTree(t, func(f *fixture) {
		f.Root().SetChildren([]actors.Spec{f.spec("bystander"), {Name: "inner", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
			inner, err := actors.NewTree(actors.Config{})
			if err == nil {
				inner.Root().Add(f.spec("a", f.spec("b")))
			}
			return inner, err
		}}})
		f.end("a/b", errors.Annotate(actors.Fatal(errBroken), "reading"))
		if err := f.Wait(); !errors.Is(err, errBroken) || !actors.IsFatal(err) {
			f.Errorf("got %v", err)
		}
		f.wantStopped("a/b", "a", "bystander")
		f.wantReport()
	})
}

func TestBadConfig(t *testing.T) {
	for _, config := range []actors.Config{
		{StopTimeout: -1},
		{Backoff: actors.Backoff{Min: -1}},
		{Backoff: actors.Backoff{Min: time.Minute, Max: time.Second}},
	} {
		if _, err := actors.NewTree(config); !errors.Is(err, errors.NotValid) {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}

func TestBadSpecFailsTheWorkerThatDeclaredIt(t *testing.T) {
	withTree(t, func(f *fixture) {
		f.Root().Add(actors.Spec{Name: "a", Start: func(_ context.Context, node *actors.Node) (actors.Worker, error) {
			return catacomb.Go(func(context.Context) error { node.Add(actors.Spec{Name: "b"}); return nil }), nil
		}})
		f.wantReport(`a backoff 1 panic: actors: the Spec of "a/b" needs both a Name and a Start`)
	})
}
