package resourcedb

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

const retentionSetting = "log_retention"

// Retentions maps each value of log_retention that some environment has, as it was
// written, to its duration. The empty text stands for the default.
type Retentions map[string]time.Duration

// GetRetentions returns those of all environments.
func GetRetentions(ctx context.Context, db *state.DB) (Retentions, error) {
	all, err := pg.List(ctx, db, "reading the retentions", pgx.RowTo[map[string]string],
		`SELECT DISTINCT jsonb_strip_nulls(jsonb_build_object($1::text, settings->$1::text)) FROM environments`, retentionSetting)
	if err != nil {
		return nil, err
	}
	retentions := Retentions{}
	for _, given := range all {
		settings, err := model.ParseSettings(given)
		if err != nil {
			return nil, errors.Annotate(err, "reading the retentions")
		}
		retentions[given[retentionSetting]] = settings.LogRetention
	}
	return retentions, nil
}

// PurgeActions deletes up to limit actions that ended longer ago than their environment's
// retention, and returns how many. It passes over an environment whose setting has changed
// since the retentions were read, and waits for no commit.
func PurgeActions(ctx context.Context, db *state.DB, retentions Retentions, now time.Time, limit int) (int64, error) {
	spellings := slices.Collect(maps.Keys(retentions))
	cutoffs := pg.Column(spellings, func(spelling string) time.Time { return now.Add(-retentions[spelling]) })
	return pg.Exec(ctx, db, "purging actions", `
		DELETE FROM actions WHERE ctid = ANY (ARRAY(
			SELECT old.ctid FROM unnest($2::text[], $3::timestamptz[]) r (spelling, cutoff)
			JOIN environments e ON coalesce(e.settings->>$1, '') = spelling, LATERAL (
				SELECT ctid FROM actions WHERE environment = e.id AND ended < cutoff ORDER BY ended LIMIT $4 FOR UPDATE SKIP LOCKED
			) old LIMIT $4))`, retentionSetting, spellings, cutoffs, limit)
}
