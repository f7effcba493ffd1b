package checkpointdb

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/contentdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	// A checkpoint keeps the newest actions, within both of these.
	keptActions     = 10_000
	keptActionBytes = 64 << 20
	// pinBatchBytes bounds what one transaction stores, unless a single file is larger.
	pinBatchBytes = 8 << 20
	// recordFailureTimeout bounds the recording of a failure, which goes on after the caller's context has ended.
	recordFailureTimeout = 2 * time.Second
)

// changeDigest returns a text that changes with each release, request, action and
// setting. It is stored in the column mark. The environment's revision would not
// do, since it also changes whenever an agent reconnects.
func changeDigest(e state.Environment) string {
	return bundle.Sum(fmt.Append(nil, e.Progress.Release, e.Progress.Request, e.LastPosition, e.Settings))
}

// Options says why, and for whom, a checkpoint is taken.
type Options struct {
	Cause    Cause
	Actor    string
	Metadata map[string]string
	// Owner is set when a worker takes the checkpoint, to the id of its controller. Take is
	// then state.ErrDeposed unless that controller owns the environment.
	Owner string

	approval string // see TakeBeforeDestroy
}

// Take stores an environment as of its last commit, and then deletes those of its
// checkpoints that retention does not keep. It takes no lock that a scheduler
// needs. A checkpoint that fails is left in the state Failed.
func Take(ctx context.Context, db *state.DB, env state.EnvironmentID, options Options) (Checkpoint, error) {
	if err := new(checkpoint.Listing).SetMetadata(options.Metadata, nil); err != nil {
		return Checkpoint{}, err
	}
	absent := state.ErrEnvironmentGone
	if options.Owner != "" {
		absent = state.ErrDeposed
	}
	origin, err := pg.One(ctx, db, "beginning the checkpoint", absent, pgx.RowToStructByPos[checkpoint.Origin], `
		INSERT INTO checkpoints (id, environment, environment_name, actor, cause)
		SELECT $1, id, name, $3, $4 FROM environments WHERE id = $2 AND $5 IN ('', owner)
		RETURNING id, environment_name, created`, checkpoint.NewID(), env, pg.Clean(options.Actor), options.Cause, options.Owner)
	if err != nil {
		return Checkpoint{}, err
	}
	if err := complete(ctx, db, env, origin, options); err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordFailureTimeout)
		defer cancel()
		var batch pgx.Batch
		batch.Queue(`UPDATE checkpoints SET state = 'error', reason = $2, deletions = deletions + 1 WHERE id = $1 AND state = 'active'`,
			origin.ID, pg.Clean(err.Error()))
		queueRetention(&batch, env)
		_ = pg.Send(ctx, db, "recording the failure", &batch) // if this fails too, Expire marks it later
		return Checkpoint{}, errors.Annotate(err, "taking a checkpoint")
	}
	return Get(ctx, db, checkpoint.Ref{ID: origin.ID})
}

var errAbandoned = errors.New("it was given up, since it took too long or its environment changed hands")

// complete stores the files of a checkpoint whose row has just been inserted, and marks it as completed.
func complete(ctx context.Context, db *state.DB, id state.EnvironmentID, origin checkpoint.Origin, options Options) error {
	account := memory.Process().Borrow()
	defer account.Close()
	var env state.Environment
	// Each try begins with all the memory that the last had come to need.
	captured, err := memory.Retry(func(need int64) error { return account.Regain(ctx, need) }, func() (c checkpoint.Environment, err error) {
		c, env, err = capture(memory.WithAccount(ctx, account), db, id)
		return c, err
	})
	if err != nil {
		return err
	}
	c, err := checkpoint.New(origin, captured, options.Metadata)
	if err != nil {
		return err
	}
	if err := pin(ctx, db, c.ID, c.Split()); err != nil {
		return err
	}
	if err := pinLarge(ctx, db, c.ID, slices.Collect(maps.Keys(c.Large))); err != nil {
		return err
	}
	sealed, err := pg.SealJSON(db, c.Listing, listingPlace(c.ID))
	if err != nil {
		return err
	}
	deployed := len(captured.Release.Manifest.Files) > 0 && env.Progress.Status == model.ReleaseDeployed &&
		!slices.ContainsFunc(captured.Resources, func(r model.Resource) bool { return r.Status != model.Deployed && r.Status != model.Orphaned })
	var batch pgx.Batch
	pg.Need(&batch, errAbandoned, `
		UPDATE checkpoints SET state = 'completed', release = $2, deployed = $3, mark = $4, sealed = $5, revision = $7, approval = $8
		WHERE id = $1 AND state = 'active' AND ($6 = '' OR EXISTS (SELECT FROM environments WHERE id = environment AND owner = $6))`,
		c.ID, env.Progress.Release, deployed, changeDigest(env), sealed, options.Owner, env.Revision, options.approval)
	queueRetention(&batch, id)
	return pg.Send(ctx, db, "completing the checkpoint", &batch)
}

// capture reads all that a checkpoint holds. The scheduler's rows are read in one
// snapshot. The release and the actions are read afterwards, by the number and the
// position in that snapshot, so later commits do not change them.
func capture(ctx context.Context, db *state.DB, id state.EnvironmentID) (c checkpoint.Environment, env state.Environment, err error) {
	snapshot, env, err := resourcedb.SnapshotWithEnvironment(ctx, db, id)
	if err != nil {
		return c, env, err
	}
	controls, err := db.Controls(ctx, id)
	if err != nil {
		return c, env, err
	}
	c = checkpoint.Environment{
		UUID: env.UUID, Revision: env.Revision, Settings: env.Settings, PausedAgents: controls.PausedAgents, Progress: env.Progress,
		Resources: snapshot.Resources, Providers: snapshot.Providers, Outputs: snapshot.Outputs, Offers: snapshot.Published.Offers,
	}
	if env.Progress.Release > 0 {
		if c.Release, err = releasedb.GetRelease(ctx, db, id, env.Progress.Release); err != nil {
			return c, env, err
		}
		files, err := releasedb.Bundle(ctx, db, c.Release.Manifest)
		if err != nil {
			return c, env, err
		}
		c.Files, c.Large = files.Contents, files.Large
	}
	if c.Builds, err = buildsInUse(ctx, db, id, c.Release, c.Providers); err != nil {
		return c, env, err
	}
	c.Actions, err = lastActions(ctx, db, id, env.LastPosition)
	return c, env, err
}

// buildsInUse returns the release's builds, and those that agents brought for it later.
func buildsInUse(ctx context.Context, db *state.DB, env state.EnvironmentID, release model.Release, providers []model.StoredProvider) ([]model.ProviderBuild, error) {
	chosen := map[model.ProviderSource]string{}
	maps.Copy(chosen, release.Providers)
	for _, provider := range providers {
		if _, ok := chosen[provider.Source]; ok || provider.Source.IsBuiltIn() {
			continue
		}
		known, err := releasedb.Builds(ctx, db, env, provider.Source)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(known, func(b model.ProviderBuild) bool { return b.Version == provider.Version }); i >= 0 {
			chosen[provider.Source] = known[i].Build
		}
	}
	return pg.TryColumn(slices.Sorted(maps.Keys(chosen)), func(source model.ProviderSource) (model.ProviderBuild, error) {
		return releasedb.GetBuild(ctx, db, env, source, chosen[source])
	})
}

// lastActions returns the newest actions that had ended at a position, oldest first.
func lastActions(ctx context.Context, db *state.DB, env state.EnvironmentID, through state.Position) (actions []model.Action, err error) {
	q := resourcedb.ActionQuery{Order: resourcedb.ByEnd, After: (through + 1).Bookmark(), WithLogs: true, Limit: 500}
	for size, more := 0, true; more && len(actions) < keptActions && size < keptActionBytes; {
		page, err := resourcedb.Actions(ctx, db, env, q)
		if err != nil {
			return nil, err
		}
		for _, action := range page {
			actions, q.After = append(actions, action.Action), action.Bookmark(resourcedb.ByEnd)
			for _, line := range action.Logs {
				size += len(line.Message)
			}
			for _, diff := range action.Diff {
				size += len(diff.Before) + len(diff.After)
			}
		}
		more = len(page) == q.Limit
	}
	slices.Reverse(actions)
	return actions, nil
}

// pin keeps the pieces of a checkpoint's files from being freed, and stores
// those that are new. They are given by their SHA-256 sums.
func pin(ctx context.Context, db *state.DB, id string, pieces map[string][]byte) error {
	fresh := make(map[string][]byte, len(pieces)) // by keyed hash
	hashes := make([][]byte, 0, len(pieces))
	for sum, piece := range pieces {
		hash := contentdb.FileHash(db, sum)
		fresh[string(hash)], hashes = piece, append(hashes, hash)
	}
	slices.SortFunc(hashes, bytes.Compare) // as contentdb.Store does, so that two writers cannot deadlock
	for some := range slices.Chunk(hashes, 5000) {
		stored, err := pinStored(ctx, db, id, some, nil)
		if err != nil {
			return err
		}
		for _, hash := range stored {
			delete(fresh, string(hash))
		}
	}
	hashes = slices.DeleteFunc(hashes, func(hash []byte) bool { _, ok := fresh[string(hash)]; return !ok })
	for len(hashes) > 0 {
		var sealed [][]byte
		for size := 0; len(sealed) < len(hashes) && size < pinBatchBytes; size += len(sealed[len(sealed)-1]) {
			hash := hashes[len(sealed)]
			sealed = append(sealed, contentdb.New(db, hash, fresh[string(hash)]).Sealed)
		}
		if _, err := pinStored(ctx, db, id, hashes[:len(sealed)], sealed); err != nil {
			return err
		}
		hashes = hashes[len(sealed):]
	}
	return nil
}

// pinLarge keeps a release's large files from being freed. They are stored already, under one key or another.
func pinLarge(ctx context.Context, db *state.DB, id string, sums []string) error {
	if len(sums) == 0 {
		return nil
	}
	pinned, err := pinStored(ctx, db, id, contentdb.FileHashes(db, sums), nil)
	if err == nil && len(pinned) < len(sums) {
		return errors.New("a file of its release was removed meanwhile")
	}
	return err
}

// pinStored first stores the contents, unless sealed is nil. Then it pins those of the
// hashes that are stored, and returns them. It locks the checkpoint's row, so a
// checkpoint that Expire has marked as failed gets no more pins.
func pinStored(ctx context.Context, db *state.DB, id string, hashes, sealed [][]byte) (pinned [][]byte, err error) {
	const isActive = `EXISTS (SELECT FROM checkpoints WHERE id = $1 AND state = 'active')`
	var batch pgx.Batch
	contentdb.Lock(&batch)
	pg.Need(&batch, errAbandoned, `UPDATE checkpoints SET touched = now() WHERE id = $1 AND state = 'active'`, id)
	if sealed != nil {
		batch.Queue(`INSERT INTO contents (hash, sealed) SELECT * FROM unnest($2::bytea[], $3::bytea[]) WHERE `+isActive+` ON CONFLICT DO NOTHING`,
			id, hashes, sealed)
	}
	pg.Collect(&batch, &pinned, pgx.RowTo[[]byte],
		`INSERT INTO pins (content, checkpoint) SELECT hash, $1 FROM contents WHERE hash = ANY ($2) AND `+isActive+` RETURNING content`, id, hashes)
	err = pg.BulkSend(ctx, db, "storing the checkpoint's files", &batch)
	return pinned, err
}

// Destruction describes destroys that have been approved and have yet to start.
type Destruction struct {
	// Release and Request are the newest of each when the destroys start. Every approval is
	// a release or a request, so the pair identifies the approval.
	Release int
	Request int64
	// What names the objects for a user, as in "everything" or "aws_s3_bucket.logs".
	What  string
	Actor string
	Owner string // as in Options
}

// TakeBeforeDestroy makes sure that a checkpoint holds what is about to be destroyed.
// It takes none if one was taken for the same approval and still holds every object as it is.
func TakeBeforeDestroy(ctx context.Context, db *state.DB, env state.EnvironmentID, d Destruction) error {
	approval := fmt.Sprintf("%d/%d", d.Release, d.Request)
	held, err := pg.One(ctx, db, "looking for a checkpoint", nil, pgx.RowTo[bool], `
		SELECT true FROM (
			SELECT revision FROM checkpoints WHERE environment = $1 AND approval = $2 AND state = 'completed' ORDER BY sequence DESC LIMIT 1
		) c WHERE NOT EXISTS (SELECT FROM versions v WHERE environment = $1 AND v.revision > c.revision AND sealed IS NOT NULL)`, env, approval)
	if held || err != nil {
		return err
	}
	_, err = Take(ctx, db, env, Options{
		Cause: BeforeDestroy, Actor: d.Actor, Owner: d.Owner, Metadata: map[string]string{"destroys": pg.Clip(d.What)}, approval: approval,
	})
	return err
}
