package state

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func (env EnvironmentID) logTopic() topic { return env.topic("log") }

// LogMark returns the position up to which ended actions are in the environment's log file.
func (db *DB) LogMark(ctx context.Context, env EnvironmentID) (Position, error) {
	return one(ctx, db, "reading the log file's position", nil, pgx.RowTo[Position],
		`SELECT position FROM log_marks WHERE environment = $1`, env)
}

// SetLogMark moves the LogMark on, and never back. It is ErrDeposed unless this process owns the environment.
func (db *DB) SetLogMark(ctx context.Context, env EnvironmentID, mark Position) error {
	marked, err := db.exec(ctx, "saving the log file's position", `
		WITH fence AS (`+stillOwned(`$1`, `$4`)+`), marked AS (
			INSERT INTO log_marks SELECT id, $2 FROM fence
			ON CONFLICT (environment) DO UPDATE SET position = greatest(log_marks.position, excluded.position)
		)
		SELECT pg_notify('reeve', $3) FROM fence`, env, mark, env.logTopic(), db.member.process)
	if err == nil && marked == 0 {
		return ErrDeposed
	}
	return err
}

// AwaitLog returns once every action that has ended is in the environment's log file.
func (db *DB) AwaitLog(ctx context.Context, env EnvironmentID) error {
	watcher := db.watchers.watch(env.logTopic())
	defer watcher.Kill()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-watcher.Changes():
		}
		behind, err := one(ctx, db, "reading the log file's position", nil, pgx.RowTo[bool], `
			SELECT (SELECT coalesce(max(end_position), 0) FROM actions WHERE environment = $1 AND end_position IS NOT NULL)
				> coalesce((SELECT position FROM log_marks WHERE environment = $1), 0)`, env)
		if err != nil || !behind {
			return err
		}
	}
}
