package state

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/security/auth"
)

// AddTicket stores what can be traded once for a session of a user's token, and clears
// away the tickets and sessions that have expired. A revoked token is errors.NotFound.
func (db *DB) AddTicket(ctx context.Context, ticket, token auth.Hash, lifetime time.Duration) error {
	added, err := db.exec(ctx, "storing the ticket", `
		WITH cleared AS (
			DELETE FROM credentials WHERE hash IN (
				SELECT hash FROM credentials WHERE parent IS NOT NULL AND expires < now() FOR UPDATE SKIP LOCKED)
		)
		INSERT INTO credentials (hash, kind, name, holder, parent, expires)
		SELECT $1, 'ticket', name, holder, hash, least(expires, now() + $3::interval)
		FROM credentials WHERE hash = $2 FOR KEY SHARE`, ticket[:], token[:], lifetime)
	if err == nil && added == 0 {
		return errNoCredential
	}
	return err
}

// RedeemTicket turns a ticket into a session, and returns when that expires, which is
// no later than its token does. A used or expired ticket is errors.NotFound.
func (db *DB) RedeemTicket(ctx context.Context, ticket, session auth.Hash, lifetime time.Duration) (time.Time, error) {
	return one(ctx, db, "starting the session", errNoCredential, pgx.RowTo[time.Time], `
		UPDATE credentials t SET hash = $2, kind = 'user', expires = least(p.expires, now() + $3::interval)
		FROM credentials p WHERE t.hash = $1 AND t.kind = 'ticket' AND t.expires > now() AND p.hash = t.parent
		RETURNING t.expires`, ticket[:], session[:], lifetime)
}

// EndSession voids a session. It leaves any other credential alone.
func (db *DB) EndSession(ctx context.Context, session auth.Hash) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM credentials WHERE hash = $1 AND parent IS NOT NULL`, session[:])
	notify(&batch, usersTopic)
	return db.send(ctx, "ending the session", &batch)
}
