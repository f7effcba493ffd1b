package state

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state/internal/pg"
)

const (
	// lateWrites is how long after a rotation a write may still be committed that was
	// sealed under the old key. It exceeds the deadline of any call.
	lateWrites = 10 * time.Minute
	// One transaction reseals at most so many rows or, unless one row is larger, bytes.
	resealRows, resealBytes = 500, 4 << 20
)

// FinishRotation reseals under the newest data key whatever a rotation has left
// under an earlier one, because the rotation was interrupted or a write came
// late. It does nothing unless a rotation is unfinished.
func (db *DB) FinishRotation(ctx context.Context, now time.Time) error {
	held := pg.Keys(db).Held.Load()
	rotated, err := pg.List(ctx, db, "looking for a key rotation", pgx.RowTo[time.Time],
		`SELECT rotated FROM keyring WHERE rotated IS NOT NULL AND data_key = $1`, held.Row.DataKey)
	if err != nil || len(rotated) == 0 {
		return err
	}
	if err := db.reseal(ctx, held); err != nil || now.Sub(rotated[0]) < lateWrites {
		return err
	}
	_, err = pg.Exec(ctx, db, "ending the key rotation", `UPDATE keyring SET rotated = NULL WHERE data_key = $1`, held.Row.DataKey)
	return err
}

// sealedColumn is a column whose name starts with "sealed". Both names are quoted.
type sealedColumn struct{ Table, Name string }

// stale is the condition for a row that is under an earlier key than the one whose prefixes
// are $1. It holds for none once the keyring's data_key is no longer $2.
func (c sealedColumn) stale() string {
	return fmt.Sprintf(`substring(%s FOR %d) <> ALL ($1::bytea[]) AND EXISTS (SELECT FROM keyring WHERE data_key = $2)`, c.Name, seal.PrefixSize)
}

// reseal returns once it has found no row under an earlier key, or another rotation has taken
// over. Several may run at once.
func (db *DB) reseal(ctx context.Context, held *pg.HeldKeys) error {
	columns, err := pg.List(ctx, db, "listing the sealed columns", pgx.RowToStructByPos[sealedColumn], `
		SELECT quote_ident(name), quote_ident(attname) FROM unnest($1::text[]) name JOIN pg_attribute ON attrelid = to_regclass(name)
		WHERE attname LIKE 'sealed%' AND NOT attisdropped`, ownTables())
	if err != nil {
		return err
	}
	for _, c := range columns {
		err := poll(ctx, func() (done bool, err error) { return db.resealColumn(ctx, held, c) })
		if err != nil {
			return err
		}
	}
	return nil
}

// resealColumn makes one pass over a column, and reports whether it found nothing to reseal.
func (db *DB) resealColumn(ctx context.Context, held *pg.HeldKeys, c sealedColumn) (bool, error) {
	type staleRow struct {
		ID   string
		Size int
	}
	var stale []staleRow
	var batch pgx.Batch
	pg.Collect(&batch, &stale, pgx.RowToStructByPos[staleRow],
		`SELECT ctid::text, octet_length(`+c.Name+`) FROM `+c.Table+` WHERE `+c.stale(), held.Chain.Prefixes(), held.Row.DataKey)
	err := pg.BulkSend(ctx, db, "looking for rows to reseal", &batch)
	var ids []string
	for i, size := 0, 0; i < len(stale) && err == nil; i++ {
		ids, size = append(ids, stale[i].ID), size+stale[i].Size
		if len(ids) == resealRows || size >= resealBytes || i == len(stale)-1 {
			err = db.resealRows(ctx, held, c, ids)
			ids, size = nil, 0
		}
	}
	return len(stale) == 0, err
}

// resealRows passes over a row that is locked or has moved, for the next round to find. As it
// waits for no lock, it cannot deadlock with a commit.
func (db *DB) resealRows(ctx context.Context, held *pg.HeldKeys, c sealedColumn, ids []string) error {
	type lockedRow struct {
		ID     string
		Sealed []byte
	}
	return pg.BulkTransact(ctx, db, "resealing "+c.Table, func(ctx context.Context, tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `SELECT ctid::text, `+c.Name+` FROM `+c.Table+` WHERE ctid = ANY ($3::text[]::tid[]) AND `+c.stale()+`
			FOR NO KEY UPDATE SKIP LOCKED`, held.Chain.Prefixes(), held.Row.DataKey, ids) // rows carries the error
		locked, err := pgx.CollectRows(rows, pgx.RowToStructByPos[lockedRow])
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE `+c.Table+` t SET `+c.Name+` = given.blob FROM unnest($1::text[]::tid[], $2::bytea[]) given (id, blob)
			WHERE t.ctid = ANY ($1::text[]::tid[]) AND t.ctid = given.id`,
			pg.Column(locked, func(r lockedRow) string { return r.ID }), pg.Column(locked, func(r lockedRow) []byte { return held.Chain.Reseal(r.Sealed) }))
		return err
	})
}

// poll calls try, with short pauses, until it is done or fails.
func poll(ctx context.Context, try func() (done bool, err error)) error {
	const longestPause = 200 * time.Millisecond
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		if done, err := try(); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
