package checkpointdb

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// Registration is one version of a name in the registry.
type Registration struct {
	Name          string
	Version       int
	Checkpoint    string
	Created       time.Time
	Actor         string
	EnvironmentID state.EnvironmentID
	Environment   string
	Release       int
}

// Ref returns NAME@N.
func (r Registration) Ref() checkpoint.Ref { return checkpoint.Ref{Name: r.Name, Version: r.Version} }

// Register makes a completed checkpoint the next version of a name. If the checkpoint already
// has a version of that name, it returns that one. permit may refuse the registration; it is
// given the environment that the name's last version came from.
func Register(ctx context.Context, db *state.DB, id, name, actor string, permit func(last state.EnvironmentID) error) (ref checkpoint.Ref, err error) {
	if err := checkpoint.CheckName(name); err != nil {
		return ref, err
	}
	err = changeUsable(ctx, db, "registering the checkpoint", id, func(ctx context.Context, tx pgx.Tx, c Checkpoint, batch *pgx.Batch) error {
		if err := c.Need(func(string) bool { return true }); err != nil {
			return err
		}
		if c.State != Completed {
			return errkind.Invalidf("only a whole checkpoint can be registered, and %s is %s", id, c.State)
		}
		if len(c.Manifest().Files) == 0 {
			return errkind.Invalidf("the checkpoint %s holds no configuration to register", id)
		}
		for _, ref = range c.Registered {
			if ref.Name == name {
				return nil
			}
		}
		var last state.EnvironmentID
		ref = checkpoint.Ref{Name: name}
		if err := tx.QueryRow(ctx, `
			INSERT INTO registry_names (name, last_version, environment) VALUES ($1, 1, $2)
			ON CONFLICT (name) DO UPDATE SET last_version = registry_names.last_version + 1
			RETURNING last_version, environment`, name, c.EnvironmentID).Scan(&ref.Version, &last); err != nil {
			return err
		}
		batch.Queue(`UPDATE registry_names SET environment = $2 WHERE name = $1`, name, c.EnvironmentID)
		batch.Queue(`UPDATE checkpoints SET registered = registered + 1 WHERE id = $1`, id)
		batch.Queue(`INSERT INTO registrations (name, version, checkpoint, actor) VALUES ($1, $2, $3, $4)`, name, ref.Version, id, pg.Clean(actor))
		return permit(last)
	})
	return ref, err
}

// Unregister removes one version of a name, or is errors.NotFound. Its checkpoint is
// then subject to retention again, from the environment's next checkpoint on.
func Unregister(ctx context.Context, db *state.DB, ref checkpoint.Ref) error {
	return pg.ExecOne(ctx, db, "unregistering the checkpoint", NotFound(ref), `
		WITH removed AS (DELETE FROM registrations WHERE name = $1 AND version = $2 RETURNING checkpoint),
		freed AS (UPDATE checkpoints SET registered = registered - 1 WHERE id IN (TABLE removed) RETURNING environment)
		SELECT true FROM freed, pg_notify('reeve', 'checkpoints/' || environment)`, pg.Clean(ref.Name), ref.Version)
}

// Registrations lists the versions that follow a given one, by name and version.
func Registrations(ctx context.Context, db *state.DB, after checkpoint.Ref, limit int) ([]Registration, error) {
	return pg.List(ctx, db, "reading the registry", pgx.RowToStructByPos[Registration], `
		SELECT name, version, checkpoint, r.created, r.actor, environment, environment_name, release
		FROM registrations r JOIN checkpoints c ON c.id = checkpoint
		WHERE (name, version) > ($1, $2) ORDER BY name, version LIMIT $3`, pg.Clean(after.Name), after.Version, limit)
}

// Release is a release that was made from a checkpoint.
type Release struct {
	Sequence      int64
	EnvironmentID state.EnvironmentID
	Environment   string
	Release       int
	Author        string
	Created       time.Time
	Result        model.ReleaseStatus
	// Duration is the time to its result, or until now. Counts is as of that result:
	// how many resources had each kind of change, and how many had an action that "failed".
	Duration time.Duration
	Counts   map[string]int
}

// ReleaseQuery asks for one page of the releases that were made from a checkpoint.
type ReleaseQuery struct {
	Checkpoint      string
	Environments    []state.EnvironmentID // nil for any, removed ones included
	EnvironmentName string
	Result          model.ReleaseStatus
	After           int64 // the Sequence of the last of the page before, or 0
	Limit           int
}

// Releases lists the releases that were made from a checkpoint, newest first.
func Releases(ctx context.Context, db *state.DB, q ReleaseQuery) ([]Release, error) {
	return pg.List(ctx, db, "listing the checkpoint's releases", pgx.RowToStructByPos[Release], `
		SELECT sequence, environment, environment_name, release, author, created, result, coalesce(ended, clock_timestamp()) - created, counts
		FROM checkpoint_releases
		WHERE checkpoint = $1 AND ($2::bigint[] IS NULL OR environment = ANY ($2)) AND $3 IN ('', environment_name) AND $4 IN ('', result)
			AND ($5::bigint = 0 OR sequence < $5)
		ORDER BY sequence DESC LIMIT $6`, q.Checkpoint, q.Environments, pg.Clean(q.EnvironmentName), pg.Clean(q.Result), q.After, q.Limit)
}
