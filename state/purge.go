package state

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

const retentionSetting = "log_retention"

// Retentions holds each spelling of log_retention that is in use, with what it means.
// The empty one is the default.
type Retentions map[string]time.Duration

// Retentions returns those of all environments.
func (db *DB) Retentions(ctx context.Context) (Retentions, error) {
	spellings, err := list(ctx, db, "reading the retentions", pgx.RowTo[string],
		`SELECT DISTINCT coalesce(settings->>$1, '') FROM environments`, retentionSetting)
	if err != nil {
		return nil, err
	}
	retentions := Retentions{}
	for _, spelling := range spellings {
		given := map[string]string{}
		if spelling != "" {
			given[retentionSetting] = spelling
		}
		settings, err := model.ParseSettings(given)
		if err != nil {
			return nil, errors.Annotate(err, "reading the retentions")
		}
		retentions[spelling] = settings.LogRetention
	}
	return retentions, nil
}

// PurgeActions deletes up to limit actions that ended longer ago than their environment's
// retention, and returns how many. It passes over an environment whose setting has changed
// since the retentions were read, and waits for no commit.
func (db *DB) PurgeActions(ctx context.Context, retentions Retentions, now time.Time, limit int) (int64, error) {
	spellings := slices.Collect(maps.Keys(retentions))
	cutoffs := column(spellings, func(spelling string) time.Time { return now.Add(-retentions[spelling]) })
	return db.exec(ctx, "purging actions", `
		DELETE FROM actions WHERE ctid = ANY (ARRAY(
			SELECT old.ctid FROM unnest($2::text[], $3::timestamptz[]) r (spelling, cutoff)
			JOIN environments e ON coalesce(e.settings->>$1, '') = spelling, LATERAL (
				SELECT ctid FROM actions WHERE environment = e.id AND ended < cutoff ORDER BY ended LIMIT $4 FOR UPDATE SKIP LOCKED
			) old LIMIT $4))`, retentionSetting, spellings, cutoffs, limit)
}

// expiredTokenGrace is how long whoever brings an expired token is still told so.
const expiredTokenGrace = 24 * time.Hour

// PurgeJoinTokens deletes up to limit join tokens that expired over a day ago, and returns how many.
func (db *DB) PurgeJoinTokens(ctx context.Context, now time.Time, limit int) (int64, error) {
	return db.exec(ctx, "purging join tokens", `
		DELETE FROM credentials WHERE hash = ANY (ARRAY(
			SELECT hash FROM credentials WHERE kind = $1 AND expires < $2 LIMIT $3 FOR UPDATE SKIP LOCKED))`,
		auth.KindJoin, now.Add(-expiredTokenGrace), limit)
}

// PurgeUploads drops up to limit uploads that no release came to use, frees the content
// that nothing else uses, and returns how many it dropped.
func (db *DB) PurgeUploads(ctx context.Context, now time.Time, limit int) (int64, error) {
	// Looking first spares releases the lock, nearly always.
	due, err := one(ctx, db, "purging uploads", nil, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM holdings WHERE expires < $1)`, now)
	if err != nil || !due {
		return 0, err
	}
	var dropped []int64
	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, contentLock)
	collect(&batch, &dropped, pgx.RowTo[int64], `
		WITH dropped AS (
			DELETE FROM holdings WHERE (content, environment) IN (
				SELECT content, environment FROM holdings WHERE expires < $1 LIMIT $2 FOR UPDATE SKIP LOCKED)
			RETURNING content, environment
		), freed AS (
			DELETE FROM contents WHERE hash = ANY (ARRAY(SELECT content FROM dropped)) AND NOT EXISTS (
				SELECT FROM holdings h WHERE h.content = hash AND (h.content, h.environment) NOT IN (TABLE dropped))
				AND NOT EXISTS (SELECT FROM pins WHERE content = hash)
		)
		SELECT count(*) FROM dropped`, now, limit)
	if err := db.send(ctx, "purging uploads", &batch); err != nil {
		return 0, err
	}
	return dropped[0], nil
}
