// Package await lets a use case wait for an environment's scheduler to commit something.
package await

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
)

const (
	// longestPause bounds how long onProgress leaves a commit unread.
	longestPause = 250 * time.Millisecond
	// Whoever has waited for a while will not notice this share of it more, up to patientRest.
	waitFraction     = 50
	longestIdlePause = 50 * time.Millisecond
)

// Progress calls step now and after the environment's commits, until it is done.
// After a costly step it rests as long again, and for longer the longer it has gone on,
// so that watching a busy environment leaves the database time to serve it.
func Progress(ctx context.Context, db *state.DB, env state.EnvironmentID, step func(context.Context) (done bool, err error)) error {
	return ProgressOrTick(ctx, db, env, nil, nil, step)
}

// ProgressOrTick is onProgress that also calls tick, between steps, for each of ticks.
func ProgressOrTick(ctx context.Context, db *state.DB, env state.EnvironmentID, ticks <-chan time.Time, tick func() error, step func(context.Context) (done bool, err error)) error {
	watcher := db.WatchProgress(env)
	defer watcher.Kill()
	for first := time.Now(); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
			if err := tick(); err != nil {
				return err
			}
			continue
		case <-watcher.Changes():
		}
		began := time.Now()
		if done, err := step(ctx); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(max(time.Since(began), min(time.Since(first)/waitFraction, longestIdlePause)), longestPause)):
		}
	}
}

// importTimeout bounds how long a plan waits for the scheduler to take up a state import.
const importTimeout = time.Minute

// Import returns once the saved state holds the import that a plan's base names.
func Import(ctx context.Context, db *state.DB, env state.Environment) error {
	if env.Progress.Request >= env.LastImport {
		return nil
	}
	bounded, cancel := context.WithTimeout(ctx, importTimeout)
	defer cancel()
	err := Progress(bounded, db, env.ID, func(ctx context.Context) (bool, error) {
		now, err := db.Environment(ctx, env.ID)
		return now.Progress.Request >= env.LastImport, err
	})
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return errkind.Errorf(errors.NotYetAvailable, "the scheduler has not taken up the last state import yet; see `reeve workers`")
	}
	return err
}

func Request(ctx context.Context, db *state.DB, env state.EnvironmentID, id int64) error {
	return Progress(ctx, db, env, func(ctx context.Context) (bool, error) {
		now, err := db.Environment(ctx, env)
		return now.Progress.Request >= id, err
	})
}
