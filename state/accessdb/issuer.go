package accessdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/security/sso"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Issuer is an issuer through which either people or CI jobs sign in.
type Issuer struct {
	sso.Issuer
	Name    string
	ForJobs bool
	// NameClaim is the claim that names a person's user at their first sign-in. Empty stands for the usual ones.
	NameClaim string
	Lifetime  time.Duration // of the tokens that a sign-in gives

	// These are only read.
	ID    int64
	Rules []Rule
}

// Rule gives a role to the tokens of those who sign in with some claims.
type Rule struct {
	ID        int64
	Condition sso.Condition
	Grant     // without its Issuer
}

func secretPlace(issuer string) seal.Place { return pg.Place("issuers", int64(0), issuer) }

// NoIssuer returns the errors.NotFound for an issuer's name.
func NoIssuer(name string) error {
	return errkind.Errorf(errors.NotFound, "there is no issuer %q; `reeve sso list` shows them", name)
}

// SetIssuer adds an issuer, or changes the one of its name. That one must have the same URL and serve the
// same kind of caller, since its rules were written for those.
func SetIssuer(ctx context.Context, db *state.DB, i Issuer) error {
	differs := errkind.Errorf(errors.AlreadyExists, "the issuer %q has another URL, or serves jobs in place of people or the reverse; "+
		"use another name, or remove it first", i.Name)
	err := pg.ExecOne(ctx, db, "storing the issuer", differs, `
		INSERT INTO issuers AS i (name, url, for_jobs, audience, scopes, name_claim, lifetime, sealed) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (name) DO UPDATE SET audience = $4, scopes = $5, name_claim = $6, lifetime = $7, sealed = $8
		WHERE i.url = $2 AND i.for_jobs = $3`,
		i.Name, i.URL, i.ForJobs, pg.Clean(i.Audience), pg.Column(i.Scopes, pg.Clean), pg.Clean(i.NameClaim), i.Lifetime,
		pg.Seal(db, []byte(i.Secret), secretPlace(i.Name)))
	if pg.ErrorClass(err) == "23" {
		return errkind.Errorf(errors.AlreadyExists, "the issuer at %s is there already, under another name; `reeve sso list` shows it", i.URL)
	}
	return err
}

// Issuers lists all issuers by name, each with its secret and its rules.
func Issuers(ctx context.Context, db *state.DB) ([]Issuer, error) {
	scan := func(row pgx.CollectableRow) (i Issuer, err error) {
		var sealed []byte
		if err := row.Scan(&i.ID, &i.Name, &i.URL, &i.ForJobs, &i.Audience, &i.Scopes, &i.NameClaim, &i.Lifetime, &sealed, &i.Rules); err != nil {
			return i, err
		}
		secret, err := pg.Unseal(db, sealed, secretPlace(i.Name))
		i.Secret = string(secret)
		return i, err
	}
	return pg.List(ctx, db, "listing issuers", scan, `
		SELECT id, name, url, for_jobs, audience, scopes, name_claim, lifetime, sealed, (
			SELECT json_agg(json_build_object('id', r.id, 'condition', condition, 'environment', e.id, 'environmentName', e.name, 'role', role)
				ORDER BY e.name NULLS FIRST, r.id)
			FROM issuer_rules r LEFT JOIN environments e ON e.id = r.environment WHERE issuer_id = i.id)
		FROM issuers i ORDER BY name`)
}

// RemoveIssuer removes an issuer with its rules, and voids the tokens that it gave. Users and their identities stay.
func RemoveIssuer(ctx context.Context, db *state.DB, name string) error {
	return pg.ExecOne(ctx, db, "removing the issuer", NoIssuer(name),
		`DELETE FROM issuers WHERE name = $1 RETURNING pg_notify('reeve', $2)`, pg.Clip(name), topic.Users)
}

// SetRule gives a condition a role in an environment, or over all if that is 0, in place of any other there.
// With auth.NoRole it removes the rule, which must exist. Tokens that have the rule change with it.
func SetRule(ctx context.Context, db *state.DB, issuer int64, condition sso.Condition, env state.EnvironmentID, role auth.Role) error {
	if role == auth.NoRole {
		return pg.ExecOne(ctx, db, "removing the rule",
			errkind.Errorf(errors.NotFound, "the issuer has no rule for %v there; `reeve sso list` shows its rules", condition), `
			DELETE FROM issuer_rules WHERE (issuer_id, condition, coalesce(environment, 0)) = ($1, $2, $3)
			RETURNING pg_notify('reeve', $4)`, issuer, condition, env, topic.Users)
	}
	_, err := pg.Exec(ctx, db, "storing the rule", `
		INSERT INTO issuer_rules (issuer_id, condition, environment, role) VALUES ($1, $2, nullif($3::bigint, 0), $4)
		ON CONFLICT (issuer_id, condition, environment) DO UPDATE SET role = excluded.role
		RETURNING pg_notify('reeve', $5)`, issuer, condition, env, role.String(), topic.Users)
	if pg.ErrorClass(err) == "23" {
		return errkind.Errorf(errors.NotFound, "the issuer or the environment has been removed")
	}
	return err
}
