// Package relationdb stores both sides of the relations between environments.
//
// On the offering side, an offer has a grant for each consumer, and a member for each relation
// that has registered under a grant. A member has a request and a reply. On the consuming side,
// a relation holds the offer's token and the values that it last received. A scheduler writes its
// own blocks as part of its commit (published.go), and reads what others sent (exchange.go).
package relationdb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Relation is a relation on its consumer's side. One name has at most one that is not dying.
type Relation struct {
	Environment state.EnvironmentID
	ID          string
	Name        string
	Offer       string // as its block names it
	// Revision changes with each write of the relation's state. A write that is based on an
	// earlier one is refused, so one that timed out and lands late undoes no later one.
	Revision int64
	// Grant and Token are those under which it registers with the offer. They are zero until it
	// first tries to. The token of an offer in this database has no addresses.
	Grant string
	Token auth.Token
	model.RelationState
}

type receivedValues struct {
	Data       model.Value      `json:"data,omitzero"`
	Reply      model.Value      `json:"reply,omitzero"`
	Provenance model.Provenance `json:"trail,omitempty"`
	Verdict    model.Verdict    `json:"verdict,omitzero"`
	Receipt    model.Receipt    `json:"receipt,omitempty"`
}

// relationColumns are followed by sealed_token and sealed_received, or by NULL in their places.
const relationColumns = `environment, id, name, offer, coalesce(grant_id::text, ''), status, reason, expected, health, message, revision`

func scanRelation(db *state.DB) pgx.RowToFunc[Relation] {
	return func(row pgx.CollectableRow) (r Relation, err error) {
		var token, received []byte
		err = row.Scan(&r.Environment, &r.ID, &r.Name, &r.Offer, &r.Grant, &r.Status, &r.Reason, &r.Expected,
			&r.Health.Status, &r.Health.Message, &r.Revision, &token, &received)
		if err != nil {
			return r, err
		}
		if token != nil {
			if r.Token, err = unsealToken(db, token, "relation tokens", r.Environment, r.ID); err != nil {
				return r, err
			}
		}
		values, err := pg.UnsealOptional[receivedValues](db, received, pg.Place("received", r.Environment, r.ID))
		r.Data, r.Reply, r.Provenance, r.Verdict, r.Receipt = values.Data, values.Reply, values.Provenance, values.Verdict, values.Receipt
		return r, err
	}
}

func unsealToken(db *state.DB, sealed []byte, table string, env state.EnvironmentID, key string) (auth.Token, error) {
	text, err := pg.Unseal(db, sealed, pg.Place(table, env, key))
	if err != nil {
		return auth.Token{}, err
	}
	return auth.ParseToken(string(text))
}

// Relations lists the relations of environments by name, without their tokens and values.
func Relations(ctx context.Context, db *state.DB, environments []state.EnvironmentID) ([]Relation, error) {
	return pg.List(ctx, db, "listing relations", scanRelation(db), `
		SELECT `+relationColumns+`, NULL::bytea, NULL::bytea FROM relations WHERE environment = ANY ($1) ORDER BY name, id`, environments)
}

// RelationsNamed returns all of the relations with a name.
func RelationsNamed(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) ([]Relation, error) {
	return pg.List(ctx, db, "reading the relation", scanRelation(db), `
		SELECT `+relationColumns+`, sealed_token, sealed_received FROM relations WHERE environment = $1 AND name = $2`, env, pg.Clean(name))
}

// RelationsTo returns the declared relations whose blocks name an offer, without their values.
func RelationsTo(ctx context.Context, db *state.DB, env state.EnvironmentID, offer string) ([]Relation, error) {
	return pg.List(ctx, db, "listing relations", scanRelation(db), `
		SELECT `+relationColumns+`, sealed_token, NULL::bytea FROM relations
		WHERE environment = $1 AND offer = $2 AND status <> 'dying' ORDER BY name`, env, pg.Clean(offer))
}

// PublishedRelation is a relation's block, and the receipt that goes with its request.
type PublishedRelation struct {
	model.Relation
	Receipt model.Receipt
}

// RelationBlock returns a relation as its scheduler last published it. It is the zero one once its
// block is gone, and while its environment is halted or catching up: after a restore it may be old.
func RelationBlock(ctx context.Context, db *state.DB, r Relation) (PublishedRelation, error) {
	scan := func(row pgx.CollectableRow) (p PublishedRelation, err error) {
		var (
			sealed []byte
			at     receipt
		)
		if err := row.Scan(append(at.fields(), &sealed)...); err != nil {
			return p, err
		}
		p.Receipt = sign(db, at)
		p.Relation, err = pg.UnsealValue[model.Relation](db, sealed, pg.Place("relations", r.Environment, r.Name))
		return p, err
	}
	return pg.One(ctx, db, "reading the relation's request", nil, scan, `
		SELECT `+receiptColumns+`, r.sealed FROM relations r JOIN environments e ON e.id = r.environment
		WHERE r.id = $1 AND r.status <> 'dying' AND NOT e.halted AND NOT e.catching_up`, r.ID)
}

// WatchRelationBlock fires when what RelationBlock returns may have changed.
func WatchRelationBlock(db *state.DB, r Relation) *state.Watcher {
	return db.Watch(topic.Relation(r.Environment, r.Name), topic.Controls(r.Environment))
}

// WatchRelation fires when a relation of this name is published, removed or terminated, and
// when its environment is granted an offer, accepts one, or has its Controls changed.
func WatchRelation(db *state.DB, env state.EnvironmentID, name string) *state.Watcher {
	return db.Watch(topic.Relation(env, name), topic.OfferTokens(env), topic.Controls(env))
}

// changeRelation makes some assignments to a relation's row, gives it a new revision and
// returns that. The assignments' arguments start at $6. It is state.ErrDeposed unless this process
// owns the environment, and state.ErrStale if the row has changed, or begun to die, since r was read.
func changeRelation(ctx context.Context, db *state.DB, r Relation, wake []topic.Topic, assignments string, args ...any) (revision int64, err error) {
	stale := errkind.Errorf(state.ErrStale, "the relation %s was changed or removed meanwhile", r.Name)
	var batch pgx.Batch
	pg.Need(&batch, state.ErrDeposed,
		`UPDATE environments SET last_exchange = last_exchange + 1 WHERE id IN (`+pg.StillOwned(`$1`, `$2`)+`)`,
		r.Environment, pg.Process(db))
	pg.First(&batch, &revision, stale, pgx.RowTo[int64], `
		UPDATE relations SET revision = `+thisExchange+assignments+`
		WHERE id = $2 AND revision = $3 AND (status = 'dying') = $4 AND EXISTS (`+pg.StillOwned(`$1`, `$5`)+`)
		RETURNING revision`, append([]any{r.Environment, r.ID, r.Revision, r.Status == model.Dying, pg.Process(db)}, args...)...)
	pg.Notify(&batch, wake...)
	if err := pg.Send(ctx, db, "saving the relation "+r.Name, &batch); err != nil {
		return 0, err
	}
	return revision, nil
}

// FenceRelation changes only a relation's Revision. A worker does this when it starts, so that
// no write of its predecessor can land afterwards, even if the new worker has nothing to save.
func FenceRelation(ctx context.Context, db *state.DB, r Relation) error {
	_, err := changeRelation(ctx, db, r, nil, ``)
	return err
}

// BindRelation records the token under which a relation is about to register. If that is
// for another grant than before, the relation is joining again.
func BindRelation(ctx context.Context, db *state.DB, r Relation, grant string, token auth.Token) error {
	_, err := changeRelation(ctx, db, r, []topic.Topic{topic.Exchange(r.Environment)}, `,
		grant_id = $6, sealed_token = $7, expected = expected OR grant_id IS DISTINCT FROM $6,
		status = CASE WHEN grant_id = $6 THEN status ELSE 'joining' END,
		reason = CASE WHEN grant_id = $6 THEN reason ELSE 'it has not registered with the offer yet' END`,
		grant, pg.Seal(db, []byte(token.String()), pg.Place("relation tokens", r.Environment, r.ID)))
	return err
}

// SaveRelation saves a relation's RelationState, wakes its scheduler, and returns the new
// Revision. It is state.ErrStale if the row no longer has r's Revision, or was removed.
func SaveRelation(ctx context.Context, db *state.DB, r Relation) (revision int64, _ error) {
	sealed, err := pg.SealJSON(db, receivedValues{r.Data, r.Reply, r.Provenance, r.Verdict, r.Receipt}, pg.Place("received", r.Environment, r.ID))
	if err != nil {
		return 0, err
	}
	wake := []topic.Topic{topic.Exchange(r.Environment)}
	if r.Status == model.Terminated {
		wake = append(wake, topic.Relation(r.Environment, r.Name))
	}
	return changeRelation(ctx, db, r, wake, `, status = $6, reason = $7, health = $8, message = $9, sealed_received = $10, expected = $11`,
		r.Status, pg.Clip(r.Reason), pg.Clip(string(r.Health.Status)), pg.Clip(r.Health.Message), sealed, r.Expected)
}

// ExplainDying saves what a dying relation waits for as its reason, and returns the new Revision.
func ExplainDying(ctx context.Context, db *state.DB, r Relation, reason string) (revision int64, _ error) {
	return changeRelation(ctx, db, r, []topic.Topic{topic.RelationStatus(r.Environment)}, `, reason = $6`, pg.Clip(reason))
}

// DropRelation deletes a dying relation. Any controller may do so once the
// offering side has confirmed that the relation has left.
func DropRelation(ctx context.Context, db *state.DB, r Relation) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM relations WHERE id = $1 AND status = 'dying'`, r.ID)
	pg.Notify(&batch, topic.OffersAndRelations(r.Environment), topic.Relation(r.Environment, r.Name))
	return pg.Send(ctx, db, "removing the relation "+r.Name, &batch)
}

// AbandonRelation terminates a declared relation without telling its
// offer, and deletes the accepted token for that offer.
func AbandonRelation(ctx context.Context, db *state.DB, r Relation, reason string) error {
	var batch pgx.Batch
	lockExchange(&batch, r.Environment)
	batch.Queue(`
		UPDATE relations SET status = 'terminated', reason = $3, expected = false, health = '', message = '',
			grant_id = NULL, sealed_token = NULL, sealed_received = NULL, revision = `+thisExchange+`
		WHERE id = $2 AND status <> 'dying'`, r.Environment, r.ID, pg.Clip(reason))
	batch.Queue(`DELETE FROM accepted_offers WHERE environment = $1 AND name = $2`, r.Environment, r.Offer)
	pg.Notify(&batch, topic.Exchange(r.Environment), topic.Relation(r.Environment, r.Name))
	return pg.Send(ctx, db, "ending the relation "+r.Name, &batch)
}

// CountRelations counts by status the relations of each environment that has any.
func CountRelations(ctx context.Context, db *state.DB) (map[state.EnvironmentID]map[model.RelationStatus]int, error) {
	return pg.Map[state.EnvironmentID, map[model.RelationStatus]int](ctx, db, "counting relations", `
		SELECT environment, jsonb_object_agg(status, n)
		FROM (SELECT environment, status, count(*) AS n FROM relations GROUP BY environment, status) counted GROUP BY environment`)
}
