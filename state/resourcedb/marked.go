package resourcedb

import (
	"context"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// This file finds the resources of which their status does not say enough: those that are paused, and those that
// are only being tried or read again. The conditions must match that of a partial index.

// MarkCounts counts those of one environment.
type MarkCounts struct {
	Paused int
	Was    map[model.Status]int // of the resources that are deploying
}

// CountMarked leaves out the environments that have none.
func CountMarked(ctx context.Context, db *state.DB, environments []state.EnvironmentID) (map[state.EnvironmentID]MarkCounts, error) {
	return pg.Map[state.EnvironmentID, MarkCounts](ctx, db, "counting resources", `
		SELECT environment, json_build_object('paused', sum(paused), 'was', json_object_agg(was, again) FILTER (WHERE was <> ''))
		FROM (
			SELECT environment, was, count(*) FILTER (WHERE paused) AS paused, count(*) FILTER (WHERE status = 'deploying') AS again
			FROM resources WHERE environment = ANY ($1) AND (paused OR was <> '') GROUP BY environment, was
		) marked GROUP BY environment`, environments)
}

// ResourcesByStanding is ResourcesByStatus for all resources, by their Standing.
func ResourcesByStanding(ctx context.Context, db *state.DB, env state.EnvironmentID, address state.Pattern, statuses []model.Status, limit int) ([]Summary, error) {
	const standing = `CASE WHEN status = 'deploying' AND was <> '' THEN was ELSE status END`
	return pg.List(ctx, db, "listing resources", scanSummary, `
		SELECT `+summaryColumns+` FROM resources WHERE environment = $1 AND `+addressMatches+` AND `+standing+` = ANY ($4::text[])
		ORDER BY array_position($4, `+standing+`), sort_key LIMIT $5`, addressArgs(address, env, pg.Column(statuses, pg.Clean), limit)...)
}
