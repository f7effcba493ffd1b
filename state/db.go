// Package state keeps all that a controller knows in PostgreSQL, and holds all of
// Reeve's SQL.
//
// Controllers coordinate through it alone. Each environment has one owner and an
// epoch, and only the Ownership with the current epoch can save a scheduler's work.
// A NOTIFY is only a wake-up: whoever is woken reads the tables. Whatever could
// hold a secret is sealed before it leaves the process.
package state

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
)

// ErrRefused means that Open cannot succeed until an operator changes something: the
// key file, the URL, the server or the binary. Any other error of Open may pass.
const ErrRefused = errors.ConstError("the database cannot be used")

// The kinds of error that this package shares with the API's clients.
const (
	ErrUnavailable = errkind.Unavailable
	ErrDeposed     = errkind.Deposed
	ErrStale       = errkind.Stale
	ErrInUse       = errkind.InUse
)

const (
	defaultTimeout     = 30 * time.Second
	connectTimeout     = 10 * time.Second
	pingTimeout        = 5 * time.Second
	defaultConnections = 12
	// bulkTimeout multiplies the timeout of a call whose work grows with an environment.
	bulkTimeout = 10

	fileCacheBytes   = 64 << 20
	schemaCacheBytes = 64 << 20
)

// The keys of advisory locks. Their upper bytes spell "reeve".
const (
	setupLock int64 = 0x7265657665<<8 + iota
	contentLock
)

// Config says which database to open.
type Config struct {
	URL     string
	KeyFile string
	Logger  *zap.Logger // optional
	// Timeout bounds an ordinary call. It is 30 seconds if zero.
	Timeout time.Duration
}

// DB is an open database. It is safe for concurrent use, and outlives restarts of
// the server.
type DB struct {
	pool    *pgxpool.Pool
	timeout time.Duration
	keys    keyring
	ca      *auth.CA

	meter    *metrics.Meter
	member   member
	refusal  refusal
	watchers hub
	files    cache[string, []byte] // by SHA-256
	schemas  cache[buildKey, *model.ProviderSchema]

	credentials lookup[auth.Hash, Credential]
	placements  lookup[EnvironmentID, Placement]
	marks       lookup[sighting, struct{}]
}

// Open connects, checks the key and brings the schema up to date. It creates the
// key file only for a new database.
func Open(ctx context.Context, config Config) (*DB, error) {
	if config.KeyFile == "" {
		return nil, refuse("no key file is named")
	}
	poolConfig, err := parseURL(config.URL)
	if err != nil {
		return nil, err
	}
	db := &DB{timeout: cmp.Or(config.Timeout, defaultTimeout), keys: keyring{file: config.KeyFile}}
	db.files.budget, db.schemas.budget = fileCacheBytes, schemaCacheBytes
	db.meter = metrics.NewMeter()
	db.member.mark(&poolConfig.ConnConfig.Config)
	if err := db.setUp(ctx, poolConfig.ConnConfig, cmp.Or(config.Logger, zap.NewNop())); err != nil {
		return nil, err
	}
	if db.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), poolConfig); err != nil {
		return nil, errors.Annotate(err, "setting up connections to the database")
	}
	if err := db.member.connect(context.WithoutCancel(ctx), poolConfig); err != nil {
		db.pool.Close()
		return nil, errors.Annotate(err, "setting up the lease's connection")
	}
	return db, nil
}

// sessionSettings overrides what a server's own configuration could get wrong.
// Tables go from empty to huge within seconds, so no plan is kept; and a frozen
// controller must not keep its locks for longer than its lease.
const sessionSettings = `
	SET default_transaction_isolation = 'read committed';
	SET plan_cache_mode = force_custom_plan;
	SET jit = off;
	SET idle_in_transaction_session_timeout = '5s';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own message could quote a password.
		return nil, refuse("the database URL is not valid; it looks like postgres://USER:PASSWORD@HOST:5432/NAME?sslmode=require")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = max(config.MaxConns, defaultConnections)
	}
	config.PingTimeout = pingTimeout
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		_, err := conn.Exec(ctx, sessionSettings)
		return err
	}
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectTimeout)
	conn.RuntimeParams["client_encoding"] = "UTF8"
	return config, nil
}

// Close waits for the calls under way and disconnects. Stop the Listener first.
func (db *DB) Close() {
	db.pool.Close()
	db.member.pool.Close()
}

// CA returns the certificate authority of every controller on this database.
func (db *DB) CA() *auth.CA { return db.ca }

// Busy reports whether every connection is in use.
func (db *DB) Busy() bool {
	stat := db.pool.Stat()
	return stat.AcquiredConns() >= stat.MaxConns()
}

// Ping reports whether the server answers.
func (db *DB) Ping(ctx context.Context) error {
	return db.call(ctx, "reaching the database", db.pool.Ping)
}

// call runs one exchange with the server under a deadline.
func (db *DB) call(ctx context.Context, doing string, exchange func(context.Context) error) error {
	return db.within(ctx, db.timeout, doing, exchange)
}

// bulkCall is call for work that grows with an environment.
func (db *DB) bulkCall(ctx context.Context, doing string, exchange func(context.Context) error) error {
	return db.within(ctx, bulkTimeout*db.timeout, doing, exchange)
}

// within is callWithin that also notes a refused write.
func (db *DB) within(ctx context.Context, limit time.Duration, doing string, exchange func(context.Context) error) error {
	err := callWithin(ctx, limit, doing, exchange)
	db.refusal.note(err)
	return err
}

func callWithin(ctx context.Context, limit time.Duration, doing string, exchange func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := exchange(bounded)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return errors.Annotate(ctx.Err(), doing)
	case bounded.Err() != nil:
		return fmt.Errorf("%s: %w: no answer within %v", doing, ErrUnavailable, limit)
	case isOutage(err):
		return fmt.Errorf("%s: %w: %w", doing, ErrUnavailable, err)
	}
	return errors.Annotate(err, doing)
}

func isOutage(err error) bool {
	if class := errorClass(err); class != "" {
		// Connection exceptions, a lack of resources, and shutdowns; or a database that
		// is closed to connections for now, or has become a standby.
		return class == "08" || class == "53" || class == "57" || isReadOnly(err) || class == "55" && errors.As(err, new(*pgconn.ConnectError))
	}
	return errors.As(err, new(*pgconn.ConnectError)) || errors.As(err, new(*net.OpError)) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// errorClass returns the first two characters of the SQLSTATE, if the server sent one.
func errorClass(err error) string {
	var answer *pgconn.PgError
	if !errors.As(err, &answer) {
		return ""
	}
	return answer.Code[:min(2, len(answer.Code))]
}

// exec runs one statement, and returns how many rows it touched.
func (db *DB) exec(ctx context.Context, doing, sql string, args ...any) (rows int64, err error) {
	err = db.call(ctx, doing, func(ctx context.Context) error {
		tag, err := db.pool.Exec(ctx, sql, args...)
		rows = tag.RowsAffected()
		return err
	})
	return rows, err
}

// send runs a batch as one transaction, in one round trip.
func (db *DB) send(ctx context.Context, doing string, batch *pgx.Batch) error {
	return db.call(ctx, doing, func(ctx context.Context) error { return db.pool.SendBatch(ctx, batch).Close() })
}

// transact runs a few exchanges as one transaction. A refusal by work is returned as it
// is, since it is a whole sentence for its reader.
func (db *DB) transact(ctx context.Context, limit time.Duration, doing string, work func(context.Context, pgx.Tx) error) error {
	var refusal error
	err := db.within(ctx, limit, doing, func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error {
			refusal = work(ctx, tx)
			return refusal
		})
	})
	for _, kind := range []errors.ConstError{errors.NotValid, errors.NotFound, errors.AlreadyExists, errors.Forbidden, ErrInUse} {
		if errors.Is(refusal, kind) {
			return refusal
		}
	}
	return err
}

// bulkTransact is transact for work that may take a while over sealing between two
// exchanges. No scheduler may have to wait for its locks.
func (db *DB) bulkTransact(ctx context.Context, doing string, work func(context.Context, pgx.Tx) error) error {
	return db.transact(ctx, bulkTimeout*db.timeout, doing, func(ctx context.Context, tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '30s'`); err != nil {
			return err
		}
		return work(ctx, tx)
	})
}

// list runs one query, and scans each of its rows.
func list[T any](ctx context.Context, db *DB, doing string, scan pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	err = db.call(ctx, doing, func(ctx context.Context) error {
		rows, _ := db.pool.Query(ctx, sql, args...) // rows carries the error
		all, err = pgx.CollectRows(rows, scan)
		return err
	})
	return all, err
}

// one is list for a query that returns one row, or else the given error.
func one[T any](ctx context.Context, db *DB, doing string, absent error, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
	all, err := list(ctx, db, doing, scan, sql, args...)
	if err != nil || len(all) == 0 {
		var zero T
		return zero, cmp.Or(err, absent)
	}
	return all[0], nil
}

// collect queues a query whose rows are scanned into all.
func collect[T any](batch *pgx.Batch, all *[]T, scan pgx.RowToFunc[T], sql string, args ...any) {
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		*all, err = pgx.AppendRows(*all, rows, scan)
		return err
	})
}

// failure returns an error of a kind whose own text it does not repeat.
func failure(kind errors.ConstError, format string, args ...any) error {
	return errors.WithType(fmt.Errorf(format, args...), kind)
}

func refuse(format string, args ...any) error { return failure(ErrRefused, format, args...) }

// keepPlan lets the rest of a transaction use the plan that its connection made the first
// time, since planning takes longer than a small statement. It is for one that only
// inserts, upserts and finds rows by their keys: no table's growth can spoil that plan.
const keepPlan = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true)`

// oneByKey is one for a frequent statement that suits keepPlan.
func oneByKey[T any](ctx context.Context, db *DB, doing string, absent error, scan pgx.RowToFunc[T], sql string, args ...any) (found T, _ error) {
	var all []T
	var batch pgx.Batch
	batch.Queue(keepPlan)
	collect(&batch, &all, scan, sql, args...)
	if err := db.send(ctx, doing, &batch); err != nil || len(all) == 0 {
		return found, cmp.Or(err, absent)
	}
	return all[0], nil
}
