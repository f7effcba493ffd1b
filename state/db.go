// Package state keeps all that a controller knows in PostgreSQL. It and
// the packages below it hold all of Reeve's SQL.
//
// This package opens the database, and has what every feature depends on: the schema, keys and backups,
// the controllers' leases, environments, and watchers. Each feature has a package whose functions take
// the DB: releasedb, resourcedb, relationdb, checkpointdb, agentdb and accessdb.
//
// Controllers coordinate through the database alone. Each environment has one owner and an epoch,
// and only the resourcedb.Ownership with the current epoch can save a scheduler's work. A NOTIFY
// only wakes a watcher, whose user then reads the tables. Whatever could hold a secret is sealed
// (encrypted, and bound to its row) before it leaves the process.
package state

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state/internal/pg"
)

// ErrRefused means that Open cannot succeed until an operator changes something: the key file, the
// URL, the server or the binary. After any other error, Open is worth trying again.
const ErrRefused = pg.ErrRefused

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
	defaultConnections = 12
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
	*pg.Conn

	ca         *auth.CA
	meter      *metrics.Meter
	membership membership
	watchers   watcherSet

	placements pg.Batcher[EnvironmentID, Placement]
	lostMarks  pg.Batcher[seenMark, struct{}]
}

// Open connects, checks the key and brings the schema up to date. It creates the
// key file only for a new database.
func Open(ctx context.Context, config Config) (*DB, error) {
	if config.KeyFile == "" {
		return nil, pg.Refuse("no key file is named")
	}
	poolConfig, err := parseURL(config.URL)
	if err != nil {
		return nil, err
	}
	db, process := &DB{meter: metrics.NewMeter()}, strings.ToLower(rand.Text()[:16])
	db.membership.configure(&poolConfig.ConnConfig.Config, process)
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), poolConfig)
	if err != nil {
		return nil, errors.Annotate(err, "setting up connections to the database")
	}
	db.Conn = pg.NewConn(pool, cmp.Or(config.Timeout, defaultTimeout), process, config.KeyFile)
	if err := db.setUp(ctx, poolConfig.ConnConfig, cmp.Or(config.Logger, zap.NewNop())); err != nil {
		pool.Close()
		return nil, err
	}
	if err := db.membership.connect(context.WithoutCancel(ctx), poolConfig); err != nil {
		pool.Close()
		return nil, errors.Annotate(err, "setting up the lease's connection")
	}
	return db, nil
}

// sessionSettings overrides what a server's own configuration could get wrong. Query plans are not
// cached, because a table can go from empty to huge within seconds. Idle transactions are ended, so
// that a frozen controller keeps its locks no longer than its lease.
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
		return nil, pg.Refuse("the database URL is not valid; it looks like postgres://USER:PASSWORD@HOST:5432/NAME?sslmode=require")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = max(config.MaxConns, defaultConnections)
	}
	config.PingTimeout = pg.PingTimeout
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
	pg.Pool(db).Close()
	db.membership.pool.Close()
}

// CA returns the certificate authority of every controller on this database.
func (db *DB) CA() *auth.CA { return db.ca }

// Busy reports whether every connection is in use.
func (db *DB) Busy() bool {
	stat := pg.Pool(db).Stat()
	return stat.AcquiredConns() >= stat.MaxConns()
}

// Ping reports whether the server answers.
func (db *DB) Ping(ctx context.Context) error {
	return pg.Call(ctx, db, "reaching the database", pg.Pool(db).Ping)
}

// Meter returns what has been counted of the commits that were made through db.
func (db *DB) Meter() *metrics.Meter { return db.meter }

// Connections describes the pool as it is now.
func (db *DB) Connections() metrics.Connections {
	stat := pg.Pool(db).Stat()
	return metrics.Connections{
		Used: int(stat.AcquiredConns()), Most: int(stat.MaxConns()), WaitedSeconds: stat.EmptyAcquireWaitTime().Seconds(),
	}
}
