package relationdb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Offer is an offer without its values.
type Offer struct {
	OfferName
	Suspended bool
	model.Health
}

// Consumer is a relation to an offer, a grant that has none, or a relation that ended lately.
type Consumer struct {
	Offer       OfferName
	Name        string
	Relation    string // empty for a grant that has none
	Foreign     bool   // it was given a token, and is not an environment of this database
	Suspensions Suspensions

	Watching   bool
	HasRequest bool
	Refusal    string

	Left        bool   // it has left, and the offer has not yet withdrawn its reply
	Termination string // why the offering side ended it
}

// Offers returns the offers of environments by name, and their consumers by offer and key.
// A consumer that was terminated may outlive its offer.
func Offers(ctx context.Context, db *state.DB, environments []state.EnvironmentID) (offers []Offer, consumers []Consumer, err error) {
	var batch pgx.Batch
	pg.Collect(&batch, &offers, pgx.RowToStructByPos[Offer],
		`SELECT environment, name, suspended, health, message FROM offers WHERE environment = ANY ($1) ORDER BY name`, environments)
	pg.Collect(&batch, &consumers, func(row pgx.CollectableRow) (c Consumer, err error) {
		err = row.Scan(&c.Offer.Environment, &c.Offer.Name, &c.Name, &c.Relation, &c.Foreign,
			&c.Suspensions.Revoked, &c.Suspensions.Replaced, &c.Suspensions.Suspended, &c.Suspensions.OfferSuspended, &c.Suspensions.Rewound, &c.Suspensions.CatchingUp,
			&c.Watching, &c.HasRequest, &c.Refusal, &c.Left, &c.Termination)
		return c, err
	}, `
		SELECT g.environment, g.offer, g.consumer, coalesce(m.name, ''), g.grantee IS NULL,
			g.revoked, coalesce(m.generation <> g.generation, false), g.suspended, o.suspended, e.halt_reason <> '', e.catching_up,
			coalesce(m.watching AND m.expires > now(), false), r.sealed IS NOT NULL, coalesce(m.refusal, ''), false, ''
		FROM offer_grants g JOIN offers o ON o.environment = g.environment AND o.name = g.offer
		JOIN environments e ON e.id = g.environment
		LEFT JOIN offer_members m ON m.grant_id = g.id
		LEFT JOIN offer_requests r ON r.environment = g.environment AND r.offer = g.offer AND r.key = g.consumer || '.' || m.name
		WHERE g.environment = ANY ($1)
		UNION ALL (
			SELECT DISTINCT ON (environment, offer, consumer, name) environment, offer, consumer, name, false,
				false, false, false, false, false, false, false, false, '', termination = '', termination
			FROM offer_departures d WHERE environment = ANY ($1) AND name <> '' AND expires > now()
			AND (termination <> '' OR EXISTS (
				SELECT FROM offer_replies r WHERE r.environment = d.environment AND r.offer = d.offer AND r.key = d.consumer || '.' || d.name))
			AND NOT EXISTS (
				SELECT FROM offer_grants g JOIN offer_members m ON m.grant_id = g.id
				WHERE g.environment = d.environment AND g.offer = d.offer AND g.consumer = d.consumer AND m.name = d.name)
			ORDER BY environment, offer, consumer, name, expires DESC
		) ORDER BY 2, 3, 4`, environments)
	err = pg.Send(ctx, db, "listing offers", &batch)
	return offers, consumers, err
}

// Health returns what the health of an environment's offers is worked out from: the release that it
// has taken up, that release's status and message, and the counts of its resources.
func Health(ctx context.Context, db *state.DB, env state.EnvironmentID) (p model.Progress, message string, err error) {
	_, err = pg.One(ctx, db, "reading the environment's health", state.ErrEnvironmentGone, func(row pgx.CollectableRow) (bool, error) {
		return true, row.Scan(&p.Release, &p.Status, &p.Counts, &message)
	}, `SELECT e.release, e.status, e.counts, coalesce(r.message, '')
		FROM environments e LEFT JOIN releases r ON r.environment = e.id AND r.number = e.release WHERE e.id = $1`, env)
	return p, message, err
}

// WorkerRun identifies one run of an offer's worker.
type WorkerRun int64

// StartOfferWorker makes the caller the only one who may publish an offer's health, so that a
// write of an earlier worker cannot land after the caller's. It changes nothing unless this
// process owns the environment.
//
// It also records every consumer as disconnected, and wakes those that are connected to record
// that again. A controller that was killed could not record that their connections had ended.
func StartOfferWorker(ctx context.Context, db *state.DB, offer OfferName) (WorkerRun, error) {
	var runs []WorkerRun
	var batch pgx.Batch
	lockExchange(&batch, offer.Environment)
	pg.Collect(&batch, &runs, pgx.RowTo[WorkerRun], `
		WITH fence AS (`+pg.StillOwned(`$1`, `$3`)+`), disconnected AS (
			UPDATE offer_members SET watching = false
			WHERE watching AND grant_id IN (SELECT id FROM offer_grants WHERE environment IN (TABLE fence) AND offer = $2)
		)
		UPDATE offers SET worker_run = `+thisExchange+` WHERE environment IN (TABLE fence) AND name = $2
		RETURNING worker_run`, offer.Environment, offer.Name, pg.Process(db))
	pg.Notify(&batch, topic.Offer(offer.Environment, offer.Name))
	if err := pg.Send(ctx, db, "starting the offer's worker", &batch); err != nil || len(runs) == 0 {
		return 0, err
	}
	return runs[0], nil
}

// PublishHealth saves an offer's health, and wakes its consumers if that has changed. It is
// state.ErrStale if another run of the worker has started since this one. It does nothing if the offer
// was removed, or if this process does not own the environment.
func PublishHealth(ctx context.Context, db *state.DB, offer OfferName, run WorkerRun, health model.Health) error {
	superseded, err := pg.One(ctx, db, "publishing the offer's health", nil, pgx.RowTo[bool], `
		WITH fence AS (`+pg.StillOwned(`$1`, `$7`)+`), changed AS (
			UPDATE offers SET health = $4, message = $5
			WHERE environment IN (TABLE fence) AND name = $2 AND worker_run = $3 AND (health, message) <> ($4, $5)
			RETURNING pg_notify('reeve', $6)
		)
		SELECT worker_run <> $3 FROM offers WHERE environment IN (TABLE fence) AND name = $2 AND NOT EXISTS (TABLE changed) FOR SHARE`,
		offer.Environment, offer.Name, run, health.Status, pg.Clip(health.Message), topic.Offer(offer.Environment, offer.Name), pg.Process(db))
	if superseded {
		return errkind.Errorf(state.ErrStale, "another worker has started for the offer %s", offer.Name)
	}
	return err
}
