package agentdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// List returns the agents that have joined an environment and were not removed, with their labels.
func List(ctx context.Context, db *state.DB, env state.EnvironmentID) (model.AgentList, error) {
	return pg.Map[string, model.Labels](ctx, db, "listing agents", `SELECT name, labels FROM agents WHERE environment = $1 AND enrolled`, env)
}

// WatchList fires when what List returns has changed.
func WatchList(db *state.DB, env state.EnvironmentID) *state.Watcher {
	return db.Watch(topic.Agents(env))
}

// Relabel sets some of an agent's labels, and removes others. A name that has not joined is errors.NotFound.
func Relabel(ctx context.Context, db *state.DB, env state.EnvironmentID, name string, set model.Labels, remove []string) error {
	absent := errkind.Errorf(errors.NotFound, "no agent %q has joined; `reeve agent token NAME --label K=V` labels one as it joins", name)
	return pg.ExecOne(ctx, db, "labelling the agent", absent, `
		WITH changed AS (
			UPDATE agents SET labels = labels - coalesce($4::text[], '{}') || coalesce($3::jsonb, '{}')
			WHERE environment = $1 AND name = $2 AND enrolled RETURNING 1
		)
		SELECT pg_notify('reeve', $5) FROM changed`, env, pg.Clip(name), set, remove, topic.Agents(env))
}

// Expiry says how long it will be, at the least, until an agent has been away for its ForgetAfter.
type Expiry struct {
	Agent       string
	ForgetAfter time.Duration
	Left        time.Duration
}

// NextExpiry returns the earliest. It is errors.NotFound if there is none, if the environment is halted, and if the
// given controller does not own it. A paused agent never expires.
func NextExpiry(ctx context.Context, db *state.DB, env state.EnvironmentID, owner string) (Expiry, error) {
	return pg.One(ctx, db, "looking for agents that stay away", errors.NotFound, pgx.RowToStructByPos[Expiry], `
		SELECT a.name, a.forget_after, a.forget_after - CASE WHEN p.connected THEN '0' ELSE now() - greatest(a.joined, p.changed) END
		FROM agents a JOIN environments e ON e.id = a.environment
		LEFT JOIN presence p ON p.environment = a.environment AND p.agent = a.name
		WHERE a.environment = $1 AND a.forget_after IS NOT NULL AND NOT a.paused AND NOT e.halted AND e.owner = $2
		ORDER BY 3 LIMIT 1`, env, owner)
}
