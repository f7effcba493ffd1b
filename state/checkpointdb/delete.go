package checkpointdb

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// A deletion has two steps. First, one transaction takes the files off the checkpoint's listing, and
// raises the count of pending deletions in its row. Later the janitor calls FreeFiles, which drops
// the pins that the listing no longer names. That step needs only the row, so it can be interrupted
// and repeated, and a listing never names a file that is gone.

// WatchDeletions fires when files of any checkpoint are deleted.
func WatchDeletions(db *state.DB) *state.Watcher { return db.Watch(topic.CheckpointDeletions) }

// Deletion is what a request took from one checkpoint.
type Deletion struct {
	Checkpoint Checkpoint // as it is now
	Files      []string
}

// Delete deletes checkpoints or, if there are globs, their files that match
// any. If one of them is missing, registered or still being taken, it deletes nothing.
func Delete(ctx context.Context, db *state.DB, ids, globs []string, actor string) (deletions []Deletion, err error) {
	for _, glob := range globs {
		if err := checkpoint.CheckGlob(glob); err != nil {
			return nil, err
		}
	}
	whole := len(globs) == 0
	if whole {
		globs = []string{"**"}
	}
	err = pg.BulkTransact(ctx, db, "deleting checkpoints", func(ctx context.Context, tx pgx.Tx) error {
		locked, err := lockCheckpoints(ctx, db, tx, ids...)
		if err != nil {
			return err
		}
		var batch pgx.Batch
		for _, id := range ids {
			c, ok := locked[id]
			delete(locked, id)
			switch {
			case !ok: // it was named twice
				continue
			case len(c.Registered) > 0:
				return errkind.Errorf(state.ErrInUse, "nothing was deleted, since the checkpoint %s is registered as %s; `reeve checkpoint unregister %[2]s` frees it",
					id, c.Registered[0])
			case c.State == Active:
				return errkind.Errorf(state.ErrInUse, "nothing was deleted, since the checkpoint %s is still being taken", id)
			}
			files := c.Delete(globs)
			if len(files) > 0 || whole && c.State != Deleted {
				if err := saveDeletion(db, &batch, &c, actor); err != nil {
					return err
				}
			}
			deletions = append(deletions, Deletion{c, files})
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
	return deletions, err
}

func saveDeletion(db *state.DB, batch *pgx.Batch, c *Checkpoint, actor string) (err error) {
	var sealed []byte
	c.Freeing = true
	if slices.ContainsFunc(c.Files, func(f checkpoint.File) bool { return !f.Deleted }) {
		c.State, c.Reason = PartiallyDeleted, actor+" deleted some of its files"
		sealed, err = pg.SealJSON(db, c.Listing, listingPlace(c.ID))
	} else {
		c.State, c.Reason, c.Listing = Deleted, actor+" deleted it", checkpoint.Listing{}
	}
	batch.Queue(`UPDATE checkpoints SET state = $2, reason = $3, sealed = $4, deletions = deletions + 1, touched = now() WHERE id = $1`,
		c.ID, c.State, pg.Clean(c.Reason), sealed)
	pg.Notify(batch, topic.CheckpointDeletions, topic.Checkpoints(c.EnvironmentID))
	return err
}

// How many checkpoints of each kind retention keeps. It also keeps all
// that are registered or were taken on request.
const (
	keptLatest   = 10
	keptDeployed = 3
	// A checkpoint from before a destroy is the only record of the destroyed
	// objects, so periodic ones must not push it out.
	keptBeforeDestroy = 10
)

// queueRetention queues the deletion of an environment's checkpoints that retention does not
// keep. Failed checkpoints are counted separately, so that a run of failures cannot push out a
// good one. A checkpoint that is locked is skipped until the next time.
func queueRetention(batch *pgx.Batch, env state.EnvironmentID) {
	batch.Queue(`
		WITH ranked AS (
			SELECT id, row_number() OVER (PARTITION BY state = 'error' ORDER BY sequence DESC) AS age,
				deployed AND state = 'completed' AS good,
				row_number() OVER (PARTITION BY deployed AND state = 'completed' ORDER BY sequence DESC) AS good_age,
				cause = 'destroy' AND state = 'completed' AS precedes,
				row_number() OVER (PARTITION BY cause = 'destroy' AND state = 'completed' ORDER BY sequence DESC) AS precedes_age
			FROM checkpoints WHERE environment = $1 AND state NOT IN ('active', 'deleted')
		)
		UPDATE checkpoints SET state = 'deleted', reason = 'retention deleted it', sealed = NULL, deletions = deletions + 1, touched = now()
		WHERE id = ANY (ARRAY(
			SELECT id FROM checkpoints
			WHERE id IN (SELECT id FROM ranked WHERE age > $2 AND NOT (good AND good_age <= $3) AND NOT (precedes AND precedes_age <= $4))
				AND registered = 0 AND state <> 'deleted' AND (cause <> 'request' OR state = 'error')
			FOR NO KEY UPDATE SKIP LOCKED))`, env, keptLatest, keptDeployed, keptBeforeDestroy)
	pg.Notify(batch, topic.CheckpointDeletions, topic.Checkpoints(env))
}

const (
	// abandonedAfter is longer than any one step of taking a checkpoint may last.
	abandonedAfter = 15 * time.Minute
	// tombstoneLifetime is how long a deleted checkpoint is still shown as such.
	tombstoneLifetime = 30 * 24 * time.Hour
)

// Expire marks as failed the checkpoints whose controller stopped while taking
// them. It also removes the rows of up to limit checkpoints that were deleted
// long ago, unless a release was made from them.
func Expire(ctx context.Context, db *state.DB, now time.Time, limit int) error {
	_, err := pg.Exec(ctx, db, "expiring checkpoints", `
		WITH abandoned AS (
			UPDATE checkpoints SET state = 'error', reason = 'its controller stopped while taking it', deletions = deletions + 1
			WHERE id = ANY (ARRAY(SELECT id FROM checkpoints WHERE state = 'active' AND touched < $1 FOR NO KEY UPDATE SKIP LOCKED))
			RETURNING 1
		), forgotten AS (
			DELETE FROM checkpoints WHERE id = ANY (ARRAY(
				SELECT id FROM checkpoints c WHERE state = 'deleted' AND touched < $2 AND deletions = 0
					AND NOT EXISTS (SELECT FROM checkpoint_releases WHERE checkpoint = c.id)
				LIMIT $3 FOR UPDATE SKIP LOCKED))
		)
		SELECT pg_notify('reeve', $4) WHERE EXISTS (TABLE abandoned)`, now.Add(-abandonedAfter), now.Add(-tombstoneLifetime), limit, topic.CheckpointDeletions)
	return err
}

// FreeFiles does one step of the oldest pending deletion: it drops up to limit pins, and frees the
// content that nothing else uses. It reports whether any deletion was pending.
func FreeFiles(ctx context.Context, db *state.DB, limit int) (worked bool, err error) {
	type job struct {
		ID          string
		Environment state.EnvironmentID
		Deletions   int
		Sealed      []byte
	}
	jobs, err := pg.List(ctx, db, "looking for deletions", pgx.RowToStructByPos[job],
		`SELECT id, environment, deletions, sealed FROM checkpoints WHERE deletions > 0 ORDER BY sequence LIMIT 1`)
	if err != nil || len(jobs) == 0 {
		return false, err
	}
	// A listing only ever loses files, so an outdated one at worst keeps too much.
	j, kept := jobs[0], [][]byte{}
	listing, err := pg.UnsealOptional[checkpoint.Listing](db, j.Sealed, listingPlace(j.ID))
	if err != nil {
		return false, err
	}
	for _, file := range listing.Files {
		kept = append(kept, contentdb.FileHashes(db, file.Pieces())...)
	}
	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, pg.ContentLock)
	batch.Queue(`
		WITH dropped AS (
			DELETE FROM pins WHERE checkpoint = $1 AND content = ANY (ARRAY(
				SELECT content FROM pins WHERE checkpoint = $1 AND content <> ALL ($2) LIMIT $3))
			RETURNING content
		), freed AS (
			DELETE FROM contents WHERE hash = ANY (ARRAY(TABLE dropped))
				AND NOT EXISTS (SELECT FROM holdings WHERE content = hash)
				AND NOT EXISTS (SELECT FROM pins WHERE content = hash AND checkpoint <> $1)
		), done AS (
			UPDATE checkpoints SET deletions = 0 WHERE id = ANY (ARRAY(
				SELECT id FROM checkpoints WHERE id = $1 AND deletions = $4 AND (SELECT count(*) FROM dropped) < $3 FOR NO KEY UPDATE SKIP LOCKED))
			RETURNING 1
		)
		SELECT pg_notify('reeve', $5) FROM done`, j.ID, kept, limit, j.Deletions, topic.Checkpoints(j.Environment))
	return true, pg.BulkSend(ctx, db, "freeing a checkpoint's files", &batch)
}
