package pg

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state/internal/topic"
)

// Exec runs one statement, and returns how many rows it touched.
func Exec(ctx context.Context, db DB, doing, sql string, args ...any) (rows int64, err error) {
	err = Call(ctx, db, doing, func(ctx context.Context) error {
		tag, err := db.conn().pool.Exec(ctx, sql, args...)
		rows = tag.RowsAffected()
		return err
	})
	return rows, err
}

// Send runs a batch as one transaction, in one round trip.
func Send(ctx context.Context, db DB, doing string, batch *pgx.Batch) error {
	return Call(ctx, db, doing, func(ctx context.Context) error { return db.conn().pool.SendBatch(ctx, batch).Close() })
}

// BulkSend is send for work that grows with an environment.
func BulkSend(ctx context.Context, db DB, doing string, batch *pgx.Batch) error {
	return BulkCall(ctx, db, doing, func(ctx context.Context) error { return db.conn().pool.SendBatch(ctx, batch).Close() })
}

// Transact runs a few exchanges as one transaction. A refusal by work is returned as it
// is, since it is a whole sentence for its reader.
func Transact(ctx context.Context, db DB, limit time.Duration, doing string, work func(context.Context, pgx.Tx) error) error {
	var refusal error
	err := CallFor(ctx, db, limit, doing, func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, db.conn().pool, func(tx pgx.Tx) error {
			refusal = work(ctx, tx)
			return refusal
		})
	})
	for _, kind := range []errors.ConstError{errors.NotValid, errors.NotFound, errors.AlreadyExists, errors.Forbidden, errkind.InUse} {
		if errors.Is(refusal, kind) {
			return refusal
		}
	}
	return err
}

// BulkTransact is transact for work that may take a while over sealing between two
// exchanges. No scheduler may have to wait for its locks.
func BulkTransact(ctx context.Context, db DB, doing string, work func(context.Context, pgx.Tx) error) error {
	return Transact(ctx, db, bulkFactor*db.conn().timeout, doing, func(ctx context.Context, tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '30s'`); err != nil {
			return err
		}
		return work(ctx, tx)
	})
}

// List runs one query, and scans each of its rows.
func List[T any](ctx context.Context, db DB, doing string, scan pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	err = Call(ctx, db, doing, func(ctx context.Context) error {
		rows, _ := db.conn().pool.Query(ctx, sql, args...) // rows carries the error
		all, err = pgx.CollectRows(rows, scan)
		return err
	})
	return all, err
}

// One is list for a query that returns one row, or else the given error.
func One[T any](ctx context.Context, db DB, doing string, absent error, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
	all, err := List(ctx, db, doing, scan, sql, args...)
	if err != nil || len(all) == 0 {
		var zero T
		return zero, cmp.Or(err, absent)
	}
	return all[0], nil
}

// Collect queues a query whose rows are scanned into all.
func Collect[T any](batch *pgx.Batch, all *[]T, scan pgx.RowToFunc[T], sql string, args ...any) {
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		*all, err = pgx.AppendRows(*all, rows, scan)
		return err
	})
}

// KeepPlan lets the rest of a transaction use the plan that its connection made the first
// time, since planning takes longer than a small statement. It is for one that only
// inserts, upserts and finds rows by their keys: no table's growth can spoil that plan.
const KeepPlan = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true)`

// OneByKey is one for a frequent statement that suits keepPlan.
func OneByKey[T any](ctx context.Context, db DB, doing string, absent error, scan pgx.RowToFunc[T], sql string, args ...any) (found T, _ error) {
	var all []T
	var batch pgx.Batch
	batch.Queue(KeepPlan)
	Collect(&batch, &all, scan, sql, args...)
	if err := Send(ctx, db, doing, &batch); err != nil || len(all) == 0 {
		return found, cmp.Or(err, absent)
	}
	return all[0], nil
}

// Notify queues the wake-up of each topic's watchers, for when the batch commits.
func Notify(batch *pgx.Batch, topics ...topic.Topic) {
	batch.Queue(`SELECT pg_notify('reeve', topic) FROM unnest($1::text[]) topic`, topics)
}

// MapByKey is oneByKey for a statement that returns a row for each of several keys.
func MapByKey[K comparable, V any](ctx context.Context, db DB, doing string, scan func(pgx.CollectableRow) (K, V, error), sql string, args ...any) (map[K]V, error) {
	found := map[K]V{}
	var batch pgx.Batch
	batch.Queue(KeepPlan)
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			key, value, err := scan(rows)
			if err != nil {
				return err
			}
			found[key] = value
		}
		return rows.Err()
	})
	if err := Send(ctx, db, doing, &batch); err != nil {
		return nil, err
	}
	return found, nil
}

// Direction returns the operator that selects the rows after a place, and the word for ORDER BY.
func Direction(descending bool) (beyond, order string) {
	if descending {
		return " < ", " DESC"
	}
	return " > ", " ASC"
}

// ListByIndex is list for a page that an index gives in order. Until a table that has just
// grown is analysed, the planner would rather sort all of it for every page.
func ListByIndex[T any](ctx context.Context, db DB, doing string, scan pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	var batch pgx.Batch
	batch.Queue(`SELECT set_config('enable_sort', 'off', true)`)
	Collect(&batch, &all, scan, sql, args...)
	err = Send(ctx, db, doing, &batch)
	return all, err
}
