package state

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/format/backup"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state/internal/pg"
)

// Restore fills a database that no controller has used from a backup file, all of it or
// none, with every environment halted. Open then upgrades it. A database that came from
// this same backup is left as it is, so the restore need not be taken out of a service's
// command line. Its errors are of the kinds that Open's are.
func Restore(ctx context.Context, config Config, path string) error {
	poolConfig, err := parseURL(config.URL)
	if err != nil {
		return err
	}
	master, err := seal.LoadKeyFile(config.KeyFile)
	if err != nil {
		return pg.Refuse("%v; a backup does not hold the key, so name the key file of the controller that made it (--key-file)", err)
	}
	file, err := os.Open(path)
	if err != nil {
		return pg.Refuse("reading the backup: %v", err)
	}
	defer file.Close()
	r := &restoration{logger: cmp.Or(config.Logger, zap.NewNop())}
	if err := r.readIndex(file, master); err != nil {
		return pg.Refuse("restoring %s: %v", path, err)
	}
	// A backup may be of any size, so there is in effect no deadline.
	const forever = 1000 * time.Hour
	err = pg.CallWithin(ctx, forever, "restoring "+path, func(ctx context.Context) error { return r.run(ctx, poolConfig.ConnConfig) })
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnavailable) {
		return errors.WithType(err, ErrRefused)
	}
	return err
}

type restoration struct {
	from   *backup.Reader
	index  backupIndex
	logger *zap.Logger
}

func (r *restoration) readIndex(file *os.File, master seal.Ring) (err error) {
	if r.from, err = backup.NewReader(file, master); err != nil {
		return err
	}
	data, err := io.ReadAll(r.from)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &r.index); err != nil {
		return err
	}
	if known := knownSchema(); r.index.Schema > known {
		return errors.Errorf("a newer Reeve made it, with schema %d, and this one knows only %d; run the newer one", r.index.Schema, known)
	}
	return nil
}

const (
	restoreElsewhere = "restore into an empty one (--database), or with a new data folder (--data)"
	undefinedTable   = "42P01"
)

func (r *restoration) run(ctx context.Context, config *pgx.ConnConfig) error {
	session, err := beginSetup(ctx, config, setupTimeout)
	if err != nil {
		return err
	}
	defer session.end()
	conn := session.conn
	if _, err := conn.Exec(ctx, copySettings); err != nil {
		return err
	}
	var origin string
	err = conn.QueryRow(ctx, `SELECT coalesce(to_jsonb(k) ->> 'backup', '') FROM keyring k`).Scan(&origin) // in any schema
	switch {
	case err == nil && origin == r.from.ID():
		r.logger.Info("the database was restored from this backup before, and stays as it is")
		return nil
	case err == nil:
		return errors.New("the database already belongs to a controller, and nothing was changed; " + restoreElsewhere)
	case !errors.Is(err, pgx.ErrNoRows) && pg.ErrorCode(err) != undefinedTable:
		return err
	}
	if err := r.makeSchema(ctx, session.conns); err != nil {
		return err
	}
	if err := pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error { return r.load(ctx, tx) }); err != nil {
		return cmp.Or(r.from.Err(), err) // if the file is damaged, that is the real cause
	}
	r.logger.Warn("restored a backup; every environment is halted until `reeve env resume`", zap.Time("made", r.index.Created))
	return nil
}

// makeSchema migrates as far as the backup's own schema.
func (r *restoration) makeSchema(ctx context.Context, conns *sql.DB) error {
	provider, err := newMigrator(conns)
	if err != nil {
		return err
	}
	current, _, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > r.index.Schema {
		return errors.New("the database has a later schema than the backup; " + restoreElsewhere)
	}
	_, err = provider.UpTo(ctx, r.index.Schema)
	return err
}

func (r *restoration) load(ctx context.Context, tx pgx.Tx) error {
	// A migration may have put rows there.
	names := pg.Column(r.index.Tables, func(t backupTable) string { return pgx.Identifier{t.Name}.Sanitize() })
	if _, err := tx.Exec(ctx, `TRUNCATE `+strings.Join(names, ", ")); err != nil {
		return err
	}
	for _, t := range r.index.Tables {
		if _, err := tx.Conn().PgConn().CopyFrom(ctx, r.from, `COPY `+t.copyTarget()+` FROM STDIN`); err != nil {
			return errors.Annotatef(err, "the table %s", t.Name)
		}
	}
	if err := r.from.Close(); err != nil {
		return err
	}
	var batch pgx.Batch
	for _, s := range r.index.Sequences {
		batch.Queue(`SELECT setval(pg_get_serial_sequence($1, $2), $3)`, s.Table, s.Column, s.Last)
	}
	// These run on the backup's schema, so they may name only what every released one has.
	batch.Queue(`UPDATE environments SET halted = true, halt_reason = $1, owner = NULL`,
		"it was restored from a backup of "+r.index.Created.UTC().Format(time.RFC3339))
	batch.Queue(`DELETE FROM controllers`)
	batch.Queue(`UPDATE keyring SET backup = $1`, r.from.ID())
	batch.Queue(`ANALYZE ` + strings.Join(names, ", "))
	return tx.SendBatch(ctx, &batch).Close()
}
