package accessdb

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Credential is what a secret stands for.
type Credential struct {
	Hash        auth.Hash
	Kind        auth.Kind
	Name        string              // of a user or an agent; a join token's may be a glob
	Environment state.EnvironmentID // 0 for a user
	Expires     time.Time           // zero if it never does
	Expired     bool                // by the database's clock
	Remaining   time.Duration       // until it expires, by that clock
	Grants      []Grant             // of a user, with those of the rules that their sign-in matched
	Origin      auth.Hash           // the token that a session came from, or else Hash
	// Provisional says that a join token for a glob claimed this agent's name, and
	// may claim it again until ConfirmAgentName is called.
	Provisional bool
}

var errNoCredential = errkind.Errorf(errors.NotFound, "there is no such credential")

type credentialBatcher = pg.Batcher[auth.Hash, Credential]

// GetCredential returns the credential with a hash, or errors.NotFound.
func GetCredential(ctx context.Context, db *state.DB, hash auth.Hash) (Credential, error) {
	credential, found, err := pg.PerDB[credentialBatcher](db).Get(ctx, hash, func(ctx context.Context, hashes []auth.Hash) (map[auth.Hash]Credential, error) {
		return readCredentials(ctx, db, hashes)
	})
	if err == nil && !found {
		err = errNoCredential
	}
	credential.Grants = slices.Clone(credential.Grants)
	return credential, err
}

func readCredentials(ctx context.Context, db *state.DB, hashes []auth.Hash) (map[auth.Hash]Credential, error) {
	scan := func(row pgx.CollectableRow) (_ auth.Hash, c Credential, _ error) {
		var expires pgtype.Timestamptz
		var now time.Time
		var hash, origin []byte
		err := row.Scan(&hash, &c.Kind, &c.Name, &c.Environment, &expires, &now, &origin, &c.Provisional, &c.Grants)
		copy(c.Hash[:], hash)
		copy(c.Origin[:], origin)
		if expires.Valid {
			c.Expires, c.Remaining, c.Expired = expires.Time, expires.Time.Sub(now), !expires.Time.After(now)
		}
		return c.Hash, c, err
	}
	return pg.MapByKey(ctx, db, "checking the token", scan, `
		SELECT hash, kind, name, coalesce(environment, 0), expires, now(), coalesce(parent, hash),
			kind = 'agent' AND coalesce((
				SELECT claimant = c.issuer FROM agents a WHERE a.environment = c.environment AND a.name = c.name COLLATE "C"), false),
			CASE WHEN kind = 'user' THEN `+grantsOf("c.holder", "(SELECT rules FROM credentials WHERE hash = coalesce(c.parent, c.hash))")+` END
		FROM credentials c WHERE hash = ANY ($1) AND kind <> 'ticket'`, pg.Column(hashes, func(hash auth.Hash) []byte { return hash[:] }))
}

// JoinTerms says who may join with a token, and as what.
type JoinTerms struct {
	Name     string // an agent's, or a glob
	Lifetime time.Duration
	// Labels and ForgetAfter go to each name that joins for the first time. A later join changes neither, or an
	// agent could take back a label that an admin has removed.
	Labels      model.Labels
	ForgetAfter time.Duration // 0 for never
}

// AddJoinCredential stores a join token, and returns when it expires. It locks the
// issuer's token, so a revocation of that waits, and then revokes the new token too.
func AddJoinCredential(ctx context.Context, db *state.DB, hash, issuer auth.Hash, env state.EnvironmentID, terms JoinTerms) (time.Time, error) {
	gone := errkind.Errorf(errors.NotFound, "the environment has been removed, or your token revoked")
	return pg.One(ctx, db, "storing the token", gone, pgx.RowTo[time.Time], `
		INSERT INTO credentials (hash, kind, name, environment, issuer, expires, holder, labels, forget_after)
		SELECT $1, $2, $3, e.id, $5, now() + $6::interval, c.holder, $7, nullif($8::interval, '0') FROM environments e, credentials c
		WHERE e.id = $4 AND c.hash = $5 FOR KEY SHARE OF c
		RETURNING expires`, hash[:], auth.KindJoin, terms.Name, env, issuer[:], terms.Lifetime, terms.Labels, terms.ForgetAfter)
}

// Enrolment gives an agent a credential.
type Enrolment struct {
	Environment state.EnvironmentID
	Name        string
	Hash        auth.Hash // of the new credential
	// Issuer is the join token that was traded for it. It is zero for a controller's
	// own agent, whose new credential replaces the last from that Controller.
	Issuer     auth.Hash
	Controller string
	// Claim requires that the name is unused, or that the same Issuer claimed it and no agent has
	// connected under it yet. In that case the credential of the earlier claim is deleted.
	Claim bool
}

// Enrol records an agent and its credential. A claim of a name in use is errors.AlreadyExists,
// and an Issuer that was revoked is errors.NotFound.
func Enrol(ctx context.Context, db *state.DB, e Enrolment) error {
	var claimant []byte
	if e.Claim {
		claimant = e.Issuer[:]
	}
	var batch pgx.Batch
	if e.Issuer != (auth.Hash{}) {
		// The lock makes a revocation wait, and then void the new credential too.
		pg.Need(&batch, errNoCredential, `SELECT FROM credentials WHERE hash = $1 FOR KEY SHARE`, e.Issuer[:])
	}
	pg.Need(&batch, errkind.Errorf(errors.AlreadyExists, "the agent name %q is in use", e.Name), `
		INSERT INTO agents (environment, name, enrolled, claimant, joined, labels, forget_after)
		SELECT $1, $2, true, $3, now(), coalesce(token.labels, '{}'), token.forget_after
		FROM (SELECT) once LEFT JOIN credentials token ON token.hash = $4
		ON CONFLICT (environment, name) DO UPDATE SET enrolled = true, claimant = $3, joined = now(),
			labels = CASE WHEN agents.enrolled THEN agents.labels ELSE excluded.labels END,
			forget_after = CASE WHEN agents.enrolled THEN agents.forget_after ELSE excluded.forget_after END
		WHERE $3::bytea IS NULL OR NOT agents.enrolled OR agents.claimant = $3`, e.Environment, e.Name, claimant, e.Issuer[:])
	pg.Notify(&batch, topic.Agents(e.Environment))
	batch.Queue(`
		WITH replaced AS (DELETE FROM credentials WHERE $6 AND (environment, name, kind, issuer, note) = ($1, $2, $3, $4, $7))
		INSERT INTO credentials (environment, name, kind, issuer, hash, note) VALUES ($1, $2, $3, $4, $5, $7)`,
		e.Environment, e.Name, auth.KindAgent, e.Issuer[:], e.Hash[:], e.Claim || e.Issuer == auth.Hash{}, e.Controller)
	// A refusal must undo the statements that come after it, so a plain Send would not do.
	return pg.Transact(ctx, db, pg.Timeout(db), "enrolling the agent", func(ctx context.Context, tx pgx.Tx) error {
		return tx.SendBatch(ctx, &batch).Close()
	})
}

// ConfirmAgentName ends the provisional state of an agent's credential, so that its name cannot be claimed
// again. It is errors.NotFound if a repeated claim has already replaced the credential.
func ConfirmAgentName(ctx context.Context, db *state.DB, c Credential) error {
	var batch pgx.Batch
	// The lock comes first, so that what follows sees a claim that was under way.
	batch.Queue(`SELECT FROM agents WHERE environment = $1 AND name = $2 FOR UPDATE`, c.Environment, c.Name)
	pg.Need(&batch, errNoCredential, `
		UPDATE agents SET claimant = NULL
		WHERE environment = $1 AND name = $2 AND EXISTS (SELECT FROM credentials WHERE hash = $3)`, c.Environment, c.Name, c.Hash[:])
	return pg.Send(ctx, db, "settling the agent's name", &batch)
}

// expiredTokenGrace is how long an expired join token is kept, so that its
// holder is told that it expired, and not that it is unknown.
const expiredTokenGrace = 24 * time.Hour

// PurgeJoinTokens deletes up to limit join tokens that expired over a day ago, and returns how many.
func PurgeJoinTokens(ctx context.Context, db *state.DB, now time.Time, limit int) (int64, error) {
	return pg.Exec(ctx, db, "purging join tokens", `
		DELETE FROM credentials WHERE hash = ANY (ARRAY(
			SELECT hash FROM credentials WHERE kind = $1 AND expires < $2 LIMIT $3 FOR UPDATE SKIP LOCKED))`,
		auth.KindJoin, now.Add(-expiredTokenGrace), limit)
}
