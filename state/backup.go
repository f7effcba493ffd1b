package state

import (
	"context"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/backup"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state/internal/pg"
)

// backupIndex is a backup's first section, in JSON. Each table follows as a section of
// its own, in the text format of COPY.
type backupIndex struct {
	Created time.Time `json:"created"`
	// Schema is the migration that the tables stand at.
	Schema    int64            `json:"schema"`
	Tables    []backupTable    `json:"tables"` // each after those that it refers to
	Sequences []backupSequence `json:"sequences"`
}

type backupTable struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Parents []string `json:"-"`
}

type backupSequence struct {
	Table  string `json:"table"`
	Column string `json:"column"`
	Last   int64  `json:"last"`
}

func (t backupTable) copyTarget() string {
	columns := pg.Column(t.Columns, func(name string) string { return pgx.Identifier{name}.Sanitize() })
	return pgx.Identifier{t.Name}.Sanitize() + " (" + strings.Join(columns, ", ") + ")"
}

// copySettings makes COPY's text the same on every server, and lifts the limit on how long a statement may run.
const copySettings = `
	SET DateStyle = ISO; SET IntervalStyle = postgres; SET bytea_output = hex; SET extra_float_digits = 3;
	SET statement_timeout = 0; SET idle_in_transaction_session_timeout = '2min'`

// backupStall is how long a backup waits for its reader to take more data. Then it
// gives up, so that it does not hold its snapshot open for ever.
const backupStall = time.Minute

// Backup writes all that the database holds, as of one moment. It has a connection of
// its own and takes no lock that a write would wait for.
func (db *DB) Backup(ctx context.Context, to io.Writer) error {
	const doing = "making the backup"
	conn, err := db.connect(ctx, doing, copySettings)
	if err != nil {
		return err
	}
	defer hangUp(conn)
	var index backupIndex
	var wrapped []byte
	err = pg.Call(ctx, db, doing, func(ctx context.Context) (err error) {
		if _, err = conn.Exec(ctx, `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`); err != nil {
			return err
		}
		if index, err = readIndex(ctx, conn); err != nil {
			return err
		}
		return conn.QueryRow(ctx, `SELECT data_key FROM keyring`).Scan(&wrapped)
	})
	if err != nil {
		return err
	}
	key, err := pg.Keys(db).Unwrap(wrapped)
	if err != nil {
		return errors.Annotate(err, doing)
	}
	w, err := backup.NewWriter(stallGuard{to, conn.PgConn().Conn()}, key, wrapped)
	if err == nil {
		err = json.NewEncoder(w).Encode(index)
	}
	if err == nil {
		err = w.EndSection()
	}
	for i := 0; err == nil && i < len(index.Tables); i++ {
		if _, err = conn.PgConn().CopyTo(ctx, w, `COPY `+index.Tables[i].copyTarget()+` TO STDOUT`); err == nil {
			err = w.EndSection()
		}
	}
	if err == nil {
		err = w.Close()
	}
	return errors.Annotate(err, doing)
}

// stallGuard closes the backup's connection to the database if a write takes longer than backupStall.
type stallGuard struct {
	io.Writer
	conn io.Closer
}

func (w stallGuard) Write(data []byte) (int, error) {
	defer time.AfterFunc(backupStall, func() { w.conn.Close() }).Stop()
	return w.Writer.Write(data)
}

var createTable = regexp.MustCompile(`(?m)^CREATE TABLE (\w+)`)

// ownTables returns the name of every table that a migration has ever made.
// The schema may also hold tables that are not Reeve's.
func ownTables() (names []string) {
	for _, file := range migrationFiles {
		text, _ := migrations.ReadFile(file) // it is embedded
		for _, match := range createTable.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

func readIndex(ctx context.Context, conn *pgx.Conn) (index backupIndex, err error) {
	names := ownTables()
	var tables []backupTable
	var batch pgx.Batch
	batch.Queue(`SELECT now(), max(version_id) FROM ` + migrationsTable).QueryRow(func(row pgx.Row) error {
		return row.Scan(&index.Created, &index.Schema)
	})
	pg.Collect(&batch, &tables, pgx.RowToStructByPos[backupTable], `
		SELECT name,
			array(SELECT attname::text FROM pg_attribute
				WHERE attrelid = t AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum),
			array(SELECT relname::text FROM pg_constraint JOIN pg_class c ON c.oid = confrelid WHERE conrelid = t)
		FROM unnest($1::text[]) name, to_regclass(name) t WHERE t IS NOT NULL`, names)
	pg.Collect(&batch, &index.Sequences, pgx.RowToStructByPos[backupSequence], `
		SELECT name, attname::text, last
		FROM unnest($1::text[]) name JOIN pg_attribute ON attrelid = to_regclass(name) AND attidentity <> '',
			pg_sequence_last_value(pg_get_serial_sequence(name, attname)::regclass) last
		WHERE last IS NOT NULL`, names)
	if err := conn.SendBatch(ctx, &batch).Close(); err != nil {
		return index, err
	}
	index.Tables = parentsFirst(tables)
	if index.Schema > knownSchema() { // it may have tables that this binary would leave out
		return index, errkind.Errorf(errors.NotSupported, "a newer Reeve has upgraded the database; make the backup through that one")
	}
	return index, nil
}

func parentsFirst(tables []backupTable) (ordered []backupTable) {
	seen := map[string]bool{}
	var visit func(backupTable)
	visit = func(t backupTable) {
		if seen[t.Name] {
			return
		}
		seen[t.Name] = true
		for _, other := range tables {
			if slices.Contains(t.Parents, other.Name) {
				visit(other)
			}
		}
		ordered = append(ordered, t)
	}
	for _, t := range tables {
		visit(t)
	}
	return ordered
}
