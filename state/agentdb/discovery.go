package agentdb

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

const discoveriesPerStatement = 1000

// Discovery is what an agent found on its host, as it last reported it.
type Discovery struct {
	Agent, ID, Type, ImportID string
	Arguments                 string // a JSON object
	Seen                      time.Time
}

// SaveDiscoveries saves what an agent found, by id, with the present time. If
// the answer is complete, whatever else was saved for the agent is dropped.
// Nothing is saved for an agent that has been removed.
func SaveDiscoveries(ctx context.Context, db *state.DB, env state.EnvironmentID, agent string, found []Discovery, complete bool) error {
	id := func(d *Discovery) string { return pg.Clip(d.ID) }
	rows := pg.LastOfEach(found, id)
	var batch pgx.Batch
	// The lock keeps two answers of one agent from mixing.
	batch.Queue(`SELECT FROM agents WHERE environment = $1 AND name = $2 FOR NO KEY UPDATE`, env, agent)
	for part := range slices.Chunk(rows, discoveriesPerStatement) {
		batch.Queue(`
			INSERT INTO discoveries (environment, agent, id, type, import_id, arguments, seen)
			SELECT environment, name, d.id, d.type, d.import_id, d.arguments::json, now()
			FROM agents, unnest($3::text[], $4::text[], $5::text[], $6::text[]) d (id, type, import_id, arguments)
			WHERE environment = $1 AND name = $2
			ON CONFLICT (environment, agent, id) DO UPDATE SET
				type = excluded.type, import_id = excluded.import_id, arguments = excluded.arguments, seen = excluded.seen`,
			env, agent, pg.Column(part, id),
			pg.Column(part, func(d *Discovery) string { return pg.Clean(d.Type) }),
			pg.Column(part, func(d *Discovery) string { return pg.Clean(d.ImportID) }),
			pg.Column(part, func(d *Discovery) string { return d.Arguments }))
	}
	if complete {
		batch.Queue(`DELETE FROM discoveries WHERE environment = $1 AND agent = $2 AND seen <> now()`, env, agent)
	}
	return pg.Send(ctx, db, "saving what the agent found", &batch)
}

// DiscoveryQuery asks for one page of discoveries.
type DiscoveryQuery struct {
	Agent, ID           state.Pattern
	Type                string
	AfterAgent, AfterID string // of the last one of the page before
	Limit               int
}

// Discoveries lists discoveries by agent and id.
func Discoveries(ctx context.Context, db *state.DB, env state.EnvironmentID, q DiscoveryQuery) ([]Discovery, error) {
	return pg.List(ctx, db, "listing discoveries", pgx.RowToStructByPos[Discovery], `
		SELECT agent, id, type, import_id, arguments::text, seen FROM discoveries
		WHERE environment = $1 AND ($2::text[] IS NULL OR agent LIKE ANY ($2)) AND ($3::text[] IS NULL OR id LIKE ANY ($3))
			AND $4 IN ('', type) AND (agent, id) > ($5, $6)
		ORDER BY agent, id LIMIT $7`, env, q.Agent.Likes, q.ID.Likes, pg.Clean(q.Type), pg.Clean(q.AfterAgent), pg.Clean(q.AfterID), q.Limit)
}
