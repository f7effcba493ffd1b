package releasedb

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
)

// AddFiles stores files for an environment's releases to name by SHA-256. It keeps
// the slices, which must not be changed afterwards.
func AddFiles(ctx context.Context, db *state.DB, env state.EnvironmentID, files [][]byte) error {
	var contents []contentdb.Content
	for _, file := range files {
		sum := bundle.Sum(file)
		if len(file) <= bundle.PieceSize {
			share(db, sum, file)
			contents = append(contents, contentdb.New(db, contentdb.FileHash(db, sum), file))
		} else if err := AddLarge(ctx, db, env, sum, bundle.InMemory(file)); err != nil {
			return err
		}
	}
	var batch pgx.Batch
	contentdb.Lock(&batch)
	contentdb.Store(&batch, env, contents)
	return pg.BulkSend(ctx, db, "storing files", &batch)
}

// share offers a file's content to later bundles. It counts against the memory cap while any of them has it.
func share(db *state.DB, sum string, content []byte) {
	pg.PerDB[fileCache](db).put(sum, content, len(content))
	if len(content) > 0 {
		memory.Tie(memory.Process(), &content[0], int64(cap(content)))
	}
}

// MissingFiles returns, once each, those SHA-256 sums whose files the
// environment lacks. What other environments hold makes no difference. Each
// upload that it finds gets a new contentdb.UploadLifetime.
func MissingFiles(ctx context.Context, db *state.DB, env state.EnvironmentID, sums []string) ([]string, error) {
	sums = slices.Compact(slices.Sorted(slices.Values(sums)))
	missing, err := pg.List(ctx, db, "looking for files", pgx.RowTo[int], `
		WITH renewed AS (
			UPDATE holdings SET expires = now() + $4::interval WHERE environment = $1 AND content = ANY (ARRAY(
				SELECT content FROM holdings
				WHERE environment = $1 AND content = ANY ($2) AND expires < now() + $4::interval - interval '1 hour'
				FOR UPDATE SKIP LOCKED))
		)`+contentdb.MissingFiles, env, contentdb.FileHashes(db, sums), len(sums), contentdb.UploadLifetime)
	return pg.Column(missing, func(i int) string { return sums[i] }), err
}

// Bundle returns the files of a manifest, whichever environment holds them. One
// that is not stored is errors.NotFound. Recent files come from memory, and are
// shared: they must not be changed. Large ones stay in the database.
func Bundle(ctx context.Context, db *state.DB, manifest model.Manifest) (*bundle.Bundle, error) {
	files := make(map[string][]byte, len(manifest.Files))
	var uncached []string
	for _, file := range manifest.Files {
		if data, ok := pg.PerDB[fileCache](db).get(file.SHA256); ok {
			files[file.SHA256] = data
		} else {
			uncached = append(uncached, file.SHA256)
		}
	}
	account := memory.Process().Borrow()
	defer account.Close()
	var size int64
	large, err := contentdb.ReadFiles(ctx, db, "reading the release's files", uncached, func(sum string, data []byte) error {
		size += int64(len(data))
		files[sum] = data
		return cmp.Or(bundle.CheckSize(0, size), account.Need(size))
	})
	if err != nil {
		return nil, err
	}
	for _, sum := range slices.Compact(slices.Sorted(slices.Values(uncached))) {
		if content, ok := files[sum]; ok {
			share(db, sum, content)
		}
	}
	// The seal binds each content to its sum, so it need not be hashed again.
	b := &bundle.Bundle{Manifest: manifest, Contents: files}
	for _, file := range manifest.Files {
		if size, ok := large[file.SHA256]; ok {
			b.AddLarge(file.SHA256, Large(db, file.SHA256, size))
		} else if _, ok := files[file.SHA256]; !ok {
			return nil, errkind.Errorf(errors.NotFound, "the content of %s is not stored", file.Path)
		}
	}
	return b, nil
}

// unwanted is the condition for a row of holdings that expired before $1, and that no open proposal needs.
const unwanted = `expires < $1 AND NOT EXISTS (
	SELECT FROM proposals p WHERE p.environment = holdings.environment AND status = 'open' AND content = ANY (files))`

// PurgeUploads drops up to limit uploads that no release came to use, frees the content
// that nothing else uses, and returns how many it dropped.
func PurgeUploads(ctx context.Context, db *state.DB, now time.Time, limit int) (int64, error) {
	// Usually nothing is due. Checking that first avoids the exclusive lock, for which new releases would wait.
	due, err := pg.One(ctx, db, "purging uploads", nil, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM holdings WHERE `+unwanted+`)`, now)
	if err != nil || !due {
		return 0, err
	}
	var dropped int64
	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, pg.ContentLock)
	pg.First(&batch, &dropped, pgx.ErrNoRows, pgx.RowTo[int64], `
		WITH dropped AS (
			DELETE FROM holdings WHERE (content, environment) IN (
				SELECT content, environment FROM holdings WHERE `+unwanted+` LIMIT $2 FOR UPDATE SKIP LOCKED)
			RETURNING content, environment
		), freed AS (
			DELETE FROM contents WHERE hash = ANY (ARRAY(SELECT content FROM dropped)) AND NOT EXISTS (
				SELECT FROM holdings h WHERE h.content = hash AND (h.content, h.environment) NOT IN (TABLE dropped))
				AND NOT EXISTS (SELECT FROM pins WHERE content = hash)
		)
		SELECT count(*) FROM dropped`, now, limit)
	err = pg.BulkSend(ctx, db, "purging uploads", &batch)
	return dropped, err
}
