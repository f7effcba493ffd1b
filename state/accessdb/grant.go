package accessdb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Scope is what a role is granted on: an environment, a name in the registry of
// checkpoints or, if it is zero, everything.
type Scope struct {
	Environment state.EnvironmentID
	Registered  string
}

// Grant is a user's role on one scope.
type Grant struct {
	Scope
	EnvironmentName string
	Role            auth.Role
	Issuer          string // the name of the one whose rule gives it; empty for a grant to the user
}

// grantsOf returns the SQL of a user's grants and those of an array of rules, widest first, as the JSON of a []Grant.
func grantsOf(user, rules string) string {
	return `(
		SELECT json_agg(
			json_build_object('environment', g.environment, 'environmentName', e.name, 'registered', g.registered, 'role', g.role, 'issuer', g.issuer)
			ORDER BY g.registered NULLS FIRST, e.name NULLS FIRST, g.issuer NULLS FIRST)
		FROM (
			SELECT environment, registered, role, NULL AS issuer FROM grants WHERE holder = ` + user + `
			UNION SELECT environment, NULL, role, (SELECT name FROM issuers WHERE id = r.issuer_id)
			FROM issuer_rules r WHERE id = ANY (` + rules + `::bigint[])
		) g LEFT JOIN environments e ON e.id = g.environment)`
}

// SetGrant gives a user a role on a scope in place of any other there, and returns
// the one that it replaced. With auth.NoRole it only takes that back.
func SetGrant(ctx context.Context, db *state.DB, user string, scope Scope, role auth.Role) (auth.Role, error) {
	var former []string
	var batch pgx.Batch
	user = pg.Clip(user)
	pg.Need(&batch, noUser(user), `SELECT FROM users WHERE name = $1 FOR NO KEY UPDATE`, user)
	pg.Collect(&batch, &former, pgx.RowTo[string], `
		DELETE FROM grants WHERE (holder, coalesce(environment, 0), coalesce(registered, '')) = ($1, $2, $3)
		RETURNING role`, user, scope.Environment, scope.Registered)
	if role != auth.NoRole {
		batch.Queue(`
			INSERT INTO grants (holder, environment, registered, role)
			SELECT name, nullif($2::bigint, 0), nullif($3, ''), $4 FROM users WHERE name = $1`,
			user, scope.Environment, scope.Registered, role.String())
	}
	pg.Notify(&batch, topic.Users)
	switch err := pg.Send(ctx, db, "granting the role", &batch); {
	case pg.ErrorClass(err) == "23": // the user is locked, so only the environment can have gone
		return auth.NoRole, state.ErrEnvironmentGone
	case err != nil || len(former) == 0:
		return auth.NoRole, err
	}
	return auth.ParseRole(former[0])
}
