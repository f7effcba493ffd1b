// Package contentdb stores the files of releases and checkpoints, once for each content.
//
// A row of contents stays while an environment has a holding of it or a checkpoint has a pin.
// Whoever adds a holding or a pin takes the content lock shared, and whoever frees content takes
// it exclusively, so nothing is freed that a transaction has just found to be stored.
package contentdb

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Content is a row of the table contents.
type Content struct {
	Hash, Sealed []byte
}

// Place returns the place at which a content is sealed.
func Place(hash []byte) seal.Place { return seal.Place{"contents", string(hash)} }

// New seals data as the content with a hash.
func New(db *state.DB, hash, data []byte) Content {
	return Content{hash, pg.Seal(db, data, Place(hash))}
}

// FileHash returns the key under which a new file is stored. It is a keyed hash of the file's SHA-256,
// because the plain sum would let a reader of the database confirm a guess at the content.
func FileHash(db *state.DB, sum string) []byte { return hashOfFile(pg.Keys(db).Chain().Current(), sum) }

func hashOfFile(key *seal.Key, sum string) []byte { return key.Hash("file", []byte(sum)) }

// FileHashes returns every key under which the files with some SHA-256 sums may be stored. A file keeps
// the hash that it was stored with, so each data key that the database has had gives one run of hashes.
// The hash at index i is of the file at i % len(sums).
func FileHashes(db *state.DB, sums []string) (hashes [][]byte) {
	for _, key := range pg.Keys(db).Chain().Keys() {
		for _, sum := range sums {
			hashes = append(hashes, hashOfFile(key, sum))
		}
	}
	return hashes
}

// MissingFiles is a query for the indexes of the files that the environment $1
// lacks. $2 is their FileHashes, and $3 their number.
const MissingFiles = `
	SELECT (n - 1) % $3 FROM unnest($2::bytea[]) WITH ORDINALITY asked (hash, n)
	GROUP BY 1 HAVING NOT bool_or(EXISTS (SELECT FROM holdings WHERE content = hash AND environment = $1)) ORDER BY 1`

// Lock queues the taking of the content lock in shared mode, so that nothing which this transaction
// finds stored is freed before it ends. It must come before any lock on a row.
func Lock(batch *pgx.Batch) {
	batch.Queue(`SELECT pg_advisory_xact_lock_shared($1)`, pg.ContentLock)
}

// UploadLifetime is how long an upload that no release uses is kept after a client last asked
// about it. That is also how long a saved plan is sure to find its files.
const UploadLifetime = 7 * 24 * time.Hour

// Store queues the storing of contents for an environment, as uploads. Rows
// are written in one order, so that two writers cannot deadlock.
func Store(batch *pgx.Batch, env state.EnvironmentID, contents []Content) {
	slices.SortFunc(contents, func(a, b Content) int { return bytes.Compare(a.Hash, b.Hash) })
	batch.Queue(`
		WITH given AS (
			SELECT * FROM unnest($2::bytea[], $3::bytea[]) g (hash, sealed) WHERE EXISTS (SELECT FROM environments WHERE id = $1)
		), stored AS (INSERT INTO contents (hash, sealed) TABLE given ON CONFLICT DO NOTHING)
		INSERT INTO holdings (environment, content, expires) SELECT $1, hash, now() + $4::interval FROM given ON CONFLICT DO NOTHING`,
		env, pg.Column(contents, func(c Content) []byte { return c.Hash }), pg.Column(contents, func(c Content) []byte { return c.Sealed }),
		UploadLifetime)
}

// Keep queues the change of an environment's uploads into holdings that never expire.
func Keep(batch *pgx.Batch, env state.EnvironmentID, hashes [][]byte) {
	batch.Queue(`
		UPDATE holdings SET expires = NULL WHERE environment = $1 AND content = ANY (ARRAY(
			SELECT content FROM holdings WHERE environment = $1 AND content = ANY ($2) AND expires IS NOT NULL
			ORDER BY content FOR UPDATE))`, env, hashes)
}

// ReadFiles calls take once for each of the files with these SHA-256 sums that is stored whole. It returns the
// sizes of those that are stored in pieces.
func ReadFiles(ctx context.Context, db *state.DB, doing string, sums []string, take func(sum string, data []byte) error) (map[string]int64, error) {
	large := map[string]int64{}
	if len(sums) == 0 {
		return large, nil
	}
	hashes := FileHashes(db, sums)
	byHash, taken := make(map[string]string, len(hashes)), map[string]bool{}
	for i, hash := range hashes {
		byHash[string(hash)] = sums[i%len(sums)]
	}
	return large, pg.BulkCall(ctx, db, doing, func(ctx context.Context) error {
		rows, _ := pg.Pool(db).Query(ctx, `SELECT hash, sealed, coalesce(size, 0) FROM contents WHERE hash = ANY ($1)`, hashes) // rows carries the error
		var c Content
		var size int64
		_, err := pgx.ForEachRow(rows, []any{&c.Hash, &c.Sealed, &size}, func() error {
			sum := byHash[string(c.Hash)]
			if taken[sum] { // it is stored under two keys
				return nil
			}
			taken[sum] = true
			if size > 0 {
				large[sum] = size
				_, err := pg.Unseal(db, c.Sealed, sizePlace(c.Hash, size))
				return err
			}
			data, err := pg.Unseal(db, c.Sealed, Place(c.Hash))
			if err != nil {
				return err
			}
			return take(sum, data)
		})
		return err
	})
}
