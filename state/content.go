package state

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

// content is a row of the table contents.
type content struct {
	Hash, Sealed []byte
}

func contentPlace(hash []byte) seal.Place { return seal.Place{"contents", string(hash)} }

func (db *DB) newContent(hash, data []byte) content {
	return content{hash, db.seal(data, contentPlace(hash))}
}

// fileHash hides a file's SHA-256, which would confirm a guess at its content. It is what a
// file is stored under from now on.
func (db *DB) fileHash(sum string) []byte { return hashOfFile(db.keys.chain().Current(), sum) }

func hashOfFile(key *seal.Key, sum string) []byte { return key.Hash("file", []byte(sum)) }

// fileHashes holds all that some files may be stored under: a run of count hashes for each
// data key. So the hash at index i is of the file at i % count.
type fileHashes struct {
	all   [][]byte
	count int
}

func (db *DB) fileHashes(sums []string) fileHashes {
	hashes := fileHashes{count: len(sums)}
	for _, key := range db.keys.chain().Keys() {
		for _, sum := range sums {
			hashes.all = append(hashes.all, hashOfFile(key, sum))
		}
	}
	return hashes
}

// missingFiles yields the indexes of the files that the environment $1 lacks. $2 and $3 are their fileHashes.
const missingFiles = `
	SELECT (n - 1) % $3 FROM unnest($2::bytea[]) WITH ORDINALITY asked (hash, n)
	GROUP BY 1 HAVING NOT bool_or(EXISTS (SELECT FROM holdings WHERE content = hash AND environment = $1)) ORDER BY 1`

// lockContent queues what keeps the removal of an environment from freeing content
// that this transaction finds stored. It comes before any lock on a row.
func lockContent(batch *pgx.Batch) {
	batch.Queue(`SELECT pg_advisory_xact_lock_shared($1)`, contentLock)
}

// uploadLifetime is how long content that no release uses outlasts the last question
// about it, and so how long a saved plan is sure to find its files.
const uploadLifetime = 7 * 24 * time.Hour

// storeContents queues the storing of contents for an environment, as uploads. Rows
// are written in one order, so that two writers cannot deadlock.
func storeContents(batch *pgx.Batch, env EnvironmentID, contents []content) {
	slices.SortFunc(contents, func(a, b content) int { return bytes.Compare(a.Hash, b.Hash) })
	batch.Queue(`
		WITH given AS (
			SELECT * FROM unnest($2::bytea[], $3::bytea[]) g (hash, sealed) WHERE EXISTS (SELECT FROM environments WHERE id = $1)
		), stored AS (INSERT INTO contents (hash, sealed) TABLE given ON CONFLICT DO NOTHING)
		INSERT INTO holdings (environment, content, expires) SELECT $1, hash, now() + $4::interval FROM given ON CONFLICT DO NOTHING`,
		env, column(contents, func(c content) []byte { return c.Hash }), column(contents, func(c content) []byte { return c.Sealed }),
		uploadLifetime)
}

// keepContents queues what saves from the janitor for good those of some contents that the environment has.
func keepContents(batch *pgx.Batch, env EnvironmentID, hashes [][]byte) {
	batch.Queue(`
		UPDATE holdings SET expires = NULL WHERE environment = $1 AND content = ANY (ARRAY(
			SELECT content FROM holdings WHERE environment = $1 AND content = ANY ($2) AND expires IS NOT NULL
			ORDER BY content FOR UPDATE))`, env, hashes)
}

// AddFiles stores files for an environment's releases to name by SHA-256. It keeps
// the slices, which must not be changed afterwards.
func (db *DB) AddFiles(ctx context.Context, env EnvironmentID, files [][]byte) error {
	sums := column(files, bundle.Sum)
	contents := make([]content, len(files))
	for i, file := range files {
		contents[i] = db.newContent(db.fileHash(sums[i]), file)
	}
	var batch pgx.Batch
	lockContent(&batch)
	storeContents(&batch, env, contents)
	err := db.bulkCall(ctx, "storing files", func(ctx context.Context) error { return db.pool.SendBatch(ctx, &batch).Close() })
	if err != nil {
		return err
	}
	for i, file := range files {
		db.files.put(sums[i], file, len(file))
	}
	return nil
}

// MissingFiles returns, once each, those SHA-256 sums whose files the environment
// lacks. What other environments hold makes no difference. The uploads that it finds
// begin their lifetime anew.
func (db *DB) MissingFiles(ctx context.Context, env EnvironmentID, sums []string) ([]string, error) {
	sums = slices.Compact(slices.Sorted(slices.Values(sums)))
	hashes := db.fileHashes(sums)
	missing, err := list(ctx, db, "looking for files", pgx.RowTo[int], `
		WITH renewed AS (
			UPDATE holdings SET expires = now() + $4::interval WHERE environment = $1 AND content = ANY (ARRAY(
				SELECT content FROM holdings
				WHERE environment = $1 AND content = ANY ($2) AND expires < now() + $4::interval - interval '1 hour'
				FOR UPDATE SKIP LOCKED))
		)`+missingFiles, env, hashes.all, hashes.count, uploadLifetime)
	return column(missing, func(i int) string { return sums[i] }), err
}

// Bundle returns the files of a manifest, whichever environment holds them. One
// that is not stored is errors.NotFound. Recent files come from memory, and are
// shared: they must not be changed.
func (db *DB) Bundle(ctx context.Context, manifest model.Manifest) (*bundle.Bundle, error) {
	files := make(map[string][]byte, len(manifest.Files))
	var uncached []string
	for _, file := range manifest.Files {
		if data, ok := db.files.get(file.SHA256); ok {
			files[file.SHA256] = data
		} else {
			uncached = append(uncached, file.SHA256)
		}
	}
	var size int64
	err := db.readFiles(ctx, "reading the release's files", uncached, func(sum string, data []byte) error {
		size += int64(len(data))
		if err := bundle.CheckSize(0, size); err != nil { // a manifest may name far more than fits in memory
			return err
		}
		files[sum] = data
		db.files.put(sum, data, len(data))
		return nil
	})
	if err != nil {
		return nil, err
	}
	// The seal binds each content to its sum, so it need not be hashed again.
	for _, file := range manifest.Files {
		if _, ok := files[file.SHA256]; !ok {
			return nil, failure(errors.NotFound, "the content of %s is not stored", file.Path)
		}
	}
	return &bundle.Bundle{Manifest: manifest, Contents: files}, nil
}

// readFiles passes on, once each, those of the files with these SHA-256 sums that are stored.
func (db *DB) readFiles(ctx context.Context, doing string, sums []string, take func(sum string, data []byte) error) error {
	if len(sums) == 0 {
		return nil
	}
	hashes := db.fileHashes(sums).all
	byHash, taken := make(map[string]string, len(hashes)), map[string]bool{}
	for i, hash := range hashes {
		byHash[string(hash)] = sums[i%len(sums)]
	}
	return db.bulkCall(ctx, doing, func(ctx context.Context) error {
		rows, _ := db.pool.Query(ctx, `SELECT hash, sealed FROM contents WHERE hash = ANY ($1)`, hashes) // rows carries the error
		var c content
		_, err := pgx.ForEachRow(rows, []any{&c.Hash, &c.Sealed}, func() error {
			sum := byHash[string(c.Hash)]
			if taken[sum] { // it is stored under two keys
				return nil
			}
			taken[sum] = true
			data, err := db.unseal(c.Sealed, contentPlace(c.Hash))
			if err != nil {
				return err
			}
			return take(sum, data)
		})
		return err
	})
}
