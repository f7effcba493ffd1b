package state

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/freeze"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// maxFreezes bounds those of one environment that have not ended, since every change reads them all.
const maxFreezes = 100

// freezesOf selects the freezes of the environment $1 that have not ended, as the JSON of a []freeze.Freeze.
const freezesOf = `(SELECT json_agg(f ORDER BY f.id) FROM freezes f WHERE f.environment = $1 AND coalesce(f.ends > now(), true))`

// Freezes returns an environment's freezes that have not ended, oldest first. It also returns the
// database's time, by which they are judged.
func (db *DB) Freezes(ctx context.Context, env EnvironmentID) (freezes []freeze.Freeze, now time.Time, err error) {
	scan := func(row pgx.CollectableRow) (struct{}, error) { return struct{}{}, row.Scan(&freezes, &now) }
	_, err = pg.One(ctx, db, "reading the freezes", nil, scan, `SELECT `+freezesOf+`, now()`, env)
	return freezes, now, err
}

// AddFreeze stores a freeze that has been checked, and returns its id. No change is committed in
// its time once this has returned. It also drops the freezes that have ended.
func (db *DB) AddFreeze(ctx context.Context, env EnvironmentID, f freeze.Freeze) (id int64, err error) {
	var ends *time.Time
	if !f.Ends.IsZero() {
		ends = &f.Ends
	}
	var batch pgx.Batch
	QueueLock(&batch, env)
	batch.Queue(`DELETE FROM freezes WHERE environment = $1 AND ends <= now()`, env)
	pg.First(&batch, &id, errkind.Errorf(errors.QuotaLimitExceeded, "an environment has at most %d freezes; an admin can lift some", maxFreezes), pgx.RowTo[int64], `
		INSERT INTO freezes (environment, author, reason, starts, ends, schedule, zone, length)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8 WHERE (SELECT count(*) FROM freezes WHERE environment = $1) < $9 RETURNING id`,
		env, pg.Clean(f.Author), pg.Clean(f.Reason), f.Starts, ends, f.Schedule, f.Zone, int64(f.Length), maxFreezes)
	pg.Notify(&batch, topic.Freezes(env))
	err = pg.Send(ctx, db, "saving the freeze", &batch)
	return id, err
}

func errNoFreeze(id int64) error {
	return errkind.Errorf(errors.NotFound, "there is no freeze %d; `reeve freeze list` shows them", id)
}

// RemoveFreeze lifts a freeze for good.
func (db *DB) RemoveFreeze(ctx context.Context, env EnvironmentID, id int64) error {
	var batch pgx.Batch
	pg.Need(&batch, errNoFreeze(id), `DELETE FROM freezes WHERE environment = $1 AND id = $2`, env, id)
	pg.Notify(&batch, topic.Freezes(env))
	return pg.Send(ctx, db, "lifting the freeze", &batch)
}

// SkipFreezeWindow lifts a freeze with a schedule for the window that is open now, or else for the next one.
func (db *DB) SkipFreezeWindow(ctx context.Context, env EnvironmentID, id int64) error {
	freezes, now, err := db.Freezes(ctx, env)
	i := slices.IndexFunc(freezes, func(f freeze.Freeze) bool { return f.ID == id })
	switch {
	case err != nil:
		return err
	case i < 0:
		return errNoFreeze(id)
	case freezes[i].Schedule == "":
		return errkind.Invalidf("freeze %d has no schedule, so it can only be lifted as a whole", id)
	}
	window, err := freezes[i].Window(now)
	if err != nil {
		return err
	}
	var batch pgx.Batch
	pg.Need(&batch, errNoFreeze(id), `UPDATE freezes SET starts = greatest(starts, $3) WHERE environment = $1 AND id = $2`, env, id, window.Until)
	pg.Notify(&batch, topic.Freezes(env))
	return pg.Send(ctx, db, "lifting the freeze", &batch)
}
