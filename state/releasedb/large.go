package releasedb

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
)

// Part is a stretch of a large file.
type Part = contentdb.Part

// AddPart goes on with an environment's upload of a large file, and returns how many of its bytes are
// stored. A part that does not begin there is ignored, so one without data only asks.
func AddPart(ctx context.Context, db *state.DB, env state.EnvironmentID, part Part) (int64, error) {
	rest, length := part.Size-part.Offset, int64(len(part.Data))
	switch {
	case part.Size <= bundle.PieceSize:
		return 0, errkind.Invalidf("a file of up to %d bytes is uploaded whole, and not in parts", bundle.PieceSize)
	case part.Offset < 0 || length > rest:
		return 0, errkind.Invalidf("a part of %d bytes at the offset %d lies outside a file of %d", length, part.Offset, part.Size)
	case length < rest && length%bundle.PieceSize != 0:
		return 0, errkind.Invalidf("each part but the last must have a multiple of %d bytes, not %d", bundle.PieceSize, length)
	}
	return contentdb.Upload(ctx, db, env, part)
}

// AddLarge is AddFiles for one large file, which must be known to have that SHA-256.
func AddLarge(ctx context.Context, db *state.DB, env state.EnvironmentID, sum string, content bundle.Large) error {
	return pg.BulkTransact(ctx, db, "storing a large file", func(ctx context.Context, tx pgx.Tx) error {
		return contentdb.StoreLarge(ctx, db, tx, env, sum, content)
	})
}

// Large returns a stored large file. It may outlive any caller's context, so only the database's own
// deadline bounds its reads.
func Large(db *state.DB, sum string, size int64) bundle.Large {
	return bundle.Large{Size: size, Piece: func(n int) ([]byte, error) { return Piece(context.Background(), db, sum, size, n) }}
}

// Piece returns one piece of a file of any size, whichever environment holds it, or errors.NotFound. The
// piece is shared, and must not be changed.
func Piece(ctx context.Context, db *state.DB, sum string, size int64, n int) (piece []byte, err error) {
	key := sum
	if size > bundle.PieceSize {
		key = fmt.Sprint(sum, "/", n)
	}
	if piece, ok := pg.PerDB[fileCache](db).get(key); ok {
		return piece, nil
	}
	if size > bundle.PieceSize {
		piece, err = contentdb.ReadPiece(ctx, db, sum, n)
	} else {
		_, err = contentdb.ReadFiles(ctx, db, "reading a file", []string{sum}, func(_ string, data []byte) error {
			piece = data
			return nil
		})
	}
	switch {
	case err != nil:
		return nil, err
	case len(piece) != bundle.PieceLength(size, n):
		return nil, errkind.Errorf(errors.NotFound, "no file of %d bytes is stored under that SHA-256", size)
	}
	pg.PerDB[fileCache](db).put(key, piece, len(piece))
	return piece, nil
}
