package state

import "context"

// OpenActions returns the actions that have not ended, oldest first, without their logs.
func (db *DB) OpenActions(ctx context.Context, env EnvironmentID, limit int) ([]Action, error) {
	return list(ctx, db, "listing running actions", scanAction, `
		SELECT `+actionColumns+`diff, NULL::jsonb FROM actions
		WHERE environment = $1 AND end_position IS NULL ORDER BY start_position LIMIT $2`, env, limit)
}
