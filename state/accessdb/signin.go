package accessdb

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Identity is a person as an issuer knows them.
type Identity struct {
	URL     string // of the issuer
	Subject string
}

// JobSeparator stands between the issuer's name and the subject in the name of a job's user. No other user's name can have it.
const JobSeparator = ":"

// IsJob reports whether a user's name is that of a job.
func IsJob(user string) bool { return strings.Contains(user, JobSeparator) }

// UserOf returns the user that an identity is linked to, or "".
func UserOf(ctx context.Context, db *state.DB, id Identity) (string, error) {
	return pg.One(ctx, db, "looking up the identity", nil, pgx.RowTo[string],
		`SELECT holder FROM identities WHERE (url, subject) = ($1, $2)`, id.URL, pg.Clean(id.Subject))
}

// CreateLinkedUser makes a user with no token and no role, and links an identity to it. It does nothing if that
// identity has a user, or if the name is taken. A user who may be the same person stops it too: one who has
// no identity at that issuer, and is called by one of the aliases. Names are compared whatever their case.
func CreateLinkedUser(ctx context.Context, db *state.DB, id Identity, name string, aliases []string) error {
	var batch pgx.Batch
	// Sign-ins through one issuer take turns here, so that two of one person make one user.
	batch.Queue(`SELECT FROM issuers WHERE url = $1 AND NOT for_jobs FOR NO KEY UPDATE`, id.URL)
	batch.Queue(`
		WITH created AS (
			INSERT INTO users (name) SELECT $3::text
			WHERE NOT EXISTS (SELECT FROM identities WHERE (url, subject) = ($1, $2)) AND NOT EXISTS (
				SELECT FROM users u WHERE lower(name) = lower($3::text COLLATE "C")
					OR lower(name) IN (SELECT lower(alias COLLATE "C") FROM unnest($4::text[]) alias)
					AND NOT EXISTS (SELECT FROM identities WHERE holder = u.name AND url = $1))
			ON CONFLICT DO NOTHING RETURNING name
		)
		INSERT INTO identities (url, subject, holder) SELECT $1, $2, name FROM created`,
		id.URL, pg.Clean(id.Subject), name, pg.Column(aliases, pg.Clean))
	return pg.Send(ctx, db, "creating the user", &batch)
}

// LinkIdentity makes an identity a user's or, given no user, nobody's. The tokens that it got as another user are voided.
func LinkIdentity(ctx context.Context, db *state.DB, issuer Issuer, subject, user string) error {
	var batch pgx.Batch
	subject, user = pg.Clip(subject), pg.Clip(user)
	if user == "" {
		pg.Need(&batch, errkind.Errorf(errors.NotFound, "no user is linked to %q at %s; `reeve user show NAME` shows a user's links", subject, issuer.Name),
			`DELETE FROM identities WHERE (url, subject) = ($1, $2)`, issuer.URL, subject)
	} else {
		pg.Need(&batch, noUser(user), `
			INSERT INTO identities (url, subject, holder) SELECT $1, $2, name FROM users WHERE name = $3 FOR KEY SHARE
			ON CONFLICT (url, subject) DO UPDATE SET holder = excluded.holder`, issuer.URL, subject, user)
	}
	batch.Queue(`DELETE FROM credentials WHERE (issuer_id, subject) = ($1, $2) AND holder <> $3`, issuer.ID, subject, user)
	pg.Notify(&batch, topic.Users)
	return pg.SendOrUndo(ctx, db, "linking the identity", &batch)
}

// SignIn is a token for someone whom an issuer has vouched for.
type SignIn struct {
	Hash    auth.Hash
	User    string // for a person, the one that the subject is linked to
	Issuer  Issuer
	Subject string
	Rules   []int64 // the ids of those that the claims matched
	Note    string
	// CodeLifetime, unless it is zero, makes Hash that of a code, which opens nothing until RedeemCode turns it into the token.
	CodeLifetime time.Duration
}

// AddSignIn stores the token of a sign-in, and makes the user if it is a job's. A person's earlier
// tokens from that issuer get the same rules, so a group that they have left counts in none of them.
// It is errors.NotFound if the issuer has been removed, or the person's link changed.
func AddSignIn(ctx context.Context, db *state.DB, s SignIn) (expires time.Time, _ error) {
	changed := errkind.Errorf(errors.NotFound, "the issuer or the user was changed during the sign-in; try again")
	user, subject := pg.Clean(s.User), pg.Clean(s.Subject)
	var batch pgx.Batch
	if s.Issuer.ForJobs {
		// The new time keeps PurgeSignIns away from the user.
		batch.Queue(`INSERT INTO users (name) VALUES ($1) ON CONFLICT (name) DO UPDATE SET created = now()`, user)
	} else {
		// The lock makes a change of the link wait, and then void this token too.
		pg.Need(&batch, changed, `SELECT FROM identities WHERE (url, subject, holder) = ($1, $2, $3) FOR NO KEY UPDATE`, s.Issuer.URL, subject, user)
		batch.Queue(`
			UPDATE credentials SET rules = $3 WHERE (issuer_id, subject) = ($1, $2) AND rules IS DISTINCT FROM $3
			RETURNING pg_notify('reeve', $4)`, s.Issuer.ID, subject, s.Rules, topic.Users)
	}
	kind, lifetime := auth.KindUser, s.Issuer.Lifetime
	if s.CodeLifetime != 0 {
		kind, lifetime = "ticket", s.CodeLifetime
	}
	pg.First(&batch, &expires, changed, pgx.RowTo[time.Time], `
		INSERT INTO credentials (hash, kind, name, holder, note, expires, issuer_id, subject, rules)
		SELECT $1, $2, u.name, u.name, $4, now() + $5::interval, i.id, $7, $8 FROM users u, issuers i WHERE u.name = $3 AND i.id = $6 FOR KEY SHARE
		RETURNING expires`, s.Hash[:], kind, user, s.Note, lifetime, s.Issuer.ID, subject, s.Rules)
	err := pg.SendOrUndo(ctx, db, "storing the token", &batch)
	return expires, err
}

// RedeemCode turns the code of a sign-in into its token. A used or expired code is errors.NotFound.
func RedeemCode(ctx context.Context, db *state.DB, code, token auth.Hash) (Credential, error) {
	err := pg.ExecOne(ctx, db, "redeeming the code", errNoCredential, `
		UPDATE credentials c SET hash = $2, kind = 'user', expires = c.created + i.lifetime
		FROM issuers i WHERE c.hash = $1 AND c.kind = 'ticket' AND c.expires > now() AND i.id = c.issuer_id`, code[:], token[:])
	if err != nil {
		return Credential{}, err
	}
	return GetCredential(ctx, db, token)
}

// PurgeSignIns deletes up to limit tokens of sign-ins that expired over a day ago, and returns how
// many. It also deletes the users of jobs that have had no credential since then.
func PurgeSignIns(ctx context.Context, db *state.DB, now time.Time, limit int) (int64, error) {
	return pg.Exec(ctx, db, "purging sign-ins", `
		WITH jobs AS (
			DELETE FROM users WHERE name = ANY (ARRAY(
				SELECT name FROM users u WHERE strpos(name, $3) > 0 AND created < $1
				AND NOT EXISTS (SELECT FROM credentials WHERE holder = u.name) LIMIT $2 FOR UPDATE SKIP LOCKED))
		)
		DELETE FROM credentials WHERE hash = ANY (ARRAY(
			SELECT hash FROM credentials WHERE issuer_id IS NOT NULL AND expires < $1 LIMIT $2 FOR UPDATE SKIP LOCKED))`,
		now.Add(-expiredTokenGrace), limit, JobSeparator)
}
