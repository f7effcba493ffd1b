package resourcedb

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// DestroyedOn returns those of some resources whose object on an agent is known to be destroyed.
// It asks the versions, which are kept for good. It leaves out a resource that was only
// forgotten, one that it has never heard of, and one that the agent may be making again.
func DestroyedOn(ctx context.Context, db *state.DB, env state.EnvironmentID, agent string, ids []model.ResourceID) ([]model.ResourceID, error) {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id model.ResourceID) bool {
		parsed, err := uuid.Parse(string(id))
		return err != nil || parsed.String() != string(id)
	})
	if len(ids) == 0 {
		return nil, nil
	}
	// The version after the last one there says how it left. No action has a part in a forget. If it
	// moved to another agent, the old object is destroyed by the time that the resource is deployed.
	return pg.List(ctx, db, "looking for destroyed resources", pgx.RowTo[model.ResourceID], `
		SELECT asked.id::text FROM unnest($3::text[]::uuid[]) asked (id),
		LATERAL (
			SELECT max(revision) AS revision FROM versions
			WHERE environment = $1 AND resource = asked.id AND agent = $2 AND sealed IS NOT NULL
		) there,
		LATERAL (
			SELECT action, sealed IS NULL AS gone FROM versions
			WHERE environment = $1 AND resource = asked.id AND revision > there.revision ORDER BY revision LIMIT 1
		) after
		WHERE after.action <> ''
			AND (after.gone OR NOT EXISTS (SELECT FROM resources r WHERE r.environment = $1 AND r.id = asked.id AND r.status <> 'deployed'))
			AND NOT EXISTS (
				SELECT FROM actions a WHERE a.environment = $1 AND a.end_position IS NULL AND a.resource = asked.id AND a.agent = $2)`,
		env, pg.Clean(agent), ids)
}
