package state

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
)

// HaltIfBehind halts an environment that has lost the commit of a mark, and reports
// whether it has. The witness is who has seen it. The scheduler is deposed, so that it
// starts nothing before it has read the halt. Another environment's mark proves nothing.
func (db *DB) HaltIfBehind(ctx context.Context, env EnvironmentID, mark model.Mark, witness string) (bool, error) {
	if mark == (model.Mark{}) {
		return false, nil
	}
	reason := fmt.Sprintf("%s has seen revision %d, which the database has lost: it went back in time, "+
		"and may not know of objects that were made or destroyed since", witness, mark.Revision)
	return oneByKey(ctx, db, "comparing the environment with what was seen of it", nil, pgx.RowTo[bool], `
		WITH halted AS (
			UPDATE environments e SET halted = true, halt_reason = $5, epoch = epoch + (NOT halted)::int
			WHERE id = $1 AND uuid::text = $2 AND (
				revision < $4 OR $3 IS DISTINCT FROM (
					SELECT id FROM terms WHERE environment = $1 AND since < $4 ORDER BY since DESC LIMIT 1))
			RETURNING halted
		)
		SELECT halted FROM halted, pg_notify('reeve', $6) controls, pg_notify('reeve', $7) settings`,
		env, clean(mark.Environment), clean(mark.Term), mark.Revision, clean(reason), env.controlsTopic(), settingsTopic)
}
