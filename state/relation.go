package state

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

// Relation is a relation on its consumer's side. One name has at most one that is not dying.
type Relation struct {
	Environment EnvironmentID
	ID          string
	Name        string
	Offer       string // as its block names it
	// Revision changes with each write of the relation's state. A write that is based on an
	// earlier one is refused, so one that timed out and lands late undoes no later one.
	Revision int64
	// Grant and Token are those under which it may have registered, and zero if it never has.
	// The token of an offer in this database has no addresses.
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

func (db *DB) scanRelation(row pgx.CollectableRow) (r Relation, err error) {
	var token, received []byte
	err = row.Scan(&r.Environment, &r.ID, &r.Name, &r.Offer, &r.Grant, &r.Status, &r.Reason, &r.Expected,
		&r.Health.Status, &r.Health.Message, &r.Revision, &token, &received)
	if err != nil {
		return r, err
	}
	if token != nil {
		if r.Token, err = db.unsealToken(token, "relation tokens", r.Environment, r.ID); err != nil {
			return r, err
		}
	}
	values, err := unsealOptional[receivedValues](db, received, place("received", r.Environment, r.ID))
	r.Data, r.Reply, r.Provenance, r.Verdict, r.Receipt = values.Data, values.Reply, values.Provenance, values.Verdict, values.Receipt
	return r, err
}

func (db *DB) unsealToken(sealed []byte, table string, env EnvironmentID, key string) (auth.Token, error) {
	text, err := db.unseal(sealed, place(table, env, key))
	if err != nil {
		return auth.Token{}, err
	}
	return auth.ParseToken(string(text))
}

// Relations lists the relations of environments by name, without their tokens and values.
func (db *DB) Relations(ctx context.Context, environments []EnvironmentID) ([]Relation, error) {
	return list(ctx, db, "listing relations", db.scanRelation, `
		SELECT `+relationColumns+`, NULL::bytea, NULL::bytea FROM relations WHERE environment = ANY ($1) ORDER BY name, id`, environments)
}

// RelationsNamed returns all of the relations with a name.
func (db *DB) RelationsNamed(ctx context.Context, env EnvironmentID, name string) ([]Relation, error) {
	return list(ctx, db, "reading the relation", db.scanRelation, `
		SELECT `+relationColumns+`, sealed_token, sealed_received FROM relations WHERE environment = $1 AND name = $2`, env, clean(name))
}

// RelationsTo returns the declared relations whose blocks name an offer, without their values.
func (db *DB) RelationsTo(ctx context.Context, env EnvironmentID, offer string) ([]Relation, error) {
	return list(ctx, db, "listing relations", db.scanRelation, `
		SELECT `+relationColumns+`, sealed_token, NULL::bytea FROM relations
		WHERE environment = $1 AND offer = $2 AND status <> 'dying' ORDER BY name`, env, clean(offer))
}

// PublishedRelation is a relation's block, and the receipt that goes with its request.
type PublishedRelation struct {
	model.Relation
	Receipt model.Receipt
}

// RelationBlock returns a relation as its scheduler last published it. It is the zero one once its
// block is gone, and while its environment is halted or catching up: after a restore it may be old.
func (db *DB) RelationBlock(ctx context.Context, r Relation) (PublishedRelation, error) {
	scan := func(row pgx.CollectableRow) (p PublishedRelation, err error) {
		var (
			sealed []byte
			at     receipt
		)
		if err := row.Scan(append(at.fields(), &sealed)...); err != nil {
			return p, err
		}
		p.Receipt = db.sign(at)
		p.Relation, err = unsealValue[model.Relation](db, sealed, place("relations", r.Environment, r.Name))
		return p, err
	}
	return one(ctx, db, "reading the relation's request", nil, scan, `
		SELECT `+receiptColumns+`, r.sealed FROM relations r JOIN environments e ON e.id = r.environment
		WHERE r.id = $1 AND r.status <> 'dying' AND NOT e.halted AND NOT e.catching_up`, r.ID)
}

// WatchRelationBlock fires when what RelationBlock returns may have changed.
func (db *DB) WatchRelationBlock(r Relation) *Watcher {
	return db.watchers.watch(r.Environment.relationTopic(r.Name), r.Environment.controlsTopic())
}

// WatchRelation fires when a relation of this name is published, removed or terminated, and
// when its environment is granted an offer, accepts one, or has its Controls changed.
func (db *DB) WatchRelation(env EnvironmentID, name string) *Watcher {
	return db.watchers.watch(env.relationTopic(name), env.invitationsTopic(), env.controlsTopic())
}

// changeRelation makes some assignments to a relation's row, gives it a new revision and
// returns that. The assignments' arguments start at $6. It is ErrDeposed unless this process
// owns the environment, and ErrStale if the row has changed, or begun to die, since r was read.
func (db *DB) changeRelation(ctx context.Context, r Relation, wake []topic, assignments string, args ...any) (revision int64, _ error) {
	var owners []bool
	var revisions []int64
	var batch pgx.Batch
	collect(&batch, &owners, pgx.RowTo[bool],
		`UPDATE environments SET last_exchange = last_exchange + 1 WHERE id IN (`+stillOwned(`$1`, `$2`)+`) RETURNING true`,
		r.Environment, db.member.process)
	collect(&batch, &revisions, pgx.RowTo[int64], `
		UPDATE relations SET revision = `+thisExchange+assignments+`
		WHERE id = $2 AND revision = $3 AND (status = 'dying') = $4 AND EXISTS (`+stillOwned(`$1`, `$5`)+`)
		RETURNING revision`, append([]any{r.Environment, r.ID, r.Revision, r.Status == model.Dying, db.member.process}, args...)...)
	notify(&batch, wake...)
	switch err := db.send(ctx, "saving the relation "+r.Name, &batch); {
	case err != nil:
		return 0, err
	case len(owners) == 0:
		return 0, ErrDeposed
	case len(revisions) == 0:
		return 0, failure(ErrStale, "the relation %s was changed or removed meanwhile", r.Name)
	}
	return revisions[0], nil
}

// FenceRelation changes only a relation's Revision. A worker does this when it starts, so that
// no write of its predecessor can land afterwards, even if the new worker has nothing to save.
func (db *DB) FenceRelation(ctx context.Context, r Relation) error {
	_, err := db.changeRelation(ctx, r, nil, ``)
	return err
}

// BindRelation records the token under which a relation is about to register. If that is
// for another grant than before, the relation is joining again.
func (db *DB) BindRelation(ctx context.Context, r Relation, grant string, token auth.Token) error {
	_, err := db.changeRelation(ctx, r, []topic{r.Environment.exchangeTopic()}, `,
		grant_id = $6, sealed_token = $7, expected = expected OR grant_id IS DISTINCT FROM $6,
		status = CASE WHEN grant_id = $6 THEN status ELSE 'joining' END,
		reason = CASE WHEN grant_id = $6 THEN reason ELSE 'it has not registered with the offer yet' END`,
		grant, db.seal([]byte(token.String()), place("relation tokens", r.Environment, r.ID)))
	return err
}

// SaveRelation saves a relation's RelationState, wakes its scheduler, and returns the new
// Revision. It is ErrStale if the row no longer has r's Revision, or was removed.
func (db *DB) SaveRelation(ctx context.Context, r Relation) (revision int64, _ error) {
	sealed, err := sealJSON(db, receivedValues{r.Data, r.Reply, r.Provenance, r.Verdict, r.Receipt}, place("received", r.Environment, r.ID))
	if err != nil {
		return 0, err
	}
	wake := []topic{r.Environment.exchangeTopic()}
	if r.Status == model.Terminated {
		wake = append(wake, r.Environment.relationTopic(r.Name))
	}
	return db.changeRelation(ctx, r, wake, `, status = $6, reason = $7, health = $8, message = $9, sealed_received = $10, expected = $11`,
		r.Status, clip(r.Reason), clip(string(r.Health.Status)), clip(r.Health.Message), sealed, r.Expected)
}

// ExplainDying saves what a dying relation waits for as its reason, and returns the new Revision.
func (db *DB) ExplainDying(ctx context.Context, r Relation, reason string) (revision int64, _ error) {
	return db.changeRelation(ctx, r, []topic{r.Environment.standingsTopic()}, `, reason = $6`, clip(reason))
}

// DropRelation forgets a dying relation. That is safe for anyone who has seen its goodbye taken.
func (db *DB) DropRelation(ctx context.Context, r Relation) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM relations WHERE id = $1 AND status = 'dying'`, r.ID)
	notify(&batch, r.Environment.partiesTopic(), r.Environment.relationTopic(r.Name))
	return db.send(ctx, "removing the relation "+r.Name, &batch)
}

// AbandonRelation terminates a declared relation without a word to its offer, and forgets that offer's token.
func (db *DB) AbandonRelation(ctx context.Context, r Relation, reason string) error {
	var batch pgx.Batch
	lockExchange(&batch, r.Environment)
	batch.Queue(`
		UPDATE relations SET status = 'terminated', reason = $3, expected = false, health = '', message = '',
			grant_id = NULL, sealed_token = NULL, sealed_received = NULL, revision = `+thisExchange+`
		WHERE id = $2 AND status <> 'dying'`, r.Environment, r.ID, clip(reason))
	batch.Queue(`DELETE FROM accepted_offers WHERE environment = $1 AND name = $2`, r.Environment, r.Offer)
	notify(&batch, r.Environment.exchangeTopic(), r.Environment.relationTopic(r.Name))
	return db.send(ctx, "ending the relation "+r.Name, &batch)
}

// queueRelationCheck queues, behind the lock on an environment's row, what refuses its removal.
func queueRelationCheck(batch *pgx.Batch, env EnvironmentID) {
	batch.Queue(`
		SELECT e.name, p.kind, p.name, p.reason FROM environments e, (
			SELECT 'offer' AS kind, name, '' AS reason FROM offers WHERE environment = $1
			UNION ALL SELECT 'relation', name, CASE WHEN status = 'dying' THEN reason ELSE '' END FROM relations WHERE environment = $1
		) p WHERE e.id = $1 AND NOT EXISTS (SELECT FROM resources WHERE environment = $1) ORDER BY p.reason, p.name LIMIT 1`, env).
		QueryRow(func(row pgx.Row) error {
			var environment, kind, name, waitsFor string
			switch err := row.Scan(&environment, &kind, &name, &waitsFor); {
			case errors.Is(err, pgx.ErrNoRows):
				return nil
			case err != nil:
				return err
			case waitsFor == "":
				return failure(ErrInUse, "%q still declares the %s %s; remove it first with `reeve destroy -e %[1]s`", environment, kind, name)
			}
			return failure(ErrInUse, "the relation %s of %q is still dying: %s", name, environment, waitsFor)
		})
}
