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
	// Grant and Token are those under which it may have registered, and zero if it never has.
	// The token of an offer in this database has no addresses.
	Grant string
	Token auth.Token
	model.RelationState
}

type receivedValues struct {
	Data    model.Value   `json:"data,omitzero"`
	Reply   model.Value   `json:"reply,omitzero"`
	Trail   model.Trail   `json:"trail,omitempty"`
	Verdict model.Verdict `json:"verdict,omitzero"`
	Receipt model.Receipt `json:"receipt,omitempty"`
}

// relationColumns are followed by sealed_token and sealed_received, or by NULL in their places.
const relationColumns = `environment, id, name, offer, coalesce(grant_id::text, ''), status, reason, expected, health, message`

func (db *DB) scanRelation(row pgx.CollectableRow) (r Relation, err error) {
	var token, received []byte
	err = row.Scan(&r.Environment, &r.ID, &r.Name, &r.Offer, &r.Grant, &r.Status, &r.Reason, &r.Expected,
		&r.Health.Status, &r.Health.Message, &token, &received)
	if err != nil {
		return r, err
	}
	if token != nil {
		if r.Token, err = db.unsealToken(token, "relation tokens", r.Environment, r.ID); err != nil {
			return r, err
		}
	}
	values, err := unsealOptional[receivedValues](db, received, place("received", r.Environment, r.ID))
	r.Data, r.Reply, r.Trail, r.Verdict, r.Receipt = values.Data, values.Reply, values.Trail, values.Verdict, values.Receipt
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

// changeRelation runs a statement for an environment's owner, and is ErrDeposed for any
// other controller, or an earlier process of this one. Its arguments follow the environment, the relation's id and its grant.
// It is ErrStale if the statement returns no row.
func (db *DB) changeRelation(ctx context.Context, controllerID string, r Relation, wake []topic, sql string, args ...any) error {
	var owners, changed []bool
	var batch pgx.Batch
	collect(&batch, &owners, pgx.RowTo[bool],
		`UPDATE environments SET last_exchange = last_exchange + 1 WHERE owner = $2 AND id IN (`+stillOwned(`$1`, `$3`)+`) RETURNING true`,
		r.Environment, controllerID, db.member.process)
	collect(&batch, &changed, pgx.RowTo[bool], sql+`
		AND id = $2 AND coalesce(grant_id::text, '') = $3 AND EXISTS (`+stillOwned(`$1`, `$4`)+`)
		RETURNING true`, append([]any{r.Environment, r.ID, r.Grant, db.member.process}, args...)...)
	notify(&batch, wake...)
	switch err := db.send(ctx, "saving the relation "+r.Name, &batch); {
	case err != nil:
		return err
	case len(owners) == 0:
		return ErrDeposed
	case len(changed) == 0:
		return failure(ErrStale, "the relation %s was removed or ended meanwhile", r.Name)
	}
	return nil
}

// BindRelation records the token under which a relation is about to register. If that is
// for another grant than before, the relation is joining again.
func (db *DB) BindRelation(ctx context.Context, controllerID string, r Relation, grant string, token auth.Token) error {
	return db.changeRelation(ctx, controllerID, r, []topic{r.Environment.exchangeTopic()}, `
		UPDATE relations SET grant_id = $5, sealed_token = $6, revision = `+thisExchange+`,
			expected = expected OR grant_id IS DISTINCT FROM $5,
			status = CASE WHEN grant_id = $5 THEN status ELSE 'joining' END,
			reason = CASE WHEN grant_id = $5 THEN reason ELSE 'it has not registered with the offer yet' END
		WHERE status <> 'dying'`,
		grant, db.seal([]byte(token.String()), place("relation tokens", r.Environment, r.ID)))
}

// SaveRelation saves a relation's RelationState, and wakes its scheduler. It is ErrStale if
// the relation has since been removed or bound to another grant.
func (db *DB) SaveRelation(ctx context.Context, controllerID string, r Relation) error {
	sealed, err := sealJSON(db, receivedValues{r.Data, r.Reply, r.Trail, r.Verdict, r.Receipt}, place("received", r.Environment, r.ID))
	if err != nil {
		return err
	}
	wake := []topic{r.Environment.exchangeTopic()}
	if r.Status == model.Terminated {
		wake = append(wake, r.Environment.relationTopic(r.Name))
	}
	return db.changeRelation(ctx, controllerID, r, wake, `
		UPDATE relations SET status = $5, reason = $6, health = $7, message = $8, sealed_received = $9, expected = $10,
			revision = `+thisExchange+`
		WHERE status <> 'dying'`, r.Status, clip(r.Reason), clip(string(r.Health.Status)), clip(r.Health.Message), sealed, r.Expected)
}

// ExplainDying says what a dying relation waits for.
func (db *DB) ExplainDying(ctx context.Context, controllerID string, r Relation, reason string) error {
	return db.changeRelation(ctx, controllerID, r, []topic{r.Environment.standingsTopic()},
		`UPDATE relations SET reason = $5 WHERE status = 'dying'`, clip(reason))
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
