package state

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"
	"github.com/pressly/goose/v3"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state/internal/pg"
)

//go:embed migrations/*.sql
var migrations embed.FS

var migrationFiles, _ = fs.Glob(migrations, "migrations/*.sql") // the pattern is well-formed

const (
	migrationsTable = "reeve_migrations"
	oldestServer    = 15
)

var caPlace = seal.Place{"ca"}

// setUp migrates the database and loads the keys. Controllers that start together do
// so one after another, and one with the wrong key changes nothing.
func (db *DB) setUp(ctx context.Context, config *pgx.ConnConfig, logger *zap.Logger) error {
	err := pg.BulkCall(ctx, db, "opening the database", func(ctx context.Context) error {
		session, err := beginSetup(ctx, config, setupTimeout)
		if err != nil {
			return err
		}
		defer session.end()
		if err := migrate(ctx, session.conns, logger, func() error { return db.loadCA(ctx, session.conn) }); err != nil {
			return err
		}
		if db.ca == nil {
			if err := db.createKeys(ctx, session.conn); err != nil {
				return err
			}
		}
		_, err = pg.Keys(db).Read(ctx, session.conn)
		return err
	})
	switch pg.ErrorClass(err) {
	case "28", "3D", "3F", "42": // a refused login, an unknown database or schema, a missing privilege or a taken name
		return errors.WithType(err, ErrRefused)
	}
	return err
}

func checkServer(ctx context.Context, conn *pgx.Conn) error {
	var version int
	var encoding string
	err := conn.QueryRow(ctx,
		`SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')`,
	).Scan(&version, &encoding)
	if err != nil {
		return err
	}
	return checkVersion(version, encoding)
}

func checkVersion(version int, encoding string) error {
	if version < oldestServer {
		return pg.Refuse("the server is PostgreSQL %d, and Reeve needs %d or later", version, oldestServer)
	}
	if encoding != "UTF8" {
		return pg.Refuse("its encoding is %s; create it with ENCODING 'UTF8'", encoding)
	}
	return nil
}

// migrate brings the schema up to date. If there is one already, and this binary
// knows it, it first calls before, which can stop the upgrade.
func migrate(ctx context.Context, conns *sql.DB, logger *zap.Logger, before func() error) error {
	provider, err := newMigrator(conns)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return pg.Refuse("a newer Reeve has upgraded it to schema %d, and this one knows only %d; run the newer one", current, known)
	}
	if current > 0 {
		if err := before(); err != nil {
			return err
		}
	}
	if current < known {
		if _, err := provider.Up(ctx); err != nil {
			return errors.Annotate(err, "upgrading the schema")
		}
		logger.Info("upgraded the database's schema", zap.Int64("from", current), zap.Int64("to", known))
	}
	return nil
}

// loadCA reads the CA, which also checks that the key file is the right one. It works on every
// version of the schema. It leaves the CA unset if the database has none yet.
func (db *DB) loadCA(ctx context.Context, conn *pgx.Conn) error {
	var wrapped, sealedCA []byte
	err := conn.QueryRow(ctx, `SELECT data_key, ca FROM keyring`).Scan(&wrapped, &sealedCA)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	key, err := pg.Keys(db).Unwrap(wrapped)
	if err != nil {
		return err
	}
	data, err := key.Open(sealedCA, caPlace)
	if err == nil {
		db.ca, err = auth.ParseCA(data)
	}
	if err != nil {
		return pg.Refuse("its CA cannot be read: %v", err)
	}
	return nil
}

// createKeys gives a new database its keys and its default environment. The key
// file is on disk before anything depends on it.
func (db *DB) createKeys(ctx context.Context, conn *pgx.Conn) error {
	master, err := seal.EnsureKeyFile(pg.Keys(db).File)
	if err != nil {
		return errors.WithType(err, ErrRefused)
	}
	key, err := seal.NewKey()
	if err != nil {
		return err
	}
	if db.ca, err = auth.NewCA(); err != nil {
		return err
	}
	ca, err := db.ca.Marshal()
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `
		WITH keys AS (INSERT INTO keyring (data_key, ca) VALUES ($1, $2))
		INSERT INTO environments (name) VALUES ($3)`,
		master.Wrap(key), key.Seal(ca, caPlace), model.DefaultEnvironment)
	return err
}

// knownSchema returns the number of this binary's last migration.
var knownSchema = sync.OnceValue(func() (known int64) {
	for _, name := range migrationFiles {
		number, _ := goose.NumericComponent(name) // Open would have failed
		known = max(known, number)
	}
	return known
})

func newMigrator(conns *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectPostgres, conns, files,
		goose.WithTableName(migrationsTable), goose.WithDisableGlobalRegistry(true))
}
