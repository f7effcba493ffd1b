package contentdb

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// A large file has a row of contents like any other, which holds only its size. Its bytes are rows of
// pieces, which go when that row does. So holdings and pins treat all files alike.
//
// While it is uploaded, its pieces belong to a row that only that environment can name, and that expires
// like any upload. They move to the file's own row once they are found to have its SHA-256.

// sizePlace binds a large file's row to its size.
func sizePlace(hash []byte, size int64) seal.Place {
	return append(Place(hash), strconv.FormatInt(size, 10))
}

func piecePlace(sum string, n int) seal.Place { return seal.Place{"pieces", sum, strconv.Itoa(n)} }

// fileLocks is the class of the advisory locks that order the writers of one large file.
const fileLocks = 0x66696c65

// largeFile is one large file, in a transaction that alone may write it.
type largeFile struct {
	db   *state.DB
	tx   pgx.Tx
	sum  string
	size int64
}

func lockLarge(ctx context.Context, db *state.DB, tx pgx.Tx, sum string, size int64) (largeFile, error) {
	var batch pgx.Batch
	Lock(&batch)
	batch.Queue(`SELECT pg_advisory_xact_lock($1, $2)`, fileLocks, int32(binary.BigEndian.Uint32(FileHash(db, sum))))
	return largeFile{db, tx, sum, size}, tx.SendBatch(ctx, &batch).Close()
}

func (f largeFile) hashes() [][]byte { return FileHashes(f.db, []string{f.sum}) }

// addRow adds a row for the file's pieces, unless that is there.
func (f largeFile) addRow(ctx context.Context, hash []byte) error {
	_, err := f.tx.Exec(ctx, `INSERT INTO contents (hash, sealed, size) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		hash, pg.Seal(f.db, nil, sizePlace(hash, f.size)), f.size)
	return err
}

// hold gives an environment those of the rows that exist, as uploads, and reports whether any does.
func (f largeFile) hold(ctx context.Context, env state.EnvironmentID, hashes ...[]byte) (stored bool, _ error) {
	err := f.tx.QueryRow(ctx, `
		WITH stored AS (SELECT hash FROM contents WHERE hash = ANY ($2)), held AS (
			INSERT INTO holdings (environment, content, expires) SELECT $1, hash, now() + $3::interval FROM stored ON CONFLICT DO NOTHING)
		SELECT EXISTS (TABLE stored)`, env, hashes, UploadLifetime).Scan(&stored)
	return stored, err
}

func (f largeFile) addPiece(ctx context.Context, hash []byte, n int, piece []byte) error {
	_, err := f.tx.Exec(ctx, `INSERT INTO pieces (content, number, sealed) VALUES ($1, $2, $3)`, hash, n, pg.Seal(f.db, piece, piecePlace(f.sum, n)))
	return err
}

func (f largeFile) addPieces(ctx context.Context, hash []byte, content bundle.Large) error {
	for n := range bundle.PieceCount(f.size) {
		piece, err := content.Piece(n)
		if err == nil {
			err = f.addPiece(ctx, hash, n, piece)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// StoreLarge stores a large file for an environment, as an upload. The content must be known to have that
// SHA-256. It is not read if the database has it already.
func StoreLarge(ctx context.Context, db *state.DB, tx pgx.Tx, env state.EnvironmentID, sum string, content bundle.Large) error {
	f, err := lockLarge(ctx, db, tx, sum, content.Size)
	if err != nil {
		return err
	}
	if stored, err := f.hold(ctx, env, f.hashes()...); stored || err != nil {
		return err
	}
	hash := FileHash(db, sum)
	if err := f.addRow(ctx, hash); err != nil {
		return err
	}
	if _, err := f.hold(ctx, env, hash); err != nil {
		return err
	}
	return f.addPieces(ctx, hash, content)
}

// Part is a stretch of a large file: whole pieces, or what is left of the file.
type Part struct {
	SHA256       string
	Size, Offset int64
	Data         []byte
}

// Upload adds a part to an environment's upload of a large file, if the part begins where the upload stands.
// It returns how many bytes are stored by now. That is the file's size once the file is whole and verified.
func Upload(ctx context.Context, db *state.DB, env state.EnvironmentID, part Part) (stored int64, _ error) {
	intact := true
	err := pg.BulkTransact(ctx, db, "storing a part of a file", func(ctx context.Context, tx pgx.Tx) error {
		f, err := lockLarge(ctx, db, tx, part.SHA256, part.Size)
		if err != nil {
			return err
		}
		upload := pg.Keys(db).Chain().Current().Hash("upload", fmt.Append(nil, env, " ", f.sum, " ", f.size))
		var held bool
		var count int
		err = tx.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM holdings WHERE environment = $1 AND content = ANY ($2)), count(*) FROM pieces WHERE content = $3`,
			env, f.hashes(), upload).Scan(&held, &count)
		if stored = int64(count) * bundle.PieceSize; held {
			stored = f.size
		}
		if err != nil || held || stored != part.Offset || len(part.Data) == 0 {
			return err
		}
		if err := f.addRow(ctx, upload); err != nil {
			return err
		}
		if _, err := f.hold(ctx, env, upload); err != nil {
			return err
		}
		for piece := range slices.Chunk(part.Data, bundle.PieceSize) {
			if err := f.addPiece(ctx, upload, count, piece); err != nil {
				return err
			}
			count, stored = count+1, stored+int64(len(piece))
		}
		if stored == f.size {
			intact, err = f.finish(ctx, env, upload)
		}
		return err
	})
	if err == nil && !intact {
		return 0, errkind.Invalidf("the content does not have the SHA-256 %s; if its file was changed meanwhile, try again", part.SHA256)
	}
	return stored, err
}

// finish ends an upload that has all of its pieces. It keeps them if they are intact and the file is new.
func (f largeFile) finish(ctx context.Context, env state.EnvironmentID, upload []byte) (intact bool, _ error) {
	read := sha256.New()
	for n := range bundle.PieceCount(f.size) {
		piece, err := readPiece(ctx, f.db, f.tx, [][]byte{upload}, f.sum, n)
		if err != nil {
			return false, err
		}
		read.Write(piece)
	}
	var batch pgx.Batch
	if intact = hex.EncodeToString(read.Sum(nil)) == f.sum; intact {
		stored, err := f.hold(ctx, env, f.hashes()...)
		if hash := FileHash(f.db, f.sum); err == nil && !stored {
			err = f.addRow(ctx, hash)
			batch.Queue(`UPDATE pieces SET content = $2 WHERE content = $1`, upload, hash)
			batch.Queue(`UPDATE holdings SET content = $2, expires = now() + $3::interval WHERE content = $1`, upload, hash, UploadLifetime)
		}
		if err != nil {
			return false, err
		}
	}
	batch.Queue(`DELETE FROM holdings WHERE content = $1`, upload)
	batch.Queue(`DELETE FROM contents WHERE hash = $1`, upload)
	return intact, f.tx.SendBatch(ctx, &batch).Close()
}

// querier is a pool or a transaction.
type querier interface {
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

func readPiece(ctx context.Context, db *state.DB, from querier, hashes [][]byte, sum string, n int) ([]byte, error) {
	var sealed []byte
	err := from.QueryRow(ctx, `SELECT sealed FROM pieces WHERE content = ANY ($1) AND number = $2 LIMIT 1`, hashes, n).Scan(&sealed)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, errNoPiece
	} else if err != nil {
		return nil, err
	}
	return pg.Unseal(db, sealed, piecePlace(sum, n))
}

var errNoPiece = errkind.Errorf(errors.NotFound, "its content is not stored")

// ReadPiece returns one piece of a large file, or errors.NotFound.
func ReadPiece(ctx context.Context, db *state.DB, sum string, n int) (piece []byte, _ error) {
	read := func() error {
		return pg.Call(ctx, db, "reading a large file", func(ctx context.Context) (err error) {
			piece, err = readPiece(ctx, db, pg.Pool(db), FileHashes(db, []string{sum}), sum, n)
			return err
		})
	}
	err := read()
	if errors.Is(err, errNoPiece) {
		if err = split(ctx, db, sum); err == nil {
			err = read()
		}
	}
	return piece, err
}

// split cuts a large file into pieces if an earlier version of Reeve has stored it whole.
func split(ctx context.Context, db *state.DB, sum string) error {
	return pg.BulkTransact(ctx, db, "cutting a large file into pieces", func(ctx context.Context, tx pgx.Tx) error {
		f, err := lockLarge(ctx, db, tx, sum, 0)
		if err != nil {
			return err
		}
		var whole Content
		err = tx.QueryRow(ctx, `SELECT hash, sealed FROM contents WHERE hash = ANY ($1) AND size IS NULL LIMIT 1 FOR NO KEY UPDATE`,
			f.hashes()).Scan(&whole.Hash, &whole.Sealed)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil // another reader was quicker
		} else if err != nil {
			return err
		}
		data, err := pg.Unseal(db, whole.Sealed, Place(whole.Hash))
		if f.size = int64(len(data)); err != nil || f.size <= bundle.PieceSize {
			return err
		}
		if err := f.addPieces(ctx, whole.Hash, bundle.InMemory(data)); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE contents SET sealed = $2, size = $3 WHERE hash = $1`, whole.Hash, pg.Seal(db, nil, sizePlace(whole.Hash, f.size)), f.size)
		return err
	})
}
