package state

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/model"
)

// Meter returns what has been counted of the commits that were made through db.
func (db *DB) Meter() *metrics.Meter { return db.meter }

// Connections describes the pool as it is now.
func (db *DB) Connections() metrics.Connections {
	stat := db.pool.Stat()
	return metrics.Connections{
		Used: int(stat.AcquiredConns()), Most: int(stat.MaxConns()), WaitedSeconds: stat.EmptyAcquireWaitTime().Seconds(),
	}
}

// CountAgents counts, for each environment that has any, the agents that have joined
// and are not revoked. Unlike Agents it reads no resource. None counts as connected
// while its environment has no live owner.
func (db *DB) CountAgents(ctx context.Context) (map[EnvironmentID]metrics.Agents, error) {
	counts := map[EnvironmentID]metrics.Agents{}
	scan := func(row pgx.CollectableRow) (struct{}, error) {
		var env EnvironmentID
		var agents metrics.Agents
		err := row.Scan(&env, &agents.Connected, &agents.Disconnected, &agents.Paused)
		counts[env] = agents
		return struct{}{}, err
	}
	_, err := list(ctx, db, "counting agents", scan, `
		SELECT environment, count(*) FILTER (WHERE connected), count(*) FILTER (WHERE NOT connected), count(*) FILTER (WHERE paused)
		FROM (
			SELECT a.environment, a.paused, coalesce(p.connected AND c.expires > now(), false) AS connected
			FROM agents a JOIN environments e ON e.id = a.environment
			LEFT JOIN controllers c ON c.id = e.owner
			LEFT JOIN presence p ON p.environment = a.environment AND p.agent = a.name
			WHERE EXISTS (
				SELECT FROM credentials k WHERE k.environment = a.environment AND k.name = a.name COLLATE "default" AND k.kind = 'agent')
		) joined GROUP BY environment`)
	return counts, err
}

// CountRelations counts by status the relations of each environment that has any.
func (db *DB) CountRelations(ctx context.Context) (map[EnvironmentID]map[model.RelationStatus]int, error) {
	counts := map[EnvironmentID]map[model.RelationStatus]int{}
	scan := func(row pgx.CollectableRow) (struct{}, error) {
		var env EnvironmentID
		var byStatus map[model.RelationStatus]int
		err := row.Scan(&env, &byStatus)
		counts[env] = byStatus
		return struct{}{}, err
	}
	_, err := list(ctx, db, "counting relations", scan, `
		SELECT environment, jsonb_object_agg(status, n)
		FROM (SELECT environment, status, count(*) AS n FROM relations GROUP BY environment, status) counted GROUP BY environment`)
	return counts, err
}
