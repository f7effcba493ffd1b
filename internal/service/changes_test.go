package service

import (
	"context"
	"testing"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state"
)

func TestWatchChangesIsSilentUntilItsEnvironmentChanges(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	must(f.Deploy.CreateEnvironment(t.Context(), f.admin, "other"))
	events := make(chan struct{}, 1000)
	watch := catacomb.Go(func(ctx context.Context) error {
		_ = f.Inspect.WatchChanges(ctx, f.admin, inspect.Interest{Environment: "default", Logs: true}, func() error {
			events <- struct{}{}
			return nil
		}) // it ends only with ctx
		return nil
	})
	defer func() { ok(t, catacomb.Stop(watch)) }()
	hears := func(within time.Duration) bool {
		select {
		case <-events:
			return true
		case <-time.After(within):
			return false
		}
	}
	halt := func(name string) {
		must(f.Deploy.UpdateEnvironment(t.Context(), f.admin, name, state.EnvironmentChange{Halted: new(true)}))
	}

	equal(t, "the first event comes", hears(time.Minute), true)
	// Notifications of the set-up may still be on their way.
	for late := 0; ; late++ {
		if halt("other"); !hears(time.Second) {
			break
		} else if late == 10 {
			t.Fatal("it never falls silent")
		}
	}
	halt("default")
	equal(t, "a change is heard of", hears(time.Minute), true)
}
