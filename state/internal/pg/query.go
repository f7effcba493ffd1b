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

// BulkSend is Send with a longer deadline, for work that grows with an environment.
func BulkSend(ctx context.Context, db DB, doing string, batch *pgx.Batch) error {
	return BulkCall(ctx, db, doing, func(ctx context.Context) error { return db.conn().pool.SendBatch(ctx, batch).Close() })
}

// Transact runs work as one transaction. If work refuses a user's request,
// as with errors.NotFound, its error is returned without added context,
// since it is already a whole sentence for that user.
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

// BulkTransact is Transact for work that may pause between two statements, as when it
// seals many rows. Such work must take no lock that a scheduler needs.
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

// Each runs one query, and calls scan for each of its rows.
func Each(ctx context.Context, db DB, doing string, scan func(pgx.CollectableRow) error, sql string, args ...any) error {
	_, err := List(ctx, db, doing, func(row pgx.CollectableRow) (struct{}, error) { return struct{}{}, scan(row) }, sql, args...)
	return err
}

// One is List for a query that returns at most one row. If there is
// none, it returns the error absent, which may be nil.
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

// KeepPlan is a statement that lets the rest of its transaction reuse cached query plans, since
// planning takes longer than running a small statement. It suits only statements that insert,
// upsert and find rows by key, whose plans stay good however a table grows.
const KeepPlan = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true)`

// OneByKey is One for a frequent statement that suits KeepPlan.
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

// MapByKey is OneByKey for a statement that returns a row for each of several keys.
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

// ListByIndex is List for a page whose order an index provides. It forbids sorting, because until a
// table that has just grown is analysed, the planner would sort all of it for every page.
func ListByIndex[T any](ctx context.Context, db DB, doing string, scan pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	var batch pgx.Batch
	batch.Queue(`SELECT set_config('enable_sort', 'off', true)`)
	Collect(&batch, &all, scan, sql, args...)
	err = Send(ctx, db, doing, &batch)
	return all, err
}
