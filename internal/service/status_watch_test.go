package service

import (
	"context"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// streaming runs a stream for the rest of a test. until skips updates until one passes.
func streaming[U any](t *testing.T, stream func(context.Context, func(U) error) error) (until func(func(U) bool) U, worker catacomb.Worker) {
	updates := make(chan U, 1000)
	worker = catacomb.Go(func(ctx context.Context) error {
		return stream(ctx, func(update U) error { updates <- update; return nil })
	})
	t.Cleanup(func() { _ = catacomb.Stop(worker) })
	return func(passes func(U) bool) U {
		t.Helper()
		for timeout := time.After(time.Minute); ; {
			select {
			case update := <-updates:
				if passes(update) {
					return update
				}
			case <-timeout:
				t.Fatal("no such update came")
			}
		}
	}, worker
}

func opened(a model.Action) model.Action {
	a.Status, a.Ending = model.Deploying, model.Ending{}
	return a
}

func TestWatchStatusSeesCommitsHaltsAndRemoval(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	watch := func(name string) (func(func(inspect.StatusUpdate) bool) inspect.StatusUpdate, catacomb.Worker) {
		return streaming(t, func(ctx context.Context, send func(inspect.StatusUpdate) error) error {
			return f.Inspect.WatchStatus(ctx, f.admin, name, send)
		})
	}
	until, _ := watch("")
	until(func(u inspect.StatusUpdate) bool { return u.Name == "default" })

	slow, broken, fine := resource("a.a", "web", model.Deploying), resource("a.b", "web", model.Failed), resource("a.c", "web", model.Deployed)
	open := opened(action(slow))
	f.commit(model.Commit{
		Resources: []model.Resource{slow, broken, fine}, Started: []model.Action{open}, Progress: progress(0, model.ReleaseDeploying, slow, broken, fine),
	})
	update := until(func(u inspect.StatusUpdate) bool { return len(u.Running) > 0 && len(u.Resources) > 0 })
	equal(t, "what runs", update.Running[0].ID, open.ID)
	equal(t, "what is not deployed", each(update.Resources, addressOf), []model.Address{"a.b", "a.a"})

	must(f.Deploy.UpdateEnvironment(ctx, f.admin, "", state.EnvironmentChange{Halted: new(true)}))
	until(func(u inspect.StatusUpdate) bool { return u.Halted })

	must(f.Deploy.CreateEnvironment(ctx, f.admin, "brief"))
	until, worker := watch("brief")
	until(func(u inspect.StatusUpdate) bool { return u.Name == "brief" })
	ok(t, f.db.RemoveEnvironment(ctx, must(f.Deploy.GetEnvironment(ctx, f.admin, "brief")).ID))
	fails(t, worker.Wait(), errors.NotFound, "removed")
}

func TestAnActionThatEndedNoLongerRuns(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.release()
	first, second := action(resource("a.a", "web", model.Deploying)), action(resource("a.b", "web", model.Deploying))
	f.commit(model.Commit{Started: []model.Action{opened(first), opened(second)}, Progress: progress(1, model.ReleaseDeploying)})
	until, _ := streaming(t, func(ctx context.Context, send func(inspect.Update) error) error {
		return f.Inspect.Follow(ctx, f.admin, "", inspect.Subject{Release: 1, WithRunning: true}, "", send)
	})
	idOf := func(a resourcedb.Action) model.ActionID { return a.ID }
	equal(t, "what ran before the following", each(until(func(u inspect.Update) bool { return len(u.Running) > 0 }).Running, idOf), []model.ActionID{first.ID, second.ID})
	f.commit(model.Commit{Ended: []model.Action{first}})
	equal(t, "what runs as the first ends", each(until(func(u inspect.Update) bool { return len(u.Actions) > 0 }).Running, idOf), []model.ActionID{second.ID})
}
