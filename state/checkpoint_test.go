package state_test

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// deploy commits a release of some files, and takes it up with a status.
func deploy(t testing.TB, o *owned, status model.ReleaseStatus, from string, files map[string]string) int {
	t.Helper()
	b := bundle.FromFiles(".", files)
	ok(t, releasedb.AddFiles(t.Context(), o.db, o.env, slices.Collect(maps.Values(b.Contents))))
	number, _, err := releasedb.AddRelease(t.Context(), o.db, o.env, model.Release{
		Manifest: b.Manifest, Variables: map[string]model.Value{"password": text("hunter2")}, Created: noon, Seed: []byte("seed"),
		Approval:   model.Approval{All: true, Pins: map[model.Address]model.Pin{"data.x.y": {State: model.State{Private: []byte("pinned"), Value: text("pinned")}}}},
		Checkpoint: from,
	}, nil)
	ok(t, err)
	ok(t, o.Commit(t.Context(), &model.Commit{Progress: &model.Progress{Release: number, Status: status}}))
	return number
}

func take(t testing.TB, o *owned, cause checkpointdb.Cause) checkpointdb.Checkpoint {
	return must(checkpointdb.Take(t.Context(), o.db, o.env, checkpointdb.Options{Cause: cause}))
}

func reread(t testing.TB, db *state.DB, c checkpointdb.Checkpoint) checkpointdb.Checkpoint {
	return must(checkpointdb.Get(t.Context(), db, checkpoint.Ref{ID: c.ID}))
}

func opened(t testing.TB, db *state.DB, c checkpointdb.Checkpoint) *checkpoint.Checkpoint {
	return must(checkpointdb.Open(t.Context(), db, reread(t, db, c), func(string) bool { return true }))
}

func rowsIn(t testing.TB, db *state.DB, table string) int {
	return must(pg.One(t.Context(), db, "counting", nil, pgx.RowTo[int], `SELECT count(*) FROM `+table))
}

func freeAll(t testing.TB, db *state.DB) {
	for must(checkpointdb.FreeFiles(t.Context(), db, 2)) {
		t.Log("freed a batch")
	}
}

func anyone(state.EnvironmentID) error { return nil }

func TestCheckpointsShareSealedContentAndOutliveTheirEnvironment(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, newConfig(t)), t.Context()
	must(db.CreateEnvironment(ctx, "staging"))
	o := own(t, db, "staging")
	deploy(t, o, model.ReleaseDeployed, "", map[string]string{"main.tf": "# the source", "private/a": "a", "private/b": "a"})
	before := rowsIn(t, db, "contents")
	first := must(checkpointdb.Take(ctx, db, o.env, checkpointdb.Options{Cause: checkpointdb.OnRequest, Metadata: map[string]string{"ticket": "OPS-12"}}))
	second := take(t, o, checkpointdb.OnRequest)
	equal(t, "contents besides the release's", rowsIn(t, db, "contents")-before, len([]string{"actions", "state", "variables"}))
	all := dump(t, db)
	for _, secret := range []string{"hunter2", "pinned", "the source", "private/a", "OPS-12"} {
		if strings.Contains(all, secret) || strings.Contains(all, hex.EncodeToString([]byte(secret))) {
			t.Errorf("the database shows %q", secret)
		}
	}

	want := opened(t, db, second).Contents
	if strings.Contains(string(want[checkpoint.StateFile]), `"pins"`) {
		t.Error("the checkpoint holds the release's pins")
	}
	ok(t, db.RemoveEnvironment(ctx, o.env))
	// An upload of the same content elsewhere expires, and must not take it along.
	ok(t, releasedb.AddFiles(ctx, db, must(db.EnvironmentNamed(ctx, "default")).ID, [][]byte{[]byte("a")}))
	equal(t, "expired uploads", must(releasedb.PurgeUploads(ctx, db, time.Now().Add(2*contentdb.UploadLifetime), 10)), 1)
	must(checkpointdb.Delete(ctx, db, []string{first.ID, first.ID}, nil, "admin"))
	freeAll(t, db)
	equal(t, "the other checkpoint", opened(t, db, second).Contents, want)

	stored := rowsIn(t, db, "contents")
	for _, step := range []struct {
		glob  string
		state checkpointdb.State
		freed int
	}{{"nothing/**", checkpointdb.Completed, 0}, {"**/a", checkpointdb.PartiallyDeleted, 0}, {"release/private/*", checkpointdb.PartiallyDeleted, 1}, {"**", checkpointdb.Deleted, stored}} {
		must(checkpointdb.Delete(ctx, db, []string{second.ID}, []string{step.glob}, "admin"))
		freeAll(t, db)
		now := reread(t, db, second)
		equal(t, "the state after "+step.glob, now.State, step.state)
		equal(t, "contents freed after "+step.glob, stored-rowsIn(t, db, "contents"), step.freed)
		if sizes, _ := now.Sizes(); len(sizes) > 0 {
			for path, content := range opened(t, db, second).Contents {
				equal(t, "the size of "+path, sizes[path], int64(len(content)))
			}
		}
	}
	ok(t, checkpointdb.Expire(ctx, db, time.Now().Add(2*30*24*time.Hour), 10))
	equal(t, "checkpoints in the end", rowsIn(t, db, "checkpoints"), 0)
}

func TestACheckpointIsOfOneCommitAndWaitsForNone(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	deploy(t, f.owned, model.ReleaseDeploying, "", map[string]string{"main.tf": ""})

	// This is the lock that a commit in progress holds.
	tx := must(pg.Pool(f.DB).Begin(ctx))
	must(tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; SELECT FROM environments FOR UPDATE`))
	take(t, f.owned, checkpointdb.OnRequest)
	ok(t, tx.Rollback(ctx))

	done := make(chan struct{})
	var commits sync.WaitGroup
	commits.Go(func() {
		for n := 0; n < 300; n++ {
			select {
			case <-done:
				return
			default:
			}
			r := newResource(model.Address(fmt.Sprintf("host_file.a[%d]", n)))
			must(0, f.Commit(ctx, &model.Commit{Resources: []model.Resource{r}, Ended: []model.Action{ended(started(r), "")}}))
		}
	})
	for range 5 {
		env := must(opened(t, f.DB, take(t, f.owned, checkpointdb.OnRequest)).Restorable())
		equal(t, "actions, one for each resource", len(env.Actions), len(env.Resources))
	}
	close(done)
	commits.Wait()
}

func TestRegisteringAndDeletingExcludeEachOther(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	deploy(t, f.owned, model.ReleaseDeployed, "", map[string]string{"main.tf": "# main"})
	for n := range 8 {
		c, other := take(t, f.owned, checkpointdb.OnRequest), take(t, f.owned, checkpointdb.OnRequest)
		var registering, deleting error
		var race sync.WaitGroup
		race.Go(func() { _, registering = checkpointdb.Register(ctx, f.DB, c.ID, "web", "admin", anyone) })
		race.Go(func() {
			_, deleting = checkpointdb.Delete(ctx, f.DB, []string{other.ID, c.ID}, []string{"release/**", "**"}[n%2:][:1], "admin")
		})
		race.Wait()
		if (registering == nil) == (deleting == nil) {
			t.Fatalf("registering: %v; deleting: %v", registering, deleting)
		}
		freeAll(t, f.DB)
		if registering == nil {
			fails(t, "deleting", deleting, state.ErrInUse)
			must(opened(t, f.DB, c).Restorable())
			must(opened(t, f.DB, other).Restorable())
		}
	}

	c := take(t, f.owned, checkpointdb.OnRequest)
	first := must(checkpointdb.Register(ctx, f.DB, c.ID, "api", "admin", anyone))
	equal(t, "registering again", must(checkpointdb.Register(ctx, f.DB, c.ID, "api", "admin", anyone)), first)
	fails(t, "deleting it", errOf(checkpointdb.Delete(ctx, f.DB, []string{c.ID}, []string{"actions.jsonl"}, "admin")), state.ErrInUse)
	ok(t, checkpointdb.Unregister(ctx, f.DB, first))
	fails(t, "unregistering again", checkpointdb.Unregister(ctx, f.DB, first), errors.NotFound)
	equal(t, "the next version", must(checkpointdb.Register(ctx, f.DB, c.ID, "api", "admin", anyone)).String(), "api@2")
	ok(t, checkpointdb.Unregister(ctx, f.DB, checkpoint.Ref{Name: "api", Version: 2}))
	must(checkpointdb.Delete(ctx, f.DB, []string{c.ID}, nil, "admin"))
}

func TestRetention(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	deploy(t, f.owned, model.ReleaseDeployed, "", map[string]string{"main.tf": ""})
	want := []string{take(t, f.owned, checkpointdb.OnRequest).ID, take(t, f.owned, checkpointdb.OnInterval).ID}
	must(checkpointdb.Register(ctx, f.DB, want[1], "web", "admin", anyone))
	series := func(n, kept int) {
		for i := range n {
			if c := take(t, f.owned, checkpointdb.OnInterval); i >= n-kept {
				want = append(want, c.ID)
			}
		}
	}
	series(5, 3)
	deploy(t, f.owned, model.ReleaseFailed, "", map[string]string{"main.tf": ""})
	series(12, 10)

	// Checkpoints that fail displace none of these.
	must(pg.Pool(f.DB).Exec(ctx, `UPDATE releases SET sealed = ''`))
	for range 12 {
		if _, err := checkpointdb.Take(ctx, f.DB, f.env, checkpointdb.Options{Cause: checkpointdb.OnInterval}); err == nil {
			t.Fatal("a release that cannot be read was checkpointed")
		}
	}
	inState := func(state checkpointdb.State) []string {
		return pg.Column(must(checkpointdb.List(ctx, f.DB, checkpointdb.Query{State: state, Limit: 100})), func(c checkpointdb.Checkpoint) string { return c.ID })
	}
	slices.Reverse(want)
	equal(t, "what is kept", inState(checkpointdb.Completed), want)
	equal(t, "failures kept", len(inState(checkpointdb.Failed)), 10)
}

func TestAnAbandonedCheckpointFailsAndIsFreed(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	fails(t, "another controller's worker", errOf(checkpointdb.Take(ctx, f.DB, f.env, checkpointdb.Options{Owner: "two"})), state.ErrDeposed)
	c := take(t, f.owned, checkpointdb.OnRequest)
	must(pg.Pool(f.DB).Exec(ctx, `UPDATE checkpoints SET state = 'active', sealed = NULL`))
	ok(t, checkpointdb.Expire(ctx, f.DB, time.Now(), 10))
	fails(t, "deleting one that is being taken", errOf(checkpointdb.Delete(ctx, f.DB, []string{c.ID}, nil, "admin")), state.ErrInUse)
	ok(t, checkpointdb.Expire(ctx, f.DB, time.Now().Add(2*15*time.Minute), 10))
	freeAll(t, f.DB)
	equal(t, "its state", reread(t, f.DB, c).State, checkpointdb.Failed)
	equal(t, "contents", rowsIn(t, f.DB, "contents"), 0)
}

func TestARestoreKeepsEveryRowOrMakesNone(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	deploy(t, f.owned, model.ReleaseDeployed, "", map[string]string{"main.tf": "# one"})
	deploy(t, f.owned, model.ReleaseWaiting, "", map[string]string{"main.tf": "# two"})
	guarded, uncertain, running := newResource("host_file.a"), newResource("host_file.b"), newResource("host_file.c")
	guarded.Agent, guarded.Approved = "web", 2
	guarded.Current.Placement = model.Placement{Agent: "web", Source: model.HostProvider, PreventDestroy: true}
	guarded.Deposed = []model.Object{*guarded.Current}
	uncertain.Current, uncertain.Status, uncertain.UnknownCreate = nil, model.Uncertain, &model.UnknownCreate{Memo: []byte("memo")}
	running.Current, running.Running = nil, &model.Run{Journal: "j", Started: noon}
	rows := []model.Resource{guarded, uncertain, running}
	ok(t, f.Commit(ctx, &model.Commit{
		Resources: rows, Ended: []model.Action{ended(started(guarded), "")}, Outputs: map[string]model.Output{"o": {Value: text("x"), Sensitive: true}},
		Providers: []model.StoredProvider{{Provider: model.Provider{Name: "reeve/test", Source: "reeve/test", Version: "1.0.0", Config: text("token")}}},
		Published: model.Published{Offers: []model.Offer{{Name: "db", Data: text("host")}}},
	}))
	ok(t, releasedb.AddBuild(ctx, f.DB, f.env, model.ProviderBuild{Source: "reeve/test", Version: "1.0.0", Build: "b", Schema: &model.ProviderSchema{}}))
	ok(t, agentdb.PauseAgent(ctx, f.DB, f.env, "web", true, "ann"))
	must(f.UpdateEnvironment(ctx, f.env, state.EnvironmentChange{Settings: map[string]string{"destroy_limit": "4"}}))
	from := must(opened(t, f.DB, take(t, f.owned, checkpointdb.OnRequest)).Restorable())

	fresh := newFixture(t)
	before, broken := dump(t, fresh.DB), from
	broken.PausedAgents = []string{"\x00"} // which PostgreSQL refuses, after the rows were written
	if _, err := checkpointdb.RestoreEnvironment(ctx, fresh.DB, "copy", broken, noon); err == nil {
		t.Fatal("the restore did not fail")
	}
	equal(t, "the database after a failure", dump(t, fresh.DB), before)
	must(fresh.UpdateEnvironment(ctx, fresh.env, state.EnvironmentChange{Settings: map[string]string{"workspace": "unused"}}))

	want, release := must(resourcedb.Snapshot(ctx, f.DB, f.env)), must(releasedb.LatestRelease(ctx, f.DB, f.env))
	want.Resources[0].Approved, want.Resources[2].Running.Journal, release.Approval = 0, "restored", model.Approval{}
	want.Progress.Destroyed, want.Progress.Counts = 4, map[model.Status]int{model.Deployed: 2, model.Uncertain: 1}
	for _, name := range []string{"copy", "default"} {
		env := must(checkpointdb.RestoreEnvironment(ctx, fresh.DB, name, from, noon))
		controls := must(f.Controls(ctx, f.env))
		controls.Halted, controls.HaltReason = true, "it was restored from a checkpoint"
		equal(t, "the controls", must(fresh.Controls(ctx, env.ID)), controls)
		equal(t, "the rows", must(resourcedb.Snapshot(ctx, fresh.DB, env.ID)), want)
		equal(t, "the release", must(releasedb.LatestRelease(ctx, fresh.DB, env.ID)), release)
		equal(t, "the actions", pg.Column(must(resourcedb.Actions(ctx, fresh.DB, env.ID,
			resourcedb.ActionQuery{Order: resourcedb.ByEnd, Ascending: true, WithLogs: true, Limit: 100})), func(a resourcedb.Action) model.Action { return a.Action }), from.Actions)
		equal(t, "the history", must(resourcedb.VersionAsOf(ctx, fresh.DB, env.ID, guarded.Address, 2)).Agent, "web")
		must(releasedb.GetBuild(ctx, fresh.DB, env.ID, "reeve/test", "b"))
		fails(t, "restoring over it", errOf(checkpointdb.RestoreEnvironment(ctx, fresh.DB, name, from, noon)), errors.AlreadyExists)
	}
	fails(t, "the scheduler that had it as empty", fresh.Commit(ctx, &model.Commit{Progress: &model.Progress{}}), state.ErrDeposed)
	equal(t, "uploads that would expire", must(releasedb.PurgeUploads(ctx, fresh.DB, time.Now().Add(2*contentdb.UploadLifetime), 10)), 0)
}

func TestTheResultOfAReleaseFromACheckpoint(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	files := map[string]string{"main.tf": ""}
	check := func(result model.ReleaseStatus, counts map[string]int) {
		t.Helper()
		found := must(checkpointdb.Releases(ctx, f.DB, checkpointdb.ReleaseQuery{Checkpoint: "c", Result: result, EnvironmentName: "default", Limit: 9}))
		equal(t, "counts of those "+string(result), pg.Column(found, func(r checkpointdb.Release) map[string]int { return r.Counts }), []map[string]int{counts})
	}
	end := func(status model.ReleaseStatus, actions ...model.Action) {
		ok(t, f.Commit(ctx, &model.Commit{Ended: actions, Progress: &model.Progress{Release: 1, Status: status}}))
	}
	a, b := newResource("host_file.a"), newResource("host_file.b")
	failed := ended(started(b), "")
	failed.Status, failed.Change = model.Failed, model.Unchanged

	deploy(t, f.owned, model.ReleaseDeploying, "c", files)
	check(model.ReleaseDeploying, nil)
	end(model.ReleaseFailed, ended(started(a), ""), failed)
	end(model.ReleaseDeploying)
	check(model.ReleaseFailed, map[string]int{"created": 1, "failed": 1})
	end(model.ReleaseDeployed, ended(started(b), ""))
	end(model.ReleaseFailed, ended(started(newResource("host_file.later")), ""))
	check(model.ReleaseDeployed, map[string]int{"created": 2, "failed": 1})

	deploy(t, f.owned, model.ReleaseDeploying, "c", files)
	deploy(t, f.owned, model.ReleaseDeployed, "", files)
	check(model.ReleaseSuperseded, nil)
	equal(t, "in another environment", must(checkpointdb.Releases(ctx, f.DB, checkpointdb.ReleaseQuery{Checkpoint: "c", EnvironmentName: "prod", Limit: 9})), nil)
}

func TestAnApprovalGetsOneCheckpointWhileThatHoldsEveryObject(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	deploy(t, f.owned, model.ReleaseDeploying, "", map[string]string{"main.tf": ""})
	all := func() []checkpointdb.Checkpoint {
		return must(checkpointdb.List(ctx, f.DB, checkpointdb.Query{Limit: 100}))
	}
	expect := func(when string, request int64, want int) {
		t.Helper()
		ok(t, checkpointdb.TakeBeforeDestroy(ctx, f.DB, f.env, checkpointdb.Destruction{Release: 1, Request: request, What: "x.a", Actor: "dana"}))
		equal(t, "checkpoints "+when, len(all()), want)
	}
	r := newResource("x.a")
	expect("at first", 0, 1)
	first := all()[0]
	equal(t, "why it is there", []string{string(first.Cause), first.Actor, first.Metadata["destroys"]}, []string{"destroy", "dana", "x.a"})
	ok(t, f.Commit(ctx, &model.Commit{Versions: []model.Version{{Resource: r.ID, Address: r.Address}}}))
	expect("after an object was destroyed", 0, 1)
	ok(t, f.Commit(ctx, &model.Commit{Versions: []model.Version{{Resource: r.ID, Address: r.Address, Value: text("new")}}}))
	expect("after an object was made", 0, 2)
	expect("for another approval", 1, 3)

	for range 10 {
		take(t, f.owned, checkpointdb.OnInterval)
	}
	equal(t, "the first, after many others", reread(t, f.DB, first).State, checkpointdb.Completed)
}
