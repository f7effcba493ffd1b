package service

import (
	"context"
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// follow collects updates. After the first it runs then, whose commits must wake it.
func (f *fixture) follow(subject inspect.Subject, cursor string, then func()) (actions []model.ActionID, outcome inspect.Outcome) {
	f.t.Helper()
	ok(f.t, f.Inspect.Follow(f.t.Context(), f.admin, "", subject, cursor, func(update inspect.Update) error {
		actions = append(actions, each(update.Actions, func(a resourcedb.Action) model.ActionID { return a.ID })...)
		if update.Outcome != nil {
			outcome = *update.Outcome
		}
		if then != nil {
			then()
			then = nil
		}
		return nil
	}))
	return actions, outcome
}

func TestFollowEndsWithRootCausesFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	skipped, waiting := resource("x.a", "default", model.Skipped), resource("x.b", "web", model.Pending)
	failed, fine := resource("x.c", "default", model.Failed), resource("x.d", "default", model.Deployed)
	all := []model.Resource{skipped, waiting, failed, fine}
	f.commit(model.Commit{Ended: []model.Action{action(fine)}})
	released, first, second := f.release(), action(fine), action(failed)

	actions, outcome := f.follow(inspect.Subject{Release: released.Number}, released.Cursor, func() {
		f.commit(model.Commit{Ended: []model.Action{first}, Progress: progress(1, model.ReleaseDeploying)})
		f.commit(model.Commit{
			Resources: all, Ended: []model.Action{second}, Progress: progress(1, model.ReleaseFailed, all...),
			Presence: []model.Presence{{Agent: "default", Connected: true}},
			Outputs:  map[string]model.Output{"key": {Value: value(cty.StringVal("secret")), Sensitive: true}},
		})
	})
	equal(t, "actions", actions, []model.ActionID{first.ID, second.ID})
	equal(t, "the status", outcome.Status, model.ReleaseFailed)
	equal(t, "resources", each(outcome.Resources, addressOf), []model.Address{"x.c", "x.a", "x.b"})
	equal(t, "absent agents", outcome.AbsentAgents, []string{"web"})
	equal(t, "outputs", outcome.Outputs, map[string]inspect.Output{"key": {Type: `"string"`, Sensitive: true}})
}

func TestFollowResumesWithoutLossOrRepeat(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	released, r := f.release(), resource("x.a", "default", model.Deployed)
	ended := make([]model.Action, 2*listing.MaxPageSize)
	for i := range ended {
		ended[i] = action(r)
	}
	f.commit(model.Commit{Ended: ended})

	var first inspect.Update
	const cut = errors.ConstError("cut")
	fails(t, f.Inspect.Follow(ctx, f.admin, "", inspect.Subject{Release: 1}, released.Cursor, func(update inspect.Update) error {
		first = update
		return cut
	}), cut, "")
	equal(t, "the first update", len(first.Actions), listing.MaxPageSize)

	f.release()
	f.commit(model.Commit{Progress: progress(2, model.ReleaseDeploying)})
	rest, outcome := f.follow(inspect.Subject{Release: 1}, first.Cursor, nil)
	equal(t, "the rest", rest, each(ended[listing.MaxPageSize:], func(a model.Action) model.ActionID { return a.ID }))
	equal(t, "the status", outcome.Status, model.ReleaseSuperseded)

	fails(t, f.Inspect.Follow(ctx, f.admin, "", inspect.Subject{Release: 3}, "", nil), errors.NotFound, "no release 3")
	fails(t, f.Inspect.Follow(ctx, f.admin, "", inspect.Subject{Request: 1}, "", nil), errors.NotFound, "no request 1")
	key := func(p state.Position) []byte { return p.Bookmark() }
	otherCursor := must(listing.PaginateAll("actions", listing.Paging{Size: 1}, key, []state.Position{1, 2})).Next
	fails(t, f.Inspect.Follow(ctx, f.admin, "", inspect.Subject{Release: 1}, otherCursor, nil), errors.NotValid, "cursor")
}

func TestARequestIsJudgedByItsOwnResources(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	asked, slow := resource("x.a", "default", model.Deploying), resource("x.b", "default", model.Deploying)
	f.commit(model.Commit{Resources: []model.Resource{asked, slow}})
	for status, want := range map[model.Status]model.ReleaseStatus{
		model.Deployed: model.ReleaseDeployed, model.Failed: model.ReleaseFailed, model.Held: model.ReleaseWaiting,
	} {
		submitted := must(f.Deploy.SubmitRequest(ctx, f.admin, "", deploy.Request{Kind: model.RequestRepair, Address: "x.a"}))
		step := func(status model.Status) {
			asked.Status = status
			p := progress(1, model.ReleaseDeploying, asked, slow)
			p.Request = submitted.ID
			f.commit(model.Commit{Resources: []model.Resource{asked}, Progress: p})
		}
		step(model.Deploying)
		_, outcome := f.follow(inspect.Subject{Request: submitted.ID}, submitted.Cursor, func() { step(status) })
		equal(t, "with a resource that is "+string(status), outcome.Status, want)
	}
}

func TestFollowEndsWithItsEnvironmentOrContext(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	must(f.Deploy.CreateEnvironment(t.Context(), f.admin, "other"))
	must(f.Deploy.CreateRelease(t.Context(), f.admin, "other", deploy.Draft{Destroy: true}))

	ctx, cancel := context.WithCancel(t.Context())
	fails(t, f.Inspect.Follow(ctx, f.admin, "other", inspect.Subject{Release: 1}, "", func(inspect.Update) error {
		cancel()
		return nil
	}), context.Canceled, "")
	fails(t, f.Inspect.Follow(t.Context(), f.admin, "other", inspect.Subject{Release: 1}, "", func(inspect.Update) error {
		return f.Deploy.DeleteEnvironment(t.Context(), f.admin, "other")
	}), errors.NotFound, "")
}

func TestWaitNeedsTheNewestReleaseDeployed(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	now := func(agent string) inspect.Waited {
		return must(f.Inspect.Wait(ctx, f.admin, "", agent, new(time.Duration(0))))
	}
	web, db := resource("x.a", "web-1", model.Deployed), resource("x.b", "db", model.Failed)
	f.release()
	equal(t, "before the release is taken up", now("").Deployed, false)

	f.commit(model.Commit{Resources: []model.Resource{web, db}, Progress: progress(1, model.ReleaseFailed, web, db)})
	equal(t, "with a failure", each(now("").Resources, addressOf), []model.Address{"x.b"})
	equal(t, "on other agents", now("web-*").Deployed, true)
	fails(t, errOf(f.Inspect.Wait(ctx, f.admin, "", "wbe-*", nil)), errors.NotFound, "no agent matches")

	waited := make(chan inspect.Waited)
	go func() { waited <- must(f.Inspect.Wait(ctx, f.admin, "", "", nil)) }()
	db.Declared = false
	f.commit(model.Commit{Resources: []model.Resource{db}})
	equal(t, "once only a destroy is failing", <-waited, inspect.Waited{Deployed: true})
}
