package environment

import (
	"context"

	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/workers/internal/controller/offer"
	"github.com/reeve/reeve/workers/internal/controller/relation"
)

// watchOffersAndRelations keeps a child for each of the environment's offers and relations, until ctx
// ends.
func (e *Environment) watchOffersAndRelations(ctx context.Context, c Config, env state.Environment) {
	var children map[string]actors.Spec
	e.follow(ctx, relationdb.WatchOffersAndRelations(c.DB, env.ID), "the offers and relations", func() error {
		offers, relations, err := relationdb.OfferAndRelationNames(ctx, c.DB, env.ID)
		if err != nil {
			return err
		}
		wanted := e.offerAndRelationSpecs(c, env, offers, relations)
		e.replaceChildren(children, wanted)
		children = wanted
		return nil
	})
}

func (e *Environment) offerAndRelationSpecs(c Config, env state.Environment, offers, relations []string) map[string]actors.Spec {
	specs := make(map[string]actors.Spec, len(offers)+len(relations))
	for _, name := range offers {
		specs["offer/"+name] = actors.Spec{Name: "offer/" + name, Start: func(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
			return offer.New(ctx, offer.Config{DB: c.DB, Offer: relationdb.OfferName{Environment: env.ID, Name: name}})
		}}
	}
	for _, name := range relations {
		specs["relation/"+name] = actors.Spec{Name: "relation/" + name, Start: func(context.Context, *actors.Node) (actors.Worker, error) {
			return relation.New(relation.Config{
				DB: c.DB, Environment: env, Name: name, Local: c.Local,
				Logger: e.logger.With(zap.String("relation", name)),
			})
		}}
	}
	return specs
}
