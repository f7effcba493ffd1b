package state_test

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

func TestALateWriteOfTheSameProcessSavesNoRelation(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, &model.Commit{Published: model.Published{Relations: []model.Relation{{Name: "db", Offer: "other.db"}}}}))
	late := must(relationdb.RelationsNamed(ctx, f.DB, f.env, "db"))[0]
	newer := late
	late.Data, newer.Data = text("older"), text("newer")
	newer.Revision = must(relationdb.SaveRelation(ctx, f.DB, newer))
	fails(t, "the late write", errOf(relationdb.SaveRelation(ctx, f.DB, late)), state.ErrStale)

	ok(t, relationdb.FenceRelation(ctx, f.DB, newer))
	newer.Data = text("timed out")
	fails(t, "a write from before the fence", errOf(relationdb.SaveRelation(ctx, f.DB, newer)), state.ErrStale)
	equal(t, "the data", must(relationdb.RelationsNamed(ctx, f.DB, f.env, "db"))[0].Data, text("newer"))
}

func TestALateWriteOfTheSameProcessPublishesNoHealth(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, &model.Commit{Published: model.Published{Offers: []model.Offer{{Name: "db"}}}}))
	offer := relationdb.OfferName{Environment: f.env, Name: "db"}
	earlier, later := must(relationdb.StartOfferWorker(ctx, f.DB, offer)), must(relationdb.StartOfferWorker(ctx, f.DB, offer))
	ok(t, relationdb.PublishHealth(ctx, f.DB, offer, later, model.Health{Status: model.ReleaseDeployed}))
	fails(t, "the late write", relationdb.PublishHealth(ctx, f.DB, offer, earlier, model.Health{Status: model.ReleaseFailed}), state.ErrStale)
	offers, _, _ := relationdb.Offers(ctx, f.DB, []state.EnvironmentID{f.env})
	equal(t, "the health", offers[0].Status, model.ReleaseDeployed)
}
