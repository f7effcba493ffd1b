package relationdb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// keyPlace returns the place for sealing a request or a reply. An offer's
// name holds no space, so the two parts cannot be confused.
func keyPlace(table string, env state.EnvironmentID, offer, key string) seal.Place {
	return pg.Place(table, env, offer+" "+key)
}

// exchangedValue is a request or a reply as it is stored.
type exchangedValue struct {
	Value      model.Value      `json:"value"`
	Provenance model.Provenance `json:"trail,omitempty"`
	// Receipt came with a request.
	Receipt model.Receipt `json:"receipt,omitempty"`
}

// AddPublished adds a column to the final SELECT of a scheduler's commit, which saves what that publishes.
func AddPublished(s *pg.Statement, db *state.DB, env state.EnvironmentID, p *model.Published) {
	if p.IsEmpty() {
		return
	}
	offers := pg.LastOfEach(p.Offers, func(o *model.Offer) string { return o.Name })
	sealedOffers := pg.Encode(s, offers, func(o *model.Offer) ([]byte, error) {
		return pg.SealJSON(db, o, pg.Place("offers", env, o.Name))
	})
	replies := pg.LastOfEach(p.Replies, func(r *model.Reply) [2]string { return [2]string{r.Offer, r.Key} })
	sealedReplies := pg.Encode(s, replies, func(r *model.Reply) ([]byte, error) {
		if r.Value.IsZero() {
			return nil, nil
		}
		return pg.SealJSON(db, exchangedValue{Value: r.Value, Provenance: r.Provenance}, keyPlace("offer_replies", env, r.Offer, r.Key))
	})
	relations := pg.LastOfEach(p.Relations, func(r *model.Relation) string { return r.Name })
	sealedRelations := pg.Encode(s, relations, func(r *model.Relation) ([]byte, error) {
		return pg.SealJSON(db, r, pg.Place("relations", env, r.Name))
	})
	s.Add(`, save_published(env, exchange, @removed_offers::text[], @removed_relations::text[], @o_name::text[], @o_sealed::bytea[],
		@y_offer::text[], @y_key::text[], @y_sealed::bytea[], @l_name::text[], @l_offer::text[], @l_sealed::bytea[])`, pgx.NamedArgs{
		"removed_offers":    pg.Column(p.RemovedOffers, pg.Clean),
		"removed_relations": pg.Column(p.RemovedRelations, pg.Clean),
		"o_name":            pg.Column(offers, func(o *model.Offer) string { return o.Name }),
		"o_sealed":          sealedOffers,
		"y_offer":           pg.Column(replies, func(r *model.Reply) string { return r.Offer }),
		"y_key":             pg.Column(replies, func(r *model.Reply) string { return r.Key }),
		"y_sealed":          sealedReplies,
		"l_name":            pg.Column(relations, func(r *model.Relation) string { return r.Name }),
		"l_offer":           pg.Column(relations, func(r *model.Relation) string { return pg.Clip(r.Offer) }),
		"l_sealed":          sealedRelations,
	})
}

// CollectPublished queues the reading of all that an environment has published.
func CollectPublished(db *state.DB, batch *pgx.Batch, env state.EnvironmentID, p *model.Published) {
	pg.Collect(batch, &p.Offers, pg.ScanSealed[model.Offer](db, "offers", env),
		`SELECT name, sealed FROM offers WHERE environment = $1 ORDER BY name`, env)
	pg.Collect(batch, &p.Relations, pg.ScanSealed[model.Relation](db, "relations", env),
		`SELECT name, sealed FROM relations WHERE environment = $1 AND status <> 'dying' ORDER BY name`, env)
	pg.Collect(batch, &p.Replies, func(row pgx.CollectableRow) (model.Reply, error) {
		offer, key, t, err := scanExchanged(db, row, "offer_replies", env)
		return model.Reply{Offer: offer, Key: key, Value: t.Value, Provenance: t.Provenance}, err
	}, `SELECT offer, key, sealed FROM offer_replies WHERE environment = $1 ORDER BY offer, key`, env)
}

func scanExchanged(db *state.DB, row pgx.CollectableRow, table string, env state.EnvironmentID) (offer, key string, t exchangedValue, err error) {
	var sealed []byte
	if err = row.Scan(&offer, &key, &sealed); err == nil {
		t, err = pg.UnsealOptional[exchangedValue](db, sealed, keyPlace(table, env, offer, key))
	}
	return offer, key, t, err
}

// OfferAndRelationNames names an environment's offers and its relations, dying ones included.
func OfferAndRelationNames(ctx context.Context, db *state.DB, env state.EnvironmentID) (offers, relations []string, err error) {
	var batch pgx.Batch
	pg.Collect(&batch, &offers, pgx.RowTo[string], `SELECT name FROM offers WHERE environment = $1`, env)
	pg.Collect(&batch, &relations, pgx.RowTo[string], `SELECT DISTINCT name FROM relations WHERE environment = $1`, env)
	err = pg.Send(ctx, db, "listing offers and relations", &batch)
	return offers, relations, err
}

// WatchOffersAndRelations fires when an environment gains or loses an offer or a relation.
func WatchOffersAndRelations(db *state.DB, env state.EnvironmentID) *state.Watcher {
	return db.Watch(topic.OffersAndRelations(env))
}
