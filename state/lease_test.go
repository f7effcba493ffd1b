package state

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
)

// settle makes every controller look as if it had been live for long.
func settle(t *testing.T, db *DB) {
	t.Helper()
	must(db.exec(t.Context(), "settling", `UPDATE controllers SET since = since - interval '1 hour'`))
}

func claimed(t *testing.T, db *DB, controller string) int {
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
	must(db.exec(ctx, "stopping their clock", `UPDATE controllers SET since = now() + interval '1 minute'`))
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
	self := db.Roster().find("quick")
	equal(t, "what it takes at once", len(share(db.Roster(), []Placement{{Owner: "owner"}}, self.ID)), 0)
	settle(t, db)
	equal(t, "a moment later", claimed(t, db, "quick"), 1)
}

// Whatever the order of the claims, they end, evenly, and move little more than they must.
func TestClaimsComeToRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var roster Roster
		for i := range rapid.IntRange(1, 5).Draw(t, "controllers") {
			roster = append(roster, Controller{ID: fmt.Sprint(i), Live: true, Settled: true})
		}
		var placements []Placement
		for i, owner := range rapid.SliceOfN(rapid.IntRange(0, 6), 0, 40).Draw(t, "owners") {
			placements = append(placements, Placement{ID: EnvironmentID(i), Owner: fmt.Sprint(owner), Busy: i%3 == 0})
		}
		for {
			eager := slices.DeleteFunc(slices.Clone(roster), func(c Controller) bool { return len(share(roster, placements, c.ID)) == 0 })
			if len(eager) == 0 {
				break
			}
			id := rapid.SampledFrom(eager).Draw(t, "claimer").ID
			for _, p := range share(roster, placements, id) {
				if placements[p.ID].Tenure++; placements[p.ID].Tenure > 1 {
					t.Fatalf("the environment %d moved twice", p.ID)
				}
				placements[p.ID].Owner = id
			}
		}
		owned, total := make([]int, len(roster)), 0
		for _, p := range placements {
			if i := slices.IndexFunc(roster, func(c Controller) bool { return c.ID == p.Owner }); i >= 0 {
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
	ownership := must(frozen.Own(ctx, env, "frozen"))

	// It stops in the middle of a write, where no timeout of the server's applies.
	conn := must(frozen.pool.Acquire(ctx))
	defer conn.Release()
	must(conn.Exec(ctx, `SET idle_in_transaction_session_timeout = 0; BEGIN; UPDATE environments SET halted = true`))
	must(next.exec(ctx, "passing time", `UPDATE controllers SET expires = now()`))

	ok(t, next.Renew(ctx, "next", nil, time.Hour))
	taken := must(next.ClaimEnvironments(ctx, "next"))
	if _, err := conn.Exec(ctx, `COMMIT`); err == nil || len(taken) != 1 || taken[0].Halted {
		t.Fatalf("the frozen write ended with %v, and the successor took %+v", err, taken)
	}

	ok(t, frozen.Renew(ctx, "frozen", nil, time.Hour))
	fails(t, "a commit", ownership.Commit(ctx, &model.Commit{}), ErrDeposed)
	fails(t, "a new scheduler", errOf(frozen.Own(ctx, env, "frozen")), ErrDeposed)
	fails(t, "a log mark", frozen.SetLogMark(ctx, env, 9), ErrDeposed)
	fails(t, "a build", frozen.AddBuild(ctx, env, model.ProviderBuild{Source: "a/b", Build: "c", Schema: &model.ProviderSchema{}}), ErrDeposed)
	equal(t, "the log mark", must(next.LogMark(ctx, env)), 0)
	equal(t, "the builds", len(must(next.Builds(ctx, env, "a/b"))), 0)
}

func TestAControllerStopsForItsTwinAndForANewerSchema(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	original, twin := open(t, config), open(t, config)
	ok(t, original.Renew(ctx, "same", nil, time.Hour))
	ok(t, twin.Renew(ctx, "same", nil, time.Hour))
	claimed(t, twin, "same")
	fails(t, "the earlier of two", original.Renew(ctx, "same", nil, time.Hour), ErrRefused)
	ok(t, original.Resign(ctx, "same"))
	equal(t, "the owner after it resigned", must(twin.EnvironmentNamed(ctx, "default")).Owner, "same")

	ok(t, twin.Renew(ctx, "same", nil, time.Hour))
	must(twin.exec(ctx, "upgrading", `INSERT INTO `+migrationsTable+` (version_id, is_applied) VALUES (99999, true)`))
	fails(t, "after an upgrade", twin.Renew(ctx, "same", nil, time.Hour), ErrRefused)
}

func TestAnotherServerBeginsNewTenures(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, newConfig(t)), t.Context()
	ok(t, db.Renew(ctx, "one", nil, time.Hour))
	before := must(db.ClaimEnvironments(ctx, "one"))[0]
	ownership := must(db.Own(ctx, before.ID, "one"))
	stuck := make(chan error)
	conn := must(db.pool.Acquire(ctx))
	go func() {
		defer conn.Release()
		stuck <- errOf(conn.Exec(context.WithoutCancel(ctx), `SELECT pg_sleep(600)`, pgx.QueryExecModeSimpleProtocol))
	}()

	db.member.server = "the last primary"
	ok(t, db.Renew(ctx, "one", nil, time.Hour))
	if err := <-stuck; !isOutage(err) {
		t.Errorf("a call to the old server ended with %v", err)
	}
	fails(t, "a commit from memory", ownership.Commit(ctx, &model.Commit{}), ErrDeposed)
	equal(t, "the tenure", must(db.Placement(ctx, before.ID)).Tenure, before.Tenure+1)
}

func TestAddressesTakeTurns(t *testing.T) {
	roster := Roster{
		{Live: true, Addresses: []string{"a1", "a2"}}, {Addresses: []string{"lost"}}, {Live: true, Addresses: []string{"b1", "b2", "b3"}},
	}
	equal(t, "the addresses", roster.Addresses([]string{"b1", "b2"}), []string{"b1", "a1", "b2", "a2", "b3"})
}

func TestAnEarlierProcessOfAControllerSavesNoRelation(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	f := newFixtureOn(t, config)
	ok(t, f.Commit(ctx, &model.Commit{Published: model.Published{Relations: []model.Relation{{Name: "db", Offer: "other.db"}}}}))
	relation := must(f.db.RelationsNamed(ctx, f.env, "db"))[0]
	owner := must(f.db.Environment(ctx, f.env)).Owner
	restarted := open(t, config)
	ok(t, restarted.Renew(ctx, owner, nil, time.Hour))

	relation.Data = text("newer")
	must(restarted.SaveRelation(ctx, relation))
	relation.Data = text("older")
	fails(t, "the late write", errOf(f.db.SaveRelation(ctx, relation)), ErrDeposed)
	equal(t, "the data", must(restarted.RelationsNamed(ctx, f.env, "db"))[0].Data, text("newer"))
}
