package state_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"
	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// settle makes every controller look as if it had been live for long.
func settle(t *testing.T, db *state.DB) {
	t.Helper()
	must(pg.Exec(t.Context(), db, "settling", `UPDATE controllers SET since = since - interval '1 hour'`))
}

func claimed(t *testing.T, db *state.DB, controller string) int {
	t.Helper()
	return len(must(db.ClaimEnvironments(t.Context(), controller)))
}

func TestEnvironmentsSpreadOverTheControllers(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, newConfig(t)), t.Context()
	for i := range 5 {
		must(db.CreateEnvironment(ctx, fmt.Sprint("e", i)))
	}
	equal(t, "without a lease", claimed(t, db, "a"), 0)
	ok(t, db.Renew(ctx, "a", []string{"a:1"}, time.Hour))
	equal(t, "alone", claimed(t, db, "a"), 6)

	ok(t, db.Renew(ctx, "b", nil, time.Hour))
	ok(t, db.Renew(ctx, "c", nil, time.Hour))
	must(pg.Exec(ctx, db, "stopping their clock", `UPDATE controllers SET since = now() + interval '1 minute'`))
	equal(t, "just after joining", claimed(t, db, "b"), 0)
	settle(t, db)
	for range 3 { // a claim that loses a race is made again, since the winner notifies
		var group sync.WaitGroup
		for _, id := range []string{"a", "b", "c"} {
			group.Go(func() { claimed(t, db, id) })
		}
		group.Wait()
	}
	equal(t, "the shares", []int{claimed(t, db, "a"), claimed(t, db, "b"), claimed(t, db, "c")}, []int{2, 2, 2})

	ok(t, db.Renew(ctx, "a", nil, -time.Second))
	equal(t, "once one has lapsed", []int{claimed(t, db, "b"), claimed(t, db, "c"), claimed(t, db, "a")}, []int{3, 3, 0})
	ok(t, db.Leave(ctx, "b"))
	ok(t, db.Renew(ctx, "b", nil, time.Hour))
	equal(t, "once one leaves", []int{claimed(t, db, "b"), claimed(t, db, "c"), claimed(t, db, "b")}, []int{3, 6, 0})
	ok(t, db.Resign(ctx, "c"))
	ok(t, db.Renew(ctx, "d", nil, time.Hour))
	equal(t, "after a resignation", claimed(t, db, "d"), 6)
}

func TestTheFirstToReturnAfterAnOutageWaitsForTheOthers(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, newConfig(t)), t.Context()
	ok(t, db.Renew(ctx, "owner", nil, time.Hour))
	claimed(t, db, "owner")
	ok(t, db.Renew(ctx, "owner", nil, -time.Second))
	ok(t, db.Renew(ctx, "quick", nil, -time.Second))
	settle(t, db)

	ok(t, db.Renew(ctx, "quick", nil, time.Hour))
	equal(t, "what it takes at once", len(state.ToClaim(db.KnownControllers(), []state.Placement{{Owner: "owner"}}, "quick")), 0)
	settle(t, db)
	equal(t, "a moment later", claimed(t, db, "quick"), 1)
}

// Whatever the order of the claims, they end, evenly, and move little more than they must.
func TestClaimsComeToRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var controllers state.ControllerList
		for i := range rapid.IntRange(1, 5).Draw(t, "controllers") {
			controllers = append(controllers, state.Controller{ID: fmt.Sprint(i), Live: true, Settled: true})
		}
		var placements []state.Placement
		for i, owner := range rapid.SliceOfN(rapid.IntRange(0, 6), 0, 40).Draw(t, "owners") {
			placements = append(placements, state.Placement{ID: state.EnvironmentID(i), Owner: fmt.Sprint(owner), Busy: i%3 == 0})
		}
		for {
			eager := slices.DeleteFunc(slices.Clone(controllers), func(c state.Controller) bool { return len(state.ToClaim(controllers, placements, c.ID)) == 0 })
			if len(eager) == 0 {
				break
			}
			id := rapid.SampledFrom(eager).Draw(t, "claimer").ID
			for _, p := range state.ToClaim(controllers, placements, id) {
				if placements[p.ID].Tenure++; placements[p.ID].Tenure > 1 {
					t.Fatalf("the environment %d moved twice", p.ID)
				}
				placements[p.ID].Owner = id
			}
		}
		owned, total := make([]int, len(controllers)), 0
		for _, p := range placements {
			if i := slices.IndexFunc(controllers, func(c state.Controller) bool { return c.ID == p.Owner }); i >= 0 {
				owned[i]++
				total++
			}
		}
		if total < len(placements) || slices.Max(owned)-slices.Min(owned) > 1 {
			t.Fatalf("%d environments ended as %v", len(placements), owned)
		}
	})
}

func TestAFrozenControllerHoldsUpNoSuccessorAndWritesNothing(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	frozen, next := open(t, config), open(t, config)
	ok(t, frozen.Renew(ctx, "frozen", nil, time.Hour))
	env := must(frozen.ClaimEnvironments(ctx, "frozen"))[0].ID
	ownership := must(resourcedb.Own(ctx, frozen, env, "frozen"))

	// It stops in the middle of a write, where no timeout of the server's applies.
	conn := must(pg.Pool(frozen).Acquire(ctx))
	defer conn.Release()
	must(conn.Exec(ctx, `SET idle_in_transaction_session_timeout = 0; BEGIN; UPDATE environments SET halted = true`))
	must(pg.Exec(ctx, next, "passing time", `UPDATE controllers SET expires = now()`))

	ok(t, next.Renew(ctx, "next", nil, time.Hour))
	taken := must(next.ClaimEnvironments(ctx, "next"))
	if _, err := conn.Exec(ctx, `COMMIT`); err == nil || len(taken) != 1 || taken[0].Halted {
		t.Fatalf("the frozen write ended with %v, and the successor took %+v", err, taken)
	}

	ok(t, frozen.Renew(ctx, "frozen", nil, time.Hour))
	fails(t, "a commit", ownership.Commit(ctx, &model.Commit{}), state.ErrDeposed)
	fails(t, "a new scheduler", errOf(resourcedb.Own(ctx, frozen, env, "frozen")), state.ErrDeposed)
	fails(t, "a log mark", resourcedb.SetLogPosition(ctx, frozen, env, 9), state.ErrDeposed)
	fails(t, "a build", releasedb.AddBuild(ctx, frozen, env, model.ProviderBuild{Source: "a/b", Build: "c", Schema: &model.ProviderSchema{}}), state.ErrDeposed)
	equal(t, "the log mark", must(resourcedb.LogPosition(ctx, next, env)), 0)
	equal(t, "the builds", len(must(releasedb.Builds(ctx, next, env, "a/b"))), 0)
}

func TestAControllerStopsForItsTwinAndForANewerSchema(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	original, twin := open(t, config), open(t, config)
	ok(t, original.Renew(ctx, "same", nil, time.Hour))
	ok(t, twin.Renew(ctx, "same", nil, time.Hour))
	claimed(t, twin, "same")
	fails(t, "the earlier of two", original.Renew(ctx, "same", nil, time.Hour), state.ErrRefused)
	ok(t, original.Resign(ctx, "same"))
	equal(t, "the owner after it resigned", must(twin.EnvironmentNamed(ctx, "default")).Owner, "same")

	ok(t, twin.Renew(ctx, "same", nil, time.Hour))
	must(pg.Exec(ctx, twin, "upgrading", `INSERT INTO `+state.MigrationsTable+` (version_id, is_applied) VALUES (99999, true)`))
	fails(t, "after an upgrade", twin.Renew(ctx, "same", nil, time.Hour), state.ErrRefused)
}

func TestAnotherServerBeginsNewTenures(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, newConfig(t)), t.Context()
	ok(t, db.Renew(ctx, "one", nil, time.Hour))
	before := must(db.ClaimEnvironments(ctx, "one"))[0]
	ownership := must(resourcedb.Own(ctx, db, before.ID, "one"))
	stuck := make(chan error)
	conn := must(pg.Pool(db).Acquire(ctx))
	go func() {
		defer conn.Release()
		stuck <- errOf(conn.Exec(context.WithoutCancel(ctx), `SELECT pg_sleep(600)`, pgx.QueryExecModeSimpleProtocol))
	}()

	db.SetLastServer("the last primary")
	ok(t, db.Renew(ctx, "one", nil, time.Hour))
	if err := <-stuck; !errors.Is(pg.Call(ctx, db, "", func(context.Context) error { return err }), state.ErrUnavailable) {
		t.Errorf("a call to the old server ended with %v", err)
	}
	fails(t, "a commit from memory", ownership.Commit(ctx, &model.Commit{}), state.ErrDeposed)
	equal(t, "the tenure", must(db.Placement(ctx, before.ID)).Tenure, before.Tenure+1)
}

func TestAddressesTakeTurns(t *testing.T) {
	controllers := state.ControllerList{
		{Live: true, Addresses: []string{"a1", "a2"}}, {Addresses: []string{"lost"}}, {Live: true, Addresses: []string{"b1", "b2", "b3"}},
	}
	equal(t, "the addresses", controllers.Addresses([]string{"b1", "b2"}), []string{"b1", "a1", "b2", "a2", "b3"})
}

func TestAnEarlierProcessOfAControllerSavesNoRelation(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	f := newFixtureOn(t, config)
	ok(t, f.Commit(ctx, &model.Commit{Published: model.Published{Relations: []model.Relation{{Name: "db", Offer: "other.db"}}}}))
	relation := must(relationdb.RelationsNamed(ctx, f.db, f.env, "db"))[0]
	owner := must(f.db.Environment(ctx, f.env)).Owner
	restarted := open(t, config)
	ok(t, restarted.Renew(ctx, owner, nil, time.Hour))

	relation.Data = text("newer")
	must(relationdb.SaveRelation(ctx, restarted, relation))
	relation.Data = text("older")
	fails(t, "the late write", errOf(relationdb.SaveRelation(ctx, f.db, relation)), state.ErrDeposed)
	equal(t, "the data", must(relationdb.RelationsNamed(ctx, restarted, f.env, "db"))[0].Data, text("newer"))
}
