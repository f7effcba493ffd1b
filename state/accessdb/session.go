package accessdb

import (
	"context"
	"encoding/base64"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// AddTicket stores a sign-in ticket, which can be traded once for a session of
// a user's token. It also deletes the tickets and sessions that have expired.
// It is errors.NotFound if the token was revoked.
func AddTicket(ctx context.Context, db *state.DB, ticket, token auth.Hash, lifetime time.Duration) error {
	return pg.ExecOne(ctx, db, "storing the ticket", errNoCredential, `
		WITH cleared AS (
			DELETE FROM credentials WHERE hash IN (
				SELECT hash FROM credentials WHERE parent IS NOT NULL AND expires < now() FOR UPDATE SKIP LOCKED)
		)
		INSERT INTO credentials (hash, kind, name, holder, parent, expires)
		SELECT $1, 'ticket', name, holder, hash, least(expires, now() + $3::interval)
		FROM credentials WHERE hash = $2 FOR KEY SHARE`, ticket[:], token[:], lifetime)
}

// RedeemTicket turns a ticket into a session, and returns when that expires, which is
// no later than its token does. A used or expired ticket is errors.NotFound.
func RedeemTicket(ctx context.Context, db *state.DB, ticket, session auth.Hash, lifetime time.Duration) (time.Time, error) {
	return pg.One(ctx, db, "starting the session", errNoCredential, pgx.RowTo[time.Time], `
		UPDATE credentials t SET hash = $2, kind = 'user', expires = least(p.expires, now() + $3::interval)
		FROM credentials p WHERE t.hash = $1 AND t.kind = 'ticket' AND t.expires > now() AND p.hash = t.parent
		RETURNING t.expires`, ticket[:], session[:], lifetime)
}

// EndSession voids a session. It leaves any other credential alone.
func EndSession(ctx context.Context, db *state.DB, session auth.Hash) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM credentials WHERE hash = $1 AND parent IS NOT NULL`, session[:])
	pg.Notify(&batch, topic.Users)
	return pg.Send(ctx, db, "ending the session", &batch)
}

var cookiePlace = pg.Place("cookies", int64(0), "")

// SealCookie returns a text that only a controller of this database can open.
func SealCookie(db *state.DB, text string) string {
	return base64.RawURLEncoding.EncodeToString(pg.Seal(db, []byte(text), cookiePlace))
}

// OpenCookie undoes SealCookie.
func OpenCookie(db *state.DB, cookie string) (string, error) {
	sealed, err := base64.RawURLEncoding.DecodeString(cookie)
	if err != nil {
		return "", err
	}
	text, err := pg.Unseal(db, sealed, cookiePlace)
	return string(text), err
}
