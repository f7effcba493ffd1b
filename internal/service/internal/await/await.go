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
	// longestPause bounds the pause between two steps.
	longestPause = 250 * time.Millisecond
	// After a quick step, the pause is 1/waitFraction of the time waited so far, which
	// the caller will hardly notice, but at most longestIdlePause.
	waitFraction     = 50
	longestIdlePause = 50 * time.Millisecond
)

// Progress calls step at once and then after the environment's commits, until step is done or fails.
// After each step it pauses for as long as the step took, and the pauses grow as the wait goes on. So
// watching a busy environment leaves the database time for the scheduler.
func Progress(ctx context.Context, db *state.DB, env state.EnvironmentID, step func(context.Context) (done bool, err error)) error {
	return ProgressOrTick(ctx, db, env, nil, nil, step)
}

// ProgressOrTick is Progress that also calls tick, between steps, for each value from ticks.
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

// Import returns once the scheduler has saved the environment's last state
// import. A plan that is based on the import must wait for that.
func Import(ctx context.Context, db *state.DB, env state.Environment) error {
	if env.Progress.Request >= env.LastImport {
		return nil
	}
	bounded, cancel := context.WithTimeout(ctx, importTimeout)
	defer cancel()
	err := TakenUp(bounded, db, env.ID, 0, env.LastImport)
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return errkind.Errorf(errors.NotYetAvailable, "the scheduler has not taken up the last state import yet; see `reeve workers`")
	}
	return err
}

// TakenUp returns once the scheduler has taken up a release and a request. Either may be 0.
func TakenUp(ctx context.Context, db *state.DB, env state.EnvironmentID, release int, request int64) error {
	return Progress(ctx, db, env, func(ctx context.Context) (bool, error) {
		now, err := db.Environment(ctx, env)
		return now.Progress.Release >= release && now.Progress.Request >= request, err
	})
}
