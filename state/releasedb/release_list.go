package releasedb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// ReleaseSummary is the part of a release that is stored unsealed, for lists.
type ReleaseSummary struct {
	Number          int
	Created         time.Time
	Author, Message string
	Status          model.ReleaseStatus
	Reason          string
}

const releaseSummaryColumns = `number, created, author, message, status, reason`

// ReleaseQuery asks for one page of releases, by number.
type ReleaseQuery struct {
	Status    model.ReleaseStatus
	Author    string
	Ascending bool
	After     int // the last number of the page before, or 0
	Limit     int
}

// Releases lists releases, by default newest first.
func Releases(ctx context.Context, db *state.DB, env state.EnvironmentID, q ReleaseQuery) ([]ReleaseSummary, error) {
	beyond, order := pg.Direction(!q.Ascending)
	return pg.List(ctx, db, "listing releases", pgx.RowToStructByPos[ReleaseSummary], `
		SELECT `+releaseSummaryColumns+` FROM releases
		WHERE environment = $1 AND $2 IN ('', status) AND $3 IN ('', author) AND ($4::bigint = 0 OR number`+beyond+`$4)
		ORDER BY number`+order+` LIMIT $5`, env, pg.Clean(q.Status), pg.Clean(q.Author), q.After, q.Limit)
}

// GetReleaseSummary returns one release's summary, or errors.NotFound.
func GetReleaseSummary(ctx context.Context, db *state.DB, env state.EnvironmentID, number int) (ReleaseSummary, error) {
	return pg.One(ctx, db, "reading the release", errNoRelease(number), pgx.RowToStructByPos[ReleaseSummary],
		`SELECT `+releaseSummaryColumns+` FROM releases WHERE environment = $1 AND number = $2`, env, number)
}
