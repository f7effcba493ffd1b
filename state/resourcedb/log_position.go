package resourcedb

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// LogPosition returns the position up to which ended actions have been written to the environment's log file.
func LogPosition(ctx context.Context, db *state.DB, env state.EnvironmentID) (state.Position, error) {
	return pg.One(ctx, db, "reading the log file's position", nil, pgx.RowTo[state.Position],
		`SELECT position FROM log_marks WHERE environment = $1`, env)
}

// SetLogPosition raises the LogPosition, and never lowers it. It is
// state.ErrDeposed unless this process owns the environment.
func SetLogPosition(ctx context.Context, db *state.DB, env state.EnvironmentID, position state.Position) error {
	return pg.ExecOne(ctx, db, "saving the log file's position", state.ErrDeposed, `
		WITH fence AS (`+pg.StillOwned(`$1`, `$4`)+`), marked AS (
			INSERT INTO log_marks SELECT id, $2 FROM fence
			ON CONFLICT (environment) DO UPDATE SET position = greatest(log_marks.position, excluded.position)
		)
		SELECT pg_notify('reeve', $3) FROM fence`, env, position, topic.Log(env), pg.Process(db))
}

// AwaitLog returns once every action that has ended is in the environment's log file.
func AwaitLog(ctx context.Context, db *state.DB, env state.EnvironmentID) error {
	watcher := db.Watch(topic.Log(env))
	defer watcher.Kill()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-watcher.Changes():
		}
		behind, err := pg.One(ctx, db, "reading the log file's position", nil, pgx.RowTo[bool], `
			SELECT (SELECT coalesce(max(end_position), 0) FROM actions WHERE environment = $1 AND end_position IS NOT NULL)
				> coalesce((SELECT position FROM log_marks WHERE environment = $1), 0)`, env)
		if err != nil || !behind {
			return err
		}
	}
}
