package state

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
)

func TestALateWriteOfTheSameProcessSavesNoRelation(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, &model.Commit{Published: model.Published{Relations: []model.Relation{{Name: "db", Offer: "other.db"}}}}))
	late := must(f.RelationsNamed(ctx, f.env, "db"))[0]
	newer := late
	late.Data, newer.Data = text("older"), text("newer")
	newer.Revision = must(f.SaveRelation(ctx, newer))
	fails(t, "the late write", errOf(f.SaveRelation(ctx, late)), ErrStale)

	ok(t, f.FenceRelation(ctx, newer))
	newer.Data = text("timed out")
	fails(t, "a write from before the fence", errOf(f.SaveRelation(ctx, newer)), ErrStale)
	equal(t, "the data", must(f.RelationsNamed(ctx, f.env, "db"))[0].Data, text("newer"))
}

func TestALateWriteOfTheSameProcessPublishesNoHealth(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, &model.Commit{Published: model.Published{Offers: []model.Offer{{Name: "db"}}}}))
	offer := OfferName{f.env, "db"}
	earlier, later := must(f.StartOfferWorker(ctx, offer)), must(f.StartOfferWorker(ctx, offer))
	ok(t, f.PublishHealth(ctx, offer, later, model.Health{Status: model.ReleaseDeployed}))
	fails(t, "the late write", f.PublishHealth(ctx, offer, earlier, model.Health{Status: model.ReleaseFailed}), ErrStale)
	offers, _, _ := f.Offers(ctx, []EnvironmentID{f.env})
	equal(t, "the health", offers[0].Health.Status, model.ReleaseDeployed)
}
