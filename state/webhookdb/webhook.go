// Package webhookdb stores each environment's webhooks, and the outbox of each.
//
// An event is written in the transaction that makes it true, once for every webhook that wants it.
// Gather turns a webhook's events into one message, which stays in the webhook's row until Delivered
// is called. So a controller can die at any point, and the next one sends the same message.
package webhookdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Webhook describes a webhook, without its URL and its key.
type Webhook struct {
	Environment state.EnvironmentID
	Name        string
	Created     time.Time
	Format      webhook.Format
	Types       []webhook.EventType // nil for all
	Delivered   time.Time           // of its last message; zero before the first
	Waiting     int                 // events that it has yet to take
	// Error says why the last attempt failed. It is empty, and FailingSince is zero, unless a message is being retried.
	Error        string
	FailingSince time.Time
}

// maxWebhooks bounds those of one environment, since a commit writes its events once for each.
const maxWebhooks = 20

func endpointPlace(env state.EnvironmentID, name string) seal.Place {
	return pg.Place("webhooks", env, name)
}

func noWebhook(name string) error {
	return errkind.Errorf(errors.NotFound, "there is no webhook %q; `reeve webhook list` shows them all", name)
}

// Add stores a webhook that wants some types of event or, given none, all. A taken name is errors.AlreadyExists.
func Add(ctx context.Context, db *state.DB, env state.EnvironmentID, name string, endpoint webhook.Endpoint, types []webhook.EventType) error {
	sealed, err := pg.SealJSON(db, endpoint, endpointPlace(env, name))
	if err != nil {
		return err
	}
	var batch pgx.Batch
	pg.Need(&batch, state.ErrEnvironmentGone, `SELECT FROM environments WHERE id = $1 FOR NO KEY UPDATE`, env)
	pg.Need(&batch, errkind.Errorf(errors.AlreadyExists, "the webhook %q already exists; to change it, remove it first", name), `
		INSERT INTO webhooks (environment, name, format, types, sealed)
		SELECT id, $2, $3, nullif($4::text[], '{}'), $5 FROM environments WHERE id = $1
		ON CONFLICT DO NOTHING`, env, name, endpoint.Format, types, sealed)
	pg.Need(&batch, errkind.Invalidf("an environment has up to %d webhooks; remove one first", maxWebhooks),
		`SELECT FROM webhooks WHERE environment = $1 HAVING count(*) <= $2`, env, maxWebhooks)
	pg.Notify(&batch, topic.Webhooks(env))
	return pg.SendOrUndo(ctx, db, "adding the webhook", &batch)
}

// Remove deletes a webhook with all that it has yet to take.
func Remove(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) error {
	return pg.ExecOne(ctx, db, "removing the webhook", noWebhook(name), `
		WITH removed AS (DELETE FROM webhooks WHERE environment = $1 AND name = $2 RETURNING 1)
		SELECT pg_notify('reeve', $3) FROM removed`, env, name, topic.Webhooks(env))
}

// List returns an environment's webhooks, by name.
func List(ctx context.Context, db *state.DB, env state.EnvironmentID) ([]Webhook, error) {
	return list(ctx, db, `environment = $1`, env)
}

// Failing returns the webhooks of some environments whose last attempt failed, by name.
func Failing(ctx context.Context, db *state.DB, environments []state.EnvironmentID) ([]Webhook, error) {
	return list(ctx, db, `environment = ANY ($1) AND failures > 0`, environments)
}

func list[Argument any](ctx context.Context, db *state.DB, condition string, argument Argument) ([]Webhook, error) {
	scan := func(row pgx.CollectableRow) (w Webhook, err error) {
		var delivered, failingSince pgtype.Timestamptz
		err = row.Scan(&w.Environment, &w.Name, &w.Created, &w.Format, &w.Types, &delivered, &w.Error, &failingSince, &w.Waiting)
		w.Delivered, w.FailingSince = delivered.Time, failingSince.Time
		return w, err
	}
	return pg.List(ctx, db, "listing webhooks", scan, `
		SELECT environment, name, created, format, types, delivered, error, failing_since,
			(SELECT count(*) FROM webhook_events WHERE webhook = w.id AND due <= now())
				+ (SELECT coalesce(sum(value::bigint), 0)::bigint FROM jsonb_each_text(message->'counts'))
		FROM webhooks w WHERE `+condition+` ORDER BY name`, argument)
}

// Watch fires when the environment gains or loses a webhook.
func Watch(db *state.DB, env state.EnvironmentID) *state.Watcher {
	return db.Watch(topic.Webhooks(env))
}
