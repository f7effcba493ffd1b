package state

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

// The functions end_grants and save_published spell these topics too.
func (env EnvironmentID) exchangeTopic() topic            { return env.topic("exchange") }
func (env EnvironmentID) partiesTopic() topic             { return env.topic("parties") }
func (env EnvironmentID) offerTopic(name string) topic    { return env.topic("offer/" + name) }
func (env EnvironmentID) relationTopic(name string) topic { return env.topic("relation/" + name) }
func grantTopic(id string) topic                          { return topic("grant/" + id) }

// standingsTopic is for the changes that matter only to those who look on.
func (env EnvironmentID) standingsTopic() topic { return env.topic("standings") }

func (env EnvironmentID) memberTopic(offer, key string) topic {
	return env.topic("member/" + offer + "/" + key)
}

// keyPlace names a request or a reply. No offer's name holds a space.
func keyPlace(table string, env EnvironmentID, offer, key string) seal.Place {
	return place(table, env, offer+" "+key)
}

// traced is a request or a reply as it is stored.
type traced struct {
	Value      model.Value      `json:"value"`
	Provenance model.Provenance `json:"trail,omitempty"`
	// Receipt came with a request.
	Receipt model.Receipt `json:"receipt,omitempty"`
}

// unsealOptional is unsealValue that reads NULL as the zero value.
func unsealOptional[T any](db *DB, blob []byte, at seal.Place) (value T, err error) {
	if blob == nil {
		return value, nil
	}
	return unsealValue[T](db, blob, at)
}

// addPublished adds a column to the final SELECT of a scheduler's commit, which saves what that publishes.
func addPublished(s *statement, db *DB, env EnvironmentID, p *model.Published) {
	if p.IsEmpty() {
		return
	}
	offers := lastOfEach(p.Offers, func(o *model.Offer) string { return o.Name })
	sealedOffers := encode(s, offers, func(o *model.Offer) ([]byte, error) {
		return sealJSON(db, o, place("offers", env, o.Name))
	})
	replies := lastOfEach(p.Replies, func(r *model.Reply) [2]string { return [2]string{r.Offer, r.Key} })
	sealedReplies := encode(s, replies, func(r *model.Reply) ([]byte, error) {
		if r.Value.IsZero() {
			return nil, nil
		}
		return sealJSON(db, traced{Value: r.Value, Provenance: r.Provenance}, keyPlace("offer_replies", env, r.Offer, r.Key))
	})
	relations := lastOfEach(p.Relations, func(r *model.Relation) string { return r.Name })
	sealedRelations := encode(s, relations, func(r *model.Relation) ([]byte, error) {
		return sealJSON(db, r, place("relations", env, r.Name))
	})
	s.add(`, save_published(env, exchange, @removed_offers::text[], @removed_relations::text[], @o_name::text[], @o_sealed::bytea[],
		@y_offer::text[], @y_key::text[], @y_sealed::bytea[], @l_name::text[], @l_offer::text[], @l_sealed::bytea[])`, pgx.NamedArgs{
		"removed_offers":    column(p.RemovedOffers, clean),
		"removed_relations": column(p.RemovedRelations, clean),
		"o_name":            column(offers, func(o *model.Offer) string { return o.Name }),
		"o_sealed":          sealedOffers,
		"y_offer":           column(replies, func(r *model.Reply) string { return r.Offer }),
		"y_key":             column(replies, func(r *model.Reply) string { return r.Key }),
		"y_sealed":          sealedReplies,
		"l_name":            column(relations, func(r *model.Relation) string { return r.Name }),
		"l_offer":           column(relations, func(r *model.Relation) string { return clip(r.Offer) }),
		"l_sealed":          sealedRelations,
	})
}

// collectPublished queues the reading of all that an environment has published.
func (db *DB) collectPublished(batch *pgx.Batch, env EnvironmentID, p *model.Published) {
	collect(batch, &p.Offers, scanNamed[model.Offer](db, "offers", env),
		`SELECT name, sealed FROM offers WHERE environment = $1 ORDER BY name`, env)
	collect(batch, &p.Relations, scanNamed[model.Relation](db, "relations", env),
		`SELECT name, sealed FROM relations WHERE environment = $1 AND status <> 'dying' ORDER BY name`, env)
	collect(batch, &p.Replies, func(row pgx.CollectableRow) (model.Reply, error) {
		offer, key, t, err := db.scanTraced(row, "offer_replies", env)
		return model.Reply{Offer: offer, Key: key, Value: t.Value, Provenance: t.Provenance}, err
	}, `SELECT offer, key, sealed FROM offer_replies WHERE environment = $1 ORDER BY offer, key`, env)
}

func scanNamed[T any](db *DB, table string, env EnvironmentID) pgx.RowToFunc[T] {
	return func(row pgx.CollectableRow) (value T, err error) {
		var name string
		var sealed []byte
		if err := row.Scan(&name, &sealed); err != nil {
			return value, err
		}
		return unsealValue[T](db, sealed, place(table, env, name))
	}
}

func (db *DB) scanTraced(row pgx.CollectableRow, table string, env EnvironmentID) (offer, key string, t traced, err error) {
	var sealed []byte
	if err = row.Scan(&offer, &key, &sealed); err == nil {
		t, err = unsealOptional[traced](db, sealed, keyPlace(table, env, offer, key))
	}
	return offer, key, t, err
}

// Parties names an environment's offers and its relations, dying ones included.
func (db *DB) Parties(ctx context.Context, env EnvironmentID) (offers, relations []string, err error) {
	var batch pgx.Batch
	collect(&batch, &offers, pgx.RowTo[string], `SELECT name FROM offers WHERE environment = $1`, env)
	collect(&batch, &relations, pgx.RowTo[string], `SELECT DISTINCT name FROM relations WHERE environment = $1`, env)
	err = db.send(ctx, "listing offers and relations", &batch)
	return offers, relations, err
}

// WatchParties fires when an environment gains or loses an offer or a relation.
func (db *DB) WatchParties(env EnvironmentID) *Watcher { return db.watchers.watch(env.partiesTopic()) }
