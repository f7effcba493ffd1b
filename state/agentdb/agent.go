// Package agentdb stores the agents of each environment, and what they have discovered on their hosts.
package agentdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Agent is a name that joined an environment, is paused there, or that its resources use.
type Agent struct {
	Environment state.EnvironmentID
	Name        string
	Joined      bool // it was given a credential
	Seen        bool // it has connected at some time
	Connected   bool
	Draining    bool
	Paused      bool
	// These describe its primary process or, while it is disconnected, the last one.
	Hostname, Version string
	Revoked           bool   // it joined, and has no credential now
	CopyHost          string // see model.Presence
	Labels            model.Labels
	ForgetAfter       time.Duration // 0 for never
	// Since is when it last connected or, if it is away, when it was last seen. It is zero if that is not known.
	Since    time.Time
	PausedBy model.Stamp // zero unless it is paused
}

func scanAgent(row pgx.CollectableRow) (a Agent, err error) {
	err = row.Scan(&a.Environment, &a.Name, &a.Joined, &a.Seen, &a.Connected, &a.Draining, &a.Paused, &a.Hostname, &a.Version, &a.Revoked,
		&a.CopyHost, &a.Labels, &a.ForgetAfter, (*pg.OptionalTime)(&a.Since), &a.PausedBy.Actor, (*pg.OptionalTime)(&a.PausedBy.Time))
	return a, err
}

// AgentQuery asks for agents.
type AgentQuery struct {
	Environments []state.EnvironmentID
	Name         state.Pattern
	After        string // only those with a later name
	Limit        int    // 0 for all
}

// Agents lists agents by environment and name. None counts as connected while its
// environment has no live owner.
func Agents(ctx context.Context, db *state.DB, q AgentQuery) ([]Agent, error) {
	return pg.List(ctx, db, "listing agents", scanAgent, `
		SELECT environment, name, coalesce(a.enrolled, false), p.agent IS NOT NULL,
			coalesce(p.connected AND owned, false), coalesce(p.draining AND p.connected AND owned, false),
			coalesce(a.paused, false), coalesce(p.hostname, ''), coalesce(p.version, ''),
			coalesce(a.enrolled, false) AND NOT EXISTS (
				SELECT FROM credentials c WHERE c.environment = a.environment AND c.name = a.name COLLATE "default" AND c.kind = 'agent'),
			CASE WHEN owned THEN coalesce(p.copy_host, '') ELSE '' END,
			coalesce(a.labels, '{}'), coalesce(a.forget_after, '0'),
			CASE WHEN owned OR NOT p.connected THEN p.changed END, coalesce(a.paused_by, ''), a.paused_at
		FROM (
			SELECT environment, name FROM agents WHERE environment = ANY ($1) AND (enrolled OR paused)
			UNION SELECT environment, agent FROM resources WHERE environment = ANY ($1)
		) named
		LEFT JOIN agents a USING (environment, name)
		LEFT JOIN (SELECT *, agent AS name FROM presence) p USING (environment, name)
		LEFT JOIN (
			SELECT e.id AS environment, c.expires > now() AS owned FROM environments e JOIN controllers c ON c.id = e.owner
		) owners USING (environment)
		WHERE name > $2 AND ($3::text[] IS NULL OR name LIKE ANY ($3))
		ORDER BY environment, name LIMIT nullif($4::bigint, 0)`, q.Environments, pg.Clean(q.After), q.Name.Likes, q.Limit)
}

// AgentNames returns the names that have joined an environment, in order.
func AgentNames(ctx context.Context, db *state.DB, env state.EnvironmentID) ([]string, error) {
	return pg.List(ctx, db, "listing agents", pgx.RowTo[string],
		`SELECT name FROM agents WHERE environment = $1 AND enrolled ORDER BY name`, env)
}

// PauseAgent pauses or resumes an agent. A name that Agents would not list is errors.NotFound.
func PauseAgent(ctx context.Context, db *state.DB, env state.EnvironmentID, name string, paused bool, actor string) error {
	return pg.ExecOne(ctx, db, "changing the agent", noAgent(name), `
		WITH changed AS (
			INSERT INTO agents (environment, name, paused, paused_by, paused_at)
			SELECT $1, $2, $3, CASE WHEN $3 THEN $5 ELSE '' END, CASE WHEN $3 THEN now() END
			WHERE EXISTS (SELECT FROM agents WHERE environment = $1 AND name = $2 AND (enrolled OR paused))
				OR EXISTS (SELECT FROM resources WHERE environment = $1 AND agent = $2 AND agent <> '')
			ON CONFLICT (environment, name) DO UPDATE SET paused = excluded.paused, paused_by = excluded.paused_by, paused_at = excluded.paused_at
			RETURNING 1
		)
		SELECT pg_notify('reeve', $4) FROM changed`, env, pg.Clip(name), paused, topic.Controls(env), pg.Clip(actor))
}

func noAgent(name string) error {
	return errkind.Errorf(errors.NotFound, "there is no agent %q; `reeve agent list` shows them all", name)
}

// RevokeAgent deletes an agent's credentials, and the join tokens for exactly its name. The
// name stays in use, so that a join token for a glob cannot claim it. It is errors.NotFound
// if Agents would not list the name and no token is for it.
func RevokeAgent(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) error {
	var batch pgx.Batch
	pg.Need(&batch, noAgent(name), `
		SELECT WHERE EXISTS (SELECT FROM agents WHERE environment = $1 AND name = $2 AND (enrolled OR paused))
			OR EXISTS (SELECT FROM credentials WHERE environment = $1 AND name = $2)
			OR EXISTS (SELECT FROM resources WHERE environment = $1 AND agent = $2 AND agent <> '')`, env, pg.Clip(name))
	revoke(&batch, env, name)
	return pg.Send(ctx, db, "revoking the agent", &batch)
}

// revoke queues the deletion of an agent's credentials. It takes its locks in the same
// order as accessdb.Enrol. Its first two statements wait for the enrolments that are
// under way, so the third sees and deletes their credentials too.
func revoke(batch *pgx.Batch, env state.EnvironmentID, name string) {
	batch.Queue(`DELETE FROM credentials WHERE environment = $1 AND name = $2 AND kind = 'join'`, env, pg.Clip(name))
	batch.Queue(`UPDATE agents SET claimant = NULL WHERE environment = $1 AND name = $2`, env, pg.Clip(name))
	batch.Queue(`DELETE FROM credentials WHERE environment = $1 AND name = $2 AND kind = 'agent'`, env, pg.Clip(name))
	pg.Notify(batch, topic.Revocation(env, pg.Clip(name)))
}

// RemoveAgent revokes an agent and frees its name. Its pause and its discoveries go
// with it. Resources are the scheduler's, and are not touched.
func RemoveAgent(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) error {
	var batch pgx.Batch
	revoke(&batch, env, name)
	batch.Queue(`DELETE FROM agents WHERE environment = $1 AND name = $2`, env, pg.Clip(name))
	pg.Notify(&batch, topic.AgentRemovals(env), topic.Agents(env), topic.Controls(env))
	return pg.Send(ctx, db, "removing the agent", &batch)
}

// CountAgents counts, for each environment that has any, the agents that have joined
// and are not revoked. Unlike Agents it reads no resource. None counts as connected
// while its environment has no live owner.
func CountAgents(ctx context.Context, db *state.DB) (map[state.EnvironmentID]metrics.Agents, error) {
	return pg.Map[state.EnvironmentID, metrics.Agents](ctx, db, "counting agents", `
		SELECT environment, json_build_object('connected', count(*) FILTER (WHERE connected),
			'disconnected', count(*) FILTER (WHERE NOT connected), 'paused', count(*) FILTER (WHERE paused))
		FROM (
			SELECT a.environment, a.paused, coalesce(p.connected AND c.expires > now(), false) AS connected
			FROM agents a JOIN environments e ON e.id = a.environment
			LEFT JOIN controllers c ON c.id = e.owner
			LEFT JOIN presence p ON p.environment = a.environment AND p.agent = a.name
			WHERE EXISTS (
				SELECT FROM credentials k WHERE k.environment = a.environment AND k.name = a.name COLLATE "default" AND k.kind = 'agent')
		) joined GROUP BY environment`)
}

// WatchRemovals fires when an agent is removed from the environment.
func WatchRemovals(db *state.DB, env state.EnvironmentID) *state.Watcher {
	return db.Watch(topic.AgentRemovals(env))
}

// WatchRevocation fires when an agent is revoked.
func WatchRevocation(db *state.DB, env state.EnvironmentID, agent string) *state.Watcher {
	return db.Watch(topic.Revocation(env, pg.Clip(agent)))
}
