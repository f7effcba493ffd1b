package relationdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// maxMembers bounds the relations that one consumer can register with one offer.
const maxMembers = 1000

// Member describes, at one moment, the grant that a consumer holds and
// the relation that it has registered under that grant.
type Member struct {
	Offer       OfferName
	Grant       string
	Consumer    string
	Suspensions Suspensions
	Health      model.Health
	Settings    map[string]string // of the offer's environment
	Self        model.Hop         // that environment, without its Intervention
	Block       model.Offer
	Receipt     model.Receipt // of that environment

	// These are zero unless the relation is registered.
	Name     string
	Session  int64
	Watching bool
	Refusal  string
	Request  model.Value
	Reply    model.Reply // zero if there is no Request, even if a reply to an earlier relation with this key is stored
	// RequestReceipt came with Request.
	RequestReceipt model.Receipt
}

// Suspensions holds the reasons for which no values may flow between an offer and a consumer.
type Suspensions struct {
	Revoked        bool
	Replaced       bool // its token was revoked, and another has been made since
	Suspended      bool // this one consumer is suspended
	OfferSuspended bool
	Rewound        bool // the offer's environment is halted because it went back in time, so its values may be old
	CatchingUp     bool // it was resumed after that, and has yet to bring them up to date
}

// Key returns the relation's key among the offer's requests.
func (m Member) Key() string { return m.Consumer + "." + m.Name }

// GetMember returns the Member that a pass stands for. It is errors.NotFound once the grant has been removed.
func GetMember(ctx context.Context, db *state.DB, p pass.Pass) (Member, error) {
	scan := func(row pgx.CollectableRow) (m Member, err error) {
		var block, request, reply []byte
		var r receipt
		err = row.Scan(append([]any{&m.Offer.Environment, &m.Offer.Name, &m.Grant, &m.Consumer,
			&m.Suspensions.Revoked, &m.Suspensions.Replaced, &m.Suspensions.Suspended, &m.Suspensions.OfferSuspended,
			&m.Health.Status, &m.Health.Message, &m.Settings, &m.Self.ID, &m.Self.Name, &m.Suspensions.Rewound, &m.Suspensions.CatchingUp,
			&m.Name, &m.Session, &m.Watching, &m.Refusal, &block, &request, &reply}, r.fields()...)...)
		if err != nil {
			return m, err
		}
		m.Receipt = sign(db, r)
		env, offer := m.Offer.Environment, m.Offer.Name
		if m.Block, err = pg.UnsealValue[model.Offer](db, block, pg.Place("offers", env, offer)); err != nil {
			return m, err
		}
		asked, err := pg.UnsealOptional[exchangedValue](db, request, keyPlace("offer_requests", env, offer, m.Key()))
		if err != nil || asked.Value.IsZero() {
			return m, err
		}
		answered, err := pg.UnsealOptional[exchangedValue](db, reply, keyPlace("offer_replies", env, offer, m.Key()))
		m.RequestReceipt = asked.Receipt
		m.Request, m.Reply = asked.Value, model.Reply{Offer: offer, Key: m.Key(), Value: answered.Value, Provenance: answered.Provenance}
		return m, err
	}
	const byKey = `environment = g.environment AND offer = g.offer AND key = g.consumer || '.' || m.name`
	return pg.One(ctx, db, "reading the offer", errkind.Errorf(errors.NotFound, "%s was removed, or has ended its grant to %s", p.Offer, p.Consumer), scan, `
		SELECT g.environment, g.offer, g.id, g.consumer, g.revoked, g.generation <> $2, g.suspended, o.suspended, o.health, o.message,
			e.settings, e.uuid, e.name, e.halt_reason <> '', e.catching_up,
			coalesce(m.name, ''), coalesce(m.session, 0), coalesce(m.watching, false), coalesce(m.refusal, ''), o.sealed,
			(SELECT sealed FROM offer_requests WHERE `+byKey+`), (SELECT sealed FROM offer_replies WHERE `+byKey+`), `+receiptColumns+`
		FROM offer_grants g JOIN offers o ON o.environment = g.environment AND o.name = g.offer
		JOIN environments e ON e.id = g.environment
		LEFT JOIN offer_members m ON m.grant_id = g.id AND m.relation = nullif($3, '')::uuid
		WHERE g.id = $1`, p.Grant, p.Generation, p.Relation)
}

// WatchMember fires when a Member changes, and not for anything that another consumer does.
func WatchMember(db *state.DB, m Member) *state.Watcher {
	env := m.Offer.Environment
	return db.Watch(topic.Offer(env, m.Offer.Name), topic.Grant(m.Grant), topic.Member(env, m.Offer.Name, m.Key()), topic.Controls(env))
}

// notSuspended is the condition that the grant $2 is still in the
// generation $3, and is neither revoked nor suspended.
const notSuspended = `EXISTS (
	SELECT FROM offer_grants g JOIN offers o ON o.environment = g.environment AND o.name = g.offer
	WHERE g.environment = $1 AND g.id = $2 AND g.generation = $3 AND NOT (g.revoked OR g.suspended OR o.suspended))`

var errSuperseded = errkind.Errorf(state.ErrStale, "the grant or the registration has changed; register again")

// RegisterMember registers a relation under the grant of m, or renews its
// registration, and returns its new session. The relation replaces an earlier one
// with the same name and origin, and inherits its request. It is state.ErrStale if
// the grant has been revoked or suspended since m was read.
func RegisterMember(ctx context.Context, db *state.DB, m Member, generation int64, r model.Registration, lifetime time.Duration) (int64, error) {
	m.Name = r.Name
	env := m.Offer.Environment
	type verdict struct {
		Allowed, Left, Taken, Full bool
		Session                    int64
	}
	var v verdict
	var batch pgx.Batch
	lockExchange(&batch, env)
	pg.First(&batch, &v, pgx.ErrNoRows, pgx.RowToStructByPos[verdict], `
		WITH v AS (
			SELECT `+notSuspended+` AS allowed,
				EXISTS (SELECT FROM offer_departures WHERE grant_id = $2 AND relation = $5 AND expires > now()) AS gone,
				EXISTS (SELECT FROM offer_members WHERE grant_id = $2 AND name = $4 AND origin <> $6)
					OR EXISTS (SELECT FROM offer_members WHERE grant_id = $2 AND relation = $5 AND name <> $4) AS taken,
				NOT EXISTS (SELECT FROM offer_members WHERE grant_id = $2 AND name = $4)
					AND (SELECT count(*) FROM offer_members WHERE grant_id = $2) >= $8 AS crowded
		), saved AS (
			INSERT INTO offer_members AS old (grant_id, generation, name, relation, origin, expires)
			SELECT $2, $3, $4, $5, $6, now() + $7::interval FROM v WHERE allowed AND NOT (gone OR taken OR crowded)
			ON CONFLICT (grant_id, name) DO UPDATE
			SET relation = excluded.relation, generation = excluded.generation, expires = excluded.expires, session = old.session + 1
			RETURNING session, pg_notify('reeve', $9)
		)
		SELECT v.*, coalesce((SELECT session FROM saved), 0) FROM v`,
		env, m.Grant, generation, r.Name, r.ID, r.Origin, lifetime, maxMembers, topic.Member(env, m.Offer.Name, m.Key()))
	switch err := pg.Send(ctx, db, "registering the relation", &batch); {
	case err != nil:
		return 0, err
	case !v.Allowed:
		return 0, errSuperseded
	case v.Left:
		return 0, errkind.Errorf(errors.Forbidden, "this relation said goodbye in the last minutes, and cannot return yet")
	case v.Taken:
		return 0, errkind.Errorf(errors.AlreadyExists, "another environment holds the key %s; each needs a token with a name of its own, "+
			"or if that one is gone, the offering side frees it with `reeve offer remove --from %s --force`", m.Key(), m.Consumer)
	case v.Full:
		return 0, errkind.Errorf(errors.QuotaLimitExceeded, "%s has %d relations to this offer, which is the most for one consumer", m.Consumer, maxMembers)
	}
	return v.Session, nil
}

// SaveRequest saves a member's request. Given a refusal, it saves only that, and
// keeps the earlier request. It is state.ErrStale if the member has registered
// again, or has been revoked or suspended, since m was read.
func SaveRequest(ctx context.Context, db *state.DB, m Member, generation int64, request model.Value, trail model.Provenance, receipt model.Receipt, refusal string) (err error) {
	env := m.Offer.Environment
	var sealed []byte
	if refusal == "" && !request.Equal(m.Request) {
		if sealed, err = pg.SealJSON(db, exchangedValue{request, trail, receipt}, keyPlace("offer_requests", env, m.Offer.Name, m.Key())); err != nil {
			return err
		}
	}
	var batch pgx.Batch
	lockExchange(&batch, env)
	pg.Need(&batch, errSuperseded, `
		WITH member AS (
			UPDATE offer_members SET refusal = $6 WHERE grant_id = $2 AND name = $4 AND session = $5 AND `+notSuspended+` RETURNING 1
		), request AS (
			INSERT INTO offer_requests (environment, offer, key, revision, sealed)
			SELECT $1, $7, $8, `+thisExchange+`, $9 FROM member WHERE $9::bytea IS NOT NULL
			ON CONFLICT (environment, offer, key) DO UPDATE SET revision = excluded.revision, sealed = excluded.sealed
		)
		SELECT true FROM member`, env, m.Grant, generation, m.Name, m.Session, pg.Clip(refusal), m.Offer.Name, m.Key(), sealed)
	pg.Notify(&batch, topic.Exchange(env), topic.Member(env, m.Offer.Name, m.Key()))
	return pg.Send(ctx, db, "saving the request", &batch)
}

// SetWatching records whether a session of a member is connected. A later session is left alone.
func SetWatching(ctx context.Context, db *state.DB, env state.EnvironmentID, p pass.Pass, watching bool) error {
	_, err := pg.Exec(ctx, db, "recording the consumer's presence", `
		WITH changed AS (UPDATE offer_members SET watching = $4 WHERE grant_id = $1 AND relation = $2 AND session = $3 RETURNING 1)
		SELECT pg_notify('reeve', $5) FROM changed`, p.Grant, p.Relation, p.Session, watching, topic.RelationStatus(env))
	return err
}

// RemoveMember drops a relation with its request, even if it is suspended or was never registered. A token
// that was replaced cannot remove a relation that has registered with the later token.
func RemoveMember(ctx context.Context, db *state.DB, m Member, p pass.Pass) error {
	env := m.Offer.Environment
	var batch pgx.Batch
	lockExchange(&batch, env)
	batch.Queue(`DELETE FROM offer_departures WHERE environment = $1 AND expires < now()`, env)
	batch.Queue(`
		WITH member AS (
			DELETE FROM offer_members WHERE grant_id = $2 AND generation <= $3 AND relation = $4 RETURNING name
		), request AS (
			UPDATE offer_requests SET sealed = NULL, revision = `+thisExchange+`
			WHERE environment = $1 AND offer = $5 AND key = (SELECT $6 || '.' || name FROM member)
		)
		INSERT INTO offer_departures (environment, grant_id, relation, offer, consumer, name, termination)
		SELECT $1, $2, $4, $5, $6, coalesce((TABLE member), ''), '' WHERE EXISTS (TABLE member) OR `+notSuspended+`
		ON CONFLICT DO NOTHING`, env, m.Grant, p.Generation, p.Relation, m.Offer.Name, m.Consumer)
	pg.Need(&batch, errkind.Errorf(errors.Forbidden, "the relation has registered with a later token than this one"),
		`SELECT WHERE NOT EXISTS (SELECT FROM offer_members WHERE grant_id = $1 AND relation = $2)`, m.Grant, p.Relation)
	pg.Notify(&batch, topic.Exchange(env), topic.Member(env, m.Offer.Name, m.Key()))
	return pg.Send(ctx, db, "removing the relation", &batch)
}
