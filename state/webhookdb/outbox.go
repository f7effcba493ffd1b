package webhookdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Outbox is a webhook's endpoint, and what is waiting to go there. Its times are by the database's clock.
type Outbox struct {
	Endpoint webhook.Endpoint
	Now      time.Time

	Message  *webhook.Message // the one that is on its way, if any
	Failures int              // of that message
	RetryAt  time.Time        // zero if it may be sent at once

	// FirstDue is when the first of the events that are in no message is due, which may be in the future.
	// LastDue is the latest such time that has come. Each is zero if there is none.
	FirstDue, LastDue time.Time

	id  int64 // of the webhook; a later one of the same name has another
	env state.EnvironmentID
}

// GetOutbox returns the outbox of a webhook, or errors.NotFound.
func GetOutbox(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) (Outbox, error) {
	scan := func(row pgx.CollectableRow) (Outbox, error) {
		o := Outbox{env: env}
		var sealed []byte
		var retryAt, first, last pgtype.Timestamptz
		err := row.Scan(&o.id, &sealed, &o.Now, &o.Message, &o.Failures, &retryAt, &first, &last)
		if err == nil {
			o.Endpoint, err = pg.UnsealValue[webhook.Endpoint](db, sealed, endpointPlace(env, name))
		}
		o.RetryAt, o.FirstDue, o.LastDue = retryAt.Time, first.Time, last.Time
		return o, err
	}
	return pg.One(ctx, db, "reading the webhook", noWebhook(name), scan, `
		SELECT id, sealed, now(), message, failures, retry_at,
			(SELECT min(due) FROM webhook_events WHERE webhook = w.id),
			(SELECT max(due) FROM webhook_events WHERE webhook = w.id AND due <= now())
		FROM webhooks w WHERE environment = $1 AND name = $2`, env, name)
}

// Gather replaces the events that are due with a message, unless one is on its way already. It drops
// the loss of an agent that is back, paused, revoked, removed or expected to go away, or that has been
// back and is within its grace again.
func Gather(ctx context.Context, db *state.DB, o Outbox) error {
	var batch pgx.Batch
	// The lock comes first, so that what follows sees the work of another controller that was gathering too.
	batch.Queue(`SELECT FROM webhooks WHERE id = $1 FOR NO KEY UPDATE`, o.id)
	batch.Queue(`
		WITH taken AS (
			DELETE FROM webhook_events WHERE webhook = @id AND due <= now() AND (SELECT message IS NULL FROM webhooks WHERE id = @id)
			RETURNING type, subject, detail, happened
		), away AS (
			SELECT a.name FROM agents a
			WHERE a.environment = @env AND NOT a.paused AND a.forget_after IS NULL
				AND (SELECT NOT connected FROM presence WHERE environment = @env AND agent = a.name)
				AND EXISTS (SELECT FROM credentials c WHERE c.environment = @env AND c.name = a.name COLLATE "default" AND c.kind = 'agent')
			EXCEPT SELECT subject COLLATE "C" FROM webhook_events WHERE webhook = @id AND type = @lost AND due > now()
		), events AS (
			SELECT type, subject, (array_agg(detail ORDER BY happened DESC))[1] AS detail, count(*) AS times, max(happened) AS time,
				row_number() OVER (PARTITION BY type ORDER BY max(happened) DESC, subject) AS place
			FROM taken WHERE type <> @lost OR subject COLLATE "C" IN (TABLE away) GROUP BY type, subject
		)
		UPDATE webhooks SET message = jsonb_build_object(
			'id', @message::text, 'time', now(),
			'counts', (SELECT jsonb_object_agg(type, n) FROM (SELECT type, count(*) AS n FROM events GROUP BY type) counted),
			'events', (SELECT jsonb_agg(to_jsonb(e) - 'place' ORDER BY time, type, subject) FROM events e WHERE place <= @listed))
		WHERE id = @id AND EXISTS (TABLE events)`,
		pgx.NamedArgs{"id": o.id, "env": o.env, "lost": webhook.AgentLost, "message": webhook.NewMessageID(), "listed": webhook.MaxListed})
	return pg.BulkSend(ctx, db, "gathering the webhook's events", &batch)
}

// Delivered records that the endpoint has taken the outbox's message.
func Delivered(ctx context.Context, db *state.DB, o Outbox) error {
	return updateMessage(ctx, db, o, `message = NULL, delivered = now(), failures = 0, error = '', failing_since = NULL, retry_at = NULL`, pgx.NamedArgs{})
}

// Failed records why an attempt to deliver the outbox's message failed, and when the next is due.
func Failed(ctx context.Context, db *state.DB, o Outbox, cause error, pause time.Duration) error {
	return updateMessage(ctx, db, o, `failures = failures + 1, error = @error, failing_since = coalesce(failing_since, now()), retry_at = now() + @pause::interval`,
		pgx.NamedArgs{"error": cause.Error(), "pause": pause})
}

// RetryNow ends the pause before the next attempt at the outbox's message, if it has one.
func RetryNow(ctx context.Context, db *state.DB, o Outbox) error {
	if o.Message == nil {
		return nil
	}
	return updateMessage(ctx, db, o, `retry_at = NULL`, pgx.NamedArgs{})
}

// updateMessage changes nothing if the outbox's message is no longer the one on its way. So a controller
// that has lost the environment without knowing it can repeat a message, but cannot make one disappear.
func updateMessage(ctx context.Context, db *state.DB, o Outbox, assignments string, args pgx.NamedArgs) error {
	args["id"], args["message"], args["topic"] = o.id, o.Message.ID, topic.Outbox(o.env)
	_, err := pg.Exec(ctx, db, "recording the webhook's delivery", `
		UPDATE webhooks SET `+assignments+` WHERE id = @id AND message->>'id' = @message RETURNING pg_notify('reeve', @topic)`, args)
	return err
}

// RenewGrace gives the agents whose loss a webhook has yet to hear of their whole grace again. It
// is for a controller's start, since no agent could come back while there was none to come back to.
func RenewGrace(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) error {
	_, err := pg.Exec(ctx, db, "renewing the agents' grace", `
		UPDATE webhook_events SET due = now() + $4::interval
		WHERE webhook = (SELECT id FROM webhooks WHERE environment = $1 AND name = $2 FOR NO KEY UPDATE) AND type = $3`,
		env, name, webhook.AgentLost, agentGrace)
	return err
}

// WatchOutboxes fires when the outbox of one of the environment's webhooks changes.
func WatchOutboxes(db *state.DB, env state.EnvironmentID) *state.Watcher {
	return db.Watch(topic.Outbox(env))
}
