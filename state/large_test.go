package state_test

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/releasedb"
)

// largeFile has three pieces.
func largeFile() (content []byte, sum string) {
	content = make([]byte, 2*bundle.PieceSize+7)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // it never fails
	return content, bundle.Sum(content)
}

// wantLarge checks that a large file can be read, and is not read before that is asked for.
func wantLarge(t *testing.T, db *state.DB, content []byte) {
	t.Helper()
	sum := bundle.Sum(content)
	b := must(releasedb.Bundle(t.Context(), db, model.Manifest{Files: []model.File{{Path: "large", SHA256: sum}}}))
	equal(t, "the contents in memory", len(b.Contents), 0)
	equal(t, "whether it is the same", bytes.Equal(must(b.Large[sum].Bytes()), content), true)
}

func TestAnUploadGoesOnWhereItStoppedAndIsStoredOnce(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	content, sum := largeFile()
	must(f.CreateEnvironment(ctx, "other"))
	size, other := int64(len(content)), own(t, f.DB, "other").env
	upload := func(env state.EnvironmentID, offset int64, data []byte) (int64, error) {
		return releasedb.AddPart(ctx, f.DB, env, releasedb.Part{SHA256: sum, Size: size, Offset: offset, Data: data})
	}
	first, rest := content[:bundle.PieceSize], content[bundle.PieceSize:]
	fails(t, "a part of a piece", errOf(upload(f.env, 0, first[1:])), errors.NotValid)
	fails(t, "too much", errOf(upload(f.env, 1, content)), errors.NotValid)
	equal(t, "after a part", must(upload(f.env, 0, first)), bundle.PieceSize)
	equal(t, "after the same again", must(upload(f.env, 0, first)), bundle.PieceSize)
	equal(t, "what is missing", must(releasedb.MissingFiles(ctx, f.DB, f.env, []string{sum})), []string{sum})
	fails(t, "another content", errOf(upload(other, 0, bytes.Repeat([]byte("x"), len(content)))), errors.NotValid)
	equal(t, "after the rest", must(upload(f.env, bundle.PieceSize, rest)), size)

	// Knowing the hash gives another environment nothing.
	equal(t, "where the other stands", must(upload(other, 0, nil)), 0)
	equal(t, "after its own upload", must(upload(other, 0, content)), size)
	equal(t, "the pieces", rowsIn(t, f.DB, "pieces"), 3)
	wantLarge(t, f.DB, content)
	equal(t, "rows in the clear", must(pg.One(ctx, f.DB, "searching", nil, pgx.RowTo[int],
		`SELECT count(*) FROM pieces WHERE position($1::bytea IN sealed) > 0`, content[:16])), 0)

	must(releasedb.AddPart(ctx, f.DB, f.env, releasedb.Part{SHA256: bundle.Sum(nil), Size: size, Data: first}))
	must(releasedb.PurgeUploads(ctx, f.DB, time.Now().Add(contentdb.UploadLifetime+time.Hour), 10))
	equal(t, "the pieces of what no release used", rowsIn(t, f.DB, "pieces"), 0)
}

func TestALargeFileStaysForAsLongAsACheckpointHasIt(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	content, _ := largeFile()
	must(f.CreateEnvironment(ctx, "other"))
	other := own(t, f.DB, "other")
	files := bundle.FromFiles(".", map[string]string{"large": string(content)})
	ok(t, releasedb.AddFiles(ctx, f.DB, other.env, [][]byte{content}))
	number, _, err := releasedb.AddRelease(ctx, f.DB, other.env, model.Release{Manifest: files.Manifest}, nil)
	ok(t, err)
	ok(t, other.Commit(ctx, &model.Commit{Progress: &model.Progress{Release: number, Status: model.ReleaseDeployed}}))
	c := take(t, other, checkpointdb.OnRequest)
	ok(t, f.RemoveEnvironment(ctx, other.env))
	wantLarge(t, f.DB, content)
	must(checkpointdb.Delete(ctx, f.DB, []string{c.ID}, nil, "test"))
	freeAll(t, f.DB)
	equal(t, "the pieces", rowsIn(t, f.DB, "pieces"), 0)
}

func TestALargeFileThatWasStoredWholeIsCutWhenAnAgentAsks(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	content, sum := largeFile()
	var batch pgx.Batch
	contentdb.Store(&batch, f.env, []contentdb.Content{contentdb.New(f.DB, contentdb.FileHash(f.DB, sum), content)})
	ok(t, pg.Send(ctx, f.DB, "storing it as the first version did", &batch))
	equal(t, "its last piece", must(releasedb.Piece(ctx, f.DB, sum, int64(len(content)), 2)), content[2*bundle.PieceSize:])
	wantLarge(t, f.DB, content)
	fails(t, "a file that is not stored", errOf(releasedb.Piece(ctx, f.DB, bundle.Sum(nil), int64(len(content)), 0)), errors.NotFound)
}
