package state

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

const comparing = "comparing the environment with what was seen of it"

// seenMark is the mark of one of an environment's commits, which an agent or another controller has seen.
type seenMark struct {
	env  EnvironmentID
	mark model.Mark
}

// hasLost is the condition that the environment e has lost the commit of a mark.
func hasLost(uuid, term, revision string) string {
	return `e.uuid::text = ` + uuid + ` AND (e.revision < ` + revision + ` OR ` + term + ` IS DISTINCT FROM (
		SELECT t.id FROM terms t WHERE t.environment = e.id AND t.since < ` + revision + ` ORDER BY t.since DESC LIMIT 1))`
}

// HaltIfBehind halts an environment if the database has lost the commit that a mark stands for, and
// reports whether it has. That happens when the database is restored, or a lagging standby is
// promoted. witness names who saw the commit. The scheduler is deposed, so that it starts nothing
// before it has read the halt. A mark of another environment is ignored.
func (db *DB) HaltIfBehind(ctx context.Context, env EnvironmentID, mark model.Mark, witness string) (bool, error) {
	if mark == (model.Mark{}) {
		return false, nil
	}
	if _, lost, err := db.lostMarks.Get(ctx, seenMark{env, mark}, db.readLost); err != nil || !lost {
		return false, err
	}
	reason := fmt.Sprintf("%s has seen revision %d, which the database has lost: it went back in time, "+
		"and may not know of objects that were made or destroyed since", witness, mark.Revision)
	return pg.OneByKey(ctx, db, comparing, nil, pgx.RowTo[bool], `
		WITH halted AS (
			UPDATE environments e SET halted = true, halt_reason = $5, epoch = epoch + (NOT halted)::int
			WHERE id = $1 AND `+hasLost("$2", "$3", "$4")+`
			RETURNING halted
		)
		SELECT halted FROM halted, pg_notify('reeve', $6) controls, pg_notify('reeve', $7) settings`,
		env, pg.Clean(mark.Environment), pg.Clean(mark.Term), mark.Revision, pg.Clean(reason), topic.Controls(env), topic.Settings)
}

// readLost returns those of the marks whose commits the database has lost.
func (db *DB) readLost(ctx context.Context, seen []seenMark) (map[seenMark]struct{}, error) {
	scan := func(row pgx.CollectableRow) (seenMark, struct{}, error) {
		place := 1
		err := row.Scan(&place)
		return seen[place-1], struct{}{}, err
	}
	return pg.MapByKey(ctx, db, comparing, scan, `
		SELECT place FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[]) WITH ORDINALITY m (env, uuid, term, revision, place)
		WHERE (SELECT `+hasLost("m.uuid", "m.term", "m.revision")+` FROM environments e WHERE e.id = m.env)`,
		pg.Column(seen, func(s seenMark) EnvironmentID { return s.env }),
		pg.Column(seen, func(s seenMark) string { return pg.Clean(s.mark.Environment) }),
		pg.Column(seen, func(s seenMark) string { return pg.Clean(s.mark.Term) }),
		pg.Column(seen, func(s seenMark) int64 { return s.mark.Revision }))
}
