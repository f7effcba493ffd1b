// Package accessdb stores who may do what: users, their tokens, sessions and grants, the issuers
// through which they sign in, the credentials of agents, and the audit trail. Of a token only a hash is stored.
package accessdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// WatchUsers fires when any user's token is revoked, or their grants change.
func WatchUsers(db *state.DB) *state.Watcher { return db.Watch(topic.Users) }

// User is a person or a program that can be given tokens and roles.
type User struct {
	Name       string
	Created    time.Time
	Grants     []Grant     // with those that any of their valid tokens has from a rule
	Tokens     []UserToken // oldest first
	Identities []Identity
}

// UserToken describes a token, of whose secret only the hash is kept.
type UserToken struct {
	ID      string
	Note    string
	Created time.Time
	Expires time.Time // zero if it never does
	Expired bool      // by the database's clock
}

// NewToken is a token to be stored.
type NewToken struct {
	Hash     auth.Hash
	User     string
	Note     string
	Lifetime time.Duration // 0 for ever
}

func noUser(name string) error {
	return errkind.Errorf(errors.NotFound, "there is no user %q; `reeve user list` shows them", name)
}

// tokenID is auth.Hash.ID in SQL.
const tokenID = `encode(substr(hash, 1, 6), 'hex')`

const tokenColumns = tokenID + `, note, created, expires, coalesce(expires <= now(), false)`

func scanToken(row pgx.CollectableRow) (t UserToken, err error) {
	var expires pgtype.Timestamptz
	err = row.Scan(&t.ID, &t.Note, &t.Created, &expires, &t.Expired)
	t.Expires = expires.Time
	return t, err
}

// addToken stores a token if the query yields its user's name.
func addToken(ctx context.Context, db *state.DB, t NewToken, absent error, user string) (UserToken, error) {
	return pg.One(ctx, db, "storing the token", absent, scanToken, `
		WITH u AS (`+user+`)
		INSERT INTO credentials (hash, kind, name, holder, note, expires)
		SELECT $2, 'user', name, name, $3, CASE WHEN $4 THEN now() + $5::interval END FROM u
		RETURNING `+tokenColumns, pg.Clip(t.User), t.Hash[:], pg.Clean(t.Note), t.Lifetime != 0, t.Lifetime)
}

// CreateUser makes a user with a first token and no role. A taken name is errors.AlreadyExists.
func CreateUser(ctx context.Context, db *state.DB, first NewToken) (UserToken, error) {
	taken := errkind.Errorf(errors.AlreadyExists, "the user %q already exists; `reeve user token %[1]s` makes another token", first.User)
	return addToken(ctx, db, first, taken, `INSERT INTO users (name) VALUES ($1) ON CONFLICT DO NOTHING RETURNING name`)
}

// AddUserToken gives a user another token.
func AddUserToken(ctx context.Context, db *state.DB, t NewToken) (UserToken, error) {
	return addToken(ctx, db, t, noUser(t.User), `SELECT name FROM users WHERE name = $1 FOR KEY SHARE`)
}

// UserQuery asks for users.
type UserQuery struct {
	Name  string // only this one
	After string // only those with a later name
	Limit int    // 0 for all
}

// Users lists users by name.
func Users(ctx context.Context, db *state.DB, q UserQuery) ([]User, error) {
	const liveRules = `ARRAY(SELECT unnest(rules) FROM credentials WHERE holder = u.name AND kind = 'user' AND expires > now())`
	return pg.List(ctx, db, "listing users", pgx.RowToStructByPos[User], `
		SELECT name, created, `+grantsOf("u.name", liveRules)+`, (
			SELECT json_agg(t ORDER BY created, id) FROM (
				SELECT `+tokenColumns+` FROM credentials WHERE holder = u.name AND kind = 'user' AND parent IS NULL
			) t (id, note, created, expires, expired)),
			(SELECT json_agg(i ORDER BY url, subject) FROM identities i WHERE holder = u.name)
		FROM users u WHERE $1 IN ('', name) AND name > $2 ORDER BY name LIMIT nullif($3::bigint, 0)`,
		pg.Clip(q.Name), pg.Clean(q.After), q.Limit)
}

// GetUser returns one user, or errors.NotFound.
func GetUser(ctx context.Context, db *state.DB, name string) (User, error) {
	users, err := Users(ctx, db, UserQuery{Name: name, Limit: 1})
	if err != nil {
		return User{}, err
	}
	if len(users) == 0 || name == "" {
		return User{}, noUser(name)
	}
	return users[0], nil
}

// Revoked counts what a revocation voided.
type Revoked struct{ Tokens, JoinTokens int }

// RevokeUserTokens voids one of a user's tokens or, given no id, all. The sessions and join
// tokens that were made with them go too; agents that have joined stay.
func RevokeUserTokens(ctx context.Context, db *state.DB, user, id string) (revoked Revoked, err error) {
	var batch pgx.Batch
	queueRevocation(&batch, &revoked, pg.Clip(user), pg.Clip(id))
	err = pg.Send(ctx, db, "revoking the tokens", &batch)
	return revoked, err
}

// RemoveUser revokes a user's tokens, and removes the user with their grants.
func RemoveUser(ctx context.Context, db *state.DB, user string) (revoked Revoked, err error) {
	var batch pgx.Batch
	queueRevocation(&batch, &revoked, pg.Clip(user), "")
	batch.Queue(`DELETE FROM users WHERE name = $1`, pg.Clip(user))
	err = pg.Send(ctx, db, "removing the user", &batch)
	return revoked, err
}

// queueRevocation locks the tokens before it deletes anything. That waits for join
// tokens that are being made with them, so the statement after it sees those.
func queueRevocation(batch *pgx.Batch, revoked *Revoked, user, id string) {
	const chosen = `holder = $1 AND kind = 'user' AND parent IS NULL AND $2 IN ('', ` + tokenID + `)`
	noToken := errkind.Errorf(errors.NotFound, "%s has no token with that id; `reeve user show %[1]s` shows their ids", user)
	pg.Need(batch, noUser(user), `SELECT FROM users WHERE name = $1 FOR NO KEY UPDATE`, user)
	batch.Queue(`SELECT FROM credentials WHERE `+chosen+` FOR UPDATE`, user, id)
	pg.First(batch, &revoked.JoinTokens, pgx.ErrNoRows, pgx.RowTo[int], `
		WITH deleted AS (
			DELETE FROM credentials WHERE holder = $1 AND kind = 'join' AND expires > now()
			AND issuer IN (SELECT hash FROM credentials WHERE `+chosen+`) RETURNING 1
		) SELECT count(*) FROM deleted`, user, id)
	pg.First(batch, &revoked.Tokens, noToken, pgx.RowTo[int], `
		WITH deleted AS (DELETE FROM credentials WHERE `+chosen+` RETURNING 1)
		SELECT count(*) FROM deleted HAVING count(*) > 0 OR $2 = ''`, user, id)
	pg.Notify(batch, topic.Users)
}
