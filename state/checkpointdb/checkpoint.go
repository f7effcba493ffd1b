// Package checkpointdb takes, lists, deletes and restores checkpoints, and keeps the registry of
// their names. A checkpoint's files are stored by content, and it pins the content that it uses.
package checkpointdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
	"github.com/reeve/reeve/state/releasedb"
)

// State says whether a checkpoint is complete, and whether it still has its files.
type State string

// The states.
const (
	Active           State = "active" // it is being taken
	Completed        State = "completed"
	Failed           State = "error" // it could not be taken, and has no files
	PartiallyDeleted State = "partially_deleted"
	Deleted          State = "deleted"
)

// Cause says why a checkpoint was taken.
type Cause string

// The causes.
const (
	OnRequest     Cause = "request"
	OnInterval    Cause = "interval"
	BeforeImport  Cause = "import"
	BeforeDestroy Cause = "destroy"
)

// Checkpoint is a stored checkpoint, without the content of its files.
type Checkpoint struct {
	checkpoint.Origin
	checkpoint.Listing
	Sequence      int64               // rises with each checkpoint of any environment
	EnvironmentID state.EnvironmentID // which may have been removed since
	Actor         string
	Cause         Cause
	State         State
	Reason        string // of an error or a deletion
	Release       int
	Deployed      bool // it had a release, and every resource was deployed
	Freeing       bool // some of its files were deleted, and the janitor has not yet freed their content
	Registered    []checkpoint.Ref
}

const checkpointColumns = `
	c.id, c.environment_name, c.created, c.sequence, c.environment, c.actor, c.cause, c.state, c.reason, c.release, c.deployed,
	c.deletions > 0, c.sealed, (
		SELECT jsonb_agg(jsonb_build_object('name', name, 'version', version) ORDER BY name, version)
		FROM registrations WHERE checkpoint = c.id)`

func listingPlace(id string) seal.Place { return seal.Place{"checkpoints", id} }

func scanCheckpoint(db *state.DB) pgx.RowToFunc[Checkpoint] {
	return func(row pgx.CollectableRow) (c Checkpoint, err error) {
		var sealed []byte
		err = row.Scan(&c.ID, &c.Environment, &c.Created, &c.Sequence, &c.EnvironmentID, &c.Actor, &c.Cause, &c.State, &c.Reason,
			&c.Release, &c.Deployed, &c.Freeing, &sealed, &c.Registered)
		c.Created = c.Created.UTC()
		if err == nil {
			c.Listing, err = pg.UnsealOptional[checkpoint.Listing](db, sealed, listingPlace(c.ID))
		}
		return c, err
	}
}

// NotFound returns the answer for a checkpoint that is missing or hidden.
func NotFound(ref checkpoint.Ref) error {
	return errkind.Errorf(errors.NotFound, "there is no checkpoint %s; `reeve checkpoint list --all` and `reeve checkpoint registry` show them", ref)
}

// Get returns a checkpoint, or errors.NotFound.
func Get(ctx context.Context, db *state.DB, ref checkpoint.Ref) (Checkpoint, error) {
	return pg.One(ctx, db, "reading the checkpoint", NotFound(ref), scanCheckpoint(db), `
		SELECT `+checkpointColumns+` FROM checkpoints c WHERE id = coalesce(nullif($1, ''), (
			SELECT checkpoint FROM registrations WHERE name = $2 AND $3::bigint IN (0, version) ORDER BY version DESC LIMIT 1))`,
		pg.Clean(ref.ID), pg.Clean(ref.Name), ref.Version)
}

// Query asks for one page of checkpoints. One must pass every filter that is set.
type Query struct {
	Environments    []state.EnvironmentID // nil for any, removed ones included
	EnvironmentName string
	State           State // empty for all but the deleted
	After           int64 // the Sequence of the last of the page before, or 0
	Limit           int
}

// List lists checkpoints, newest first.
func List(ctx context.Context, db *state.DB, q Query) ([]Checkpoint, error) {
	return pg.List(ctx, db, "listing checkpoints", scanCheckpoint(db), `
		SELECT `+checkpointColumns+` FROM checkpoints c
		WHERE ($1::bigint[] IS NULL OR environment = ANY ($1)) AND $2 IN ('', environment_name)
			AND (state = $3 OR $3 = '' AND state <> 'deleted') AND ($4::bigint = 0 OR sequence < $4)
		ORDER BY sequence DESC LIMIT $5`, q.Environments, pg.Clean(q.EnvironmentName), pg.Clean(q.State), q.After, q.Limit)
}

// usable refuses a checkpoint that has no files.
func (c Checkpoint) usable() error {
	switch c.State {
	case Active:
		return errkind.Errorf(state.ErrInUse, "the checkpoint %s is still being taken", c.ID)
	case Failed:
		return errkind.Invalidf("the checkpoint %s has no files, since it could not be taken: %s", c.ID, c.Reason)
	case Deleted:
		return errkind.Invalidf("the checkpoint %s has no files, since %s", c.ID, c.Reason)
	}
	return nil
}

// Open returns those files of a checkpoint that are wanted, with their content.
func Open(ctx context.Context, db *state.DB, c Checkpoint, wanted func(path string) bool) (*checkpoint.Checkpoint, error) {
	if err := c.usable(); err != nil {
		return nil, err
	}
	listing := c.Only(wanted)
	account, end := memory.AccountOf(ctx)
	defer end()
	if err := account.Await(ctx, listing.MemoryToOpen()); err != nil {
		return nil, errors.Annotate(err, "the controller has no room to open the checkpoint")
	}
	var sums []string
	for _, file := range listing.Files {
		sums = append(sums, file.Pieces()...)
	}
	pieces := make(map[string][]byte, len(sums))
	large, err := contentdb.ReadFiles(ctx, db, "reading the checkpoint's files", sums, func(sum string, data []byte) error {
		pieces[sum] = data
		return nil
	})
	if err != nil {
		return nil, err
	}
	var release bundle.Bundle
	for _, file := range listing.Files {
		for _, sum := range file.Pieces() {
			if size, ok := large[sum]; ok && checkpoint.IsConfiguration(file.Path) {
				release.AddLarge(sum, releasedb.Large(db, sum, size))
			} else if ok { // some release has a file with the same content
				if pieces[sum], err = releasedb.Large(db, sum, size).Bytes(); err != nil {
					return nil, err
				}
			} else if _, ok := pieces[sum]; !ok {
				return nil, errkind.Invalidf("the file %s was deleted from the checkpoint while it was read", file.Path)
			}
		}
	}
	opened := checkpoint.Join(c.Origin, listing, pieces)
	opened.Large = release.Large
	return opened, nil
}

// lockCheckpoints returns checkpoints, by id, that nothing else can change until tx
// ends. One that is missing is errors.NotFound.
func lockCheckpoints(ctx context.Context, db *state.DB, tx pgx.Tx, ids ...string) (map[string]Checkpoint, error) {
	var all []Checkpoint
	var batch pgx.Batch
	// The second statement begins once the locks are held, and so sees all registrations.
	batch.Queue(`SELECT FROM checkpoints WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, ids)
	pg.Collect(&batch, &all, scanCheckpoint(db), `SELECT `+checkpointColumns+` FROM checkpoints c WHERE id = ANY ($1)`, ids)
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}
	byID := make(map[string]Checkpoint, len(all))
	for _, c := range all {
		byID[c.ID] = c
	}
	for _, id := range ids {
		if _, ok := byID[id]; !ok {
			return nil, NotFound(checkpoint.Ref{ID: id})
		}
	}
	return byID, nil
}

// changeUsable runs work in a transaction that has locked a checkpoint, unless that has no files. Then it
// sends what work has queued, and wakes the checkpoint's watchers.
func changeUsable(ctx context.Context, db *state.DB, doing, id string, work func(context.Context, pgx.Tx, Checkpoint, *pgx.Batch) error) error {
	return pg.BulkTransact(ctx, db, doing, func(ctx context.Context, tx pgx.Tx) error {
		locked, err := lockCheckpoints(ctx, db, tx, id)
		if err != nil {
			return err
		}
		if err := locked[id].usable(); err != nil {
			return err
		}
		var batch pgx.Batch
		if err := work(ctx, tx, locked[id], &batch); err != nil {
			return err
		}
		pg.Notify(&batch, topic.Checkpoints(locked[id].EnvironmentID))
		return tx.SendBatch(ctx, &batch).Close()
	})
}

// SetMetadata removes some keys of a checkpoint's metadata, and merges others in.
func SetMetadata(ctx context.Context, db *state.DB, id string, set map[string]string, unset []string) (changed Checkpoint, err error) {
	err = changeUsable(ctx, db, "changing the checkpoint", id, func(_ context.Context, _ pgx.Tx, c Checkpoint, batch *pgx.Batch) error {
		if err := c.SetMetadata(set, unset); err != nil {
			return err
		}
		changed = c
		sealed, err := pg.SealJSON(db, c.Listing, listingPlace(id))
		batch.Queue(`UPDATE checkpoints SET sealed = $2 WHERE id = $1`, id, sealed)
		return err
	})
	return changed, err
}

// Age compares an environment with its last checkpoint, which decides when the next one is due.
type Age struct {
	Environment state.Environment
	// Since is the time from the last checkpoint, or else from the environment's creation.
	Since time.Duration
	// Changed says that a checkpoint taken now would differ from the last.
	Changed bool
}

// GetAge compares an environment with its last checkpoint.
func GetAge(ctx context.Context, db *state.DB, env state.EnvironmentID) (Age, error) {
	scan := func(row pgx.CollectableRow) (d Age, err error) {
		var digest string
		err = row.Scan(append(d.Environment.ScanTargets(), &d.Since, &digest)...)
		d.Changed = digest != changeDigest(d.Environment) && !d.Environment.IsEmpty()
		return d, err
	}
	return pg.One(ctx, db, "looking for the last checkpoint", state.ErrEnvironmentGone, scan, `
		SELECT `+pg.EnvironmentColumns+`, now() - coalesce(last.created, e.created), coalesce(last.mark, '')
		FROM environments e LEFT JOIN LATERAL (
			SELECT created, mark FROM checkpoints WHERE environment = e.id AND mark <> '' ORDER BY sequence DESC LIMIT 1
		) last ON true WHERE e.id = $1`, env)
}
