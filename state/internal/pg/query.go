package pg

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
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

// SendOrUndo is Send for a batch that must be rolled back if a callback of one of its queries fails.
func SendOrUndo(ctx context.Context, db DB, doing string, batch *pgx.Batch) error {
	return Transact(ctx, db, db.conn().timeout, doing, func(ctx context.Context, tx pgx.Tx) error { return tx.SendBatch(ctx, batch).Close() })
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

// Map runs a query of two columns, and returns the second by the first.
func Map[K comparable, V any](ctx context.Context, db DB, doing, sql string, args ...any) (map[K]V, error) {
	type entry struct {
		Key   K
		Value V
	}
	entries, err := List(ctx, db, doing, pgx.RowToStructByPos[entry], sql, args...)
	all := make(map[K]V, len(entries))
	for _, e := range entries {
		all[e.Key] = e.Value
	}
	return all, err
}

// One is List for a query that returns at most one row. If there is
// none, it returns the error absent, which may be nil.
func One[T any](ctx context.Context, db DB, doing string, absent error, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
	all, err := List(ctx, db, doing, scan, sql, args...)
	return firstOf(all, err, absent)
}

func firstOf[T any](all []T, err, absent error) (none T, _ error) {
	if err != nil || len(all) == 0 {
		return none, cmp.Or(err, absent)
	}
	return all[0], nil
}

// ExecOne is Exec for a statement that should touch a row. If it touches none, it returns the error absent.
func ExecOne(ctx context.Context, db DB, doing string, absent error, sql string, args ...any) error {
	rows, err := Exec(ctx, db, doing, sql, args...)
	if err == nil && rows == 0 {
		return absent
	}
	return err
}

// Collect queues a query whose rows are scanned into all.
func Collect[T any](batch *pgx.Batch, all *[]T, scan pgx.RowToFunc[T], sql string, args ...any) {
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		*all, err = pgx.AppendRows(*all, rows, scan)
		return err
	})
}

// Need queues a statement that should touch or return a row. If it does not, sending the batch
// returns the error absent, without added context. That does not stop the statements after it,
// which are committed unless the batch is sent within Transact.
func Need(batch *pgx.Batch, absent error, sql string, args ...any) {
	batch.Queue(sql, args...).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() == 0 {
			return missingRow{absent}
		}
		return nil
	})
}

// First is Need that also scans the first row. For a query that always returns one, absent may be pgx.ErrNoRows.
func First[T any](batch *pgx.Batch, first *T, absent error, scan pgx.RowToFunc[T], sql string, args ...any) {
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		*first, err = pgx.CollectOneRow(rows, scan)
		if errors.Is(err, pgx.ErrNoRows) {
			return missingRow{absent}
		}
		return err
	})
}

// Verbatim is for the callback of a queued query. It has an error, which may be nil, returned without added context.
func Verbatim(err error) error {
	if err == nil {
		return nil
	}
	return missingRow{err}
}

// missingRow carries the error of Need, First or Verbatim out of a call unchanged.
type missingRow struct{ error }

func (m missingRow) Unwrap() error { return m.error }

// KeepPlan is a statement that lets the rest of its transaction reuse cached query plans, since
// planning takes longer than running a small statement. It suits only statements that insert,
// upsert and find rows by key, whose plans stay good however a table grows.
const KeepPlan = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true)`

// OneByKey is One for a frequent statement that suits KeepPlan.
func OneByKey[T any](ctx context.Context, db DB, doing string, absent error, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
	all, err := listWith(ctx, db, doing, KeepPlan, scan, sql, args...)
	return firstOf(all, err, absent)
}

// Notify queues the wake-up of each topic's watchers, for when the batch commits.
func Notify(batch *pgx.Batch, topics ...topic.Topic) {
	batch.Queue(`SELECT pg_notify('reeve', topic) FROM unnest($1::text[]) topic`, topics)
}

// MapByKey is OneByKey for a statement that returns a row for each of several keys.
func MapByKey[K comparable, V any](ctx context.Context, db DB, doing string, scan func(pgx.CollectableRow) (K, V, error), sql string, args ...any) (map[K]V, error) {
	found := map[K]V{}
	_, err := listWith(ctx, db, doing, KeepPlan, func(row pgx.CollectableRow) (V, error) {
		key, value, err := scan(row)
		found[key] = value
		return value, err
	}, sql, args...)
	return found, err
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
func ListByIndex[T any](ctx context.Context, db DB, doing string, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	return listWith(ctx, db, doing, `SELECT set_config('enable_sort', 'off', true)`, scan, sql, args...)
}

// listWith is List that first runs a statement which changes the planner's settings for the transaction.
func listWith[T any](ctx context.Context, db DB, doing, settings string, scan pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	var batch pgx.Batch
	batch.Queue(settings)
	Collect(&batch, &all, scan, sql, args...)
	err = Send(ctx, db, doing, &batch)
	return all, err
}
