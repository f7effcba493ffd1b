// Package checkpoints takes a checkpoint of one environment every checkpoint_interval,
// if anything changed.
//
// It has a timer only while there is a change that no checkpoint holds, and meanwhile
// does not listen to commits. So an idle environment costs no query, and a busy one a
// few for each interval.
package checkpoints

import (
	"context"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
)

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Controller  string
	Logger      *zap.Logger

	// A test sets these to see each call that reaches the database.
	getAge func(context.Context, *state.DB, state.EnvironmentID) (checkpointdb.Age, error)
	take   func(context.Context, *state.DB, state.EnvironmentID, checkpointdb.Options) (checkpointdb.Checkpoint, error)
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	if c.getAge == nil {
		c.getAge, c.take = checkpointdb.GetAge, checkpointdb.Take
	}
	return catacomb.Go(func(ctx context.Context) error {
		progress, controls := c.DB.WatchProgress(c.Environment), c.DB.WatchControls(c.Environment)
		defer progress.Kill()
		defer controls.Kill()
		commits := progress.Changes()
		var due <-chan time.Time
		for {
			var isDue bool
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-commits:
			case <-controls.Changes():
			case <-due:
				isDue = true
			}
			next, err := c.step(ctx, isDue)
			if errors.Is(err, errors.NotFound) && c.isGone(ctx) {
				<-ctx.Done() // its parent is about to stop it
				return ctx.Err()
			} else if err != nil {
				return err
			}
			commits, due = progress.Changes(), nil
			if next.after > 0 {
				commits, due = nil, time.After(next.after)
			} else if next.off {
				commits = nil
			}
		}
	})
}

func (c Config) isGone(ctx context.Context) bool {
	_, err := c.getAge(ctx, c.DB, c.Environment)
	return errors.Is(err, errors.NotFound)
}

// wait says what the worker waits for next, besides a change of settings: a time, nothing if checkpoints
// are off, or else a commit.
type wait struct {
	after time.Duration
	off   bool
}

func (c Config) step(ctx context.Context, isDue bool) (wait, error) {
	age, err := c.getAge(ctx, c.DB, c.Environment)
	if err != nil {
		return wait{}, err
	}
	settings, err := model.ParseSettings(age.Environment.Settings)
	switch interval := settings.CheckpointInterval; {
	case err != nil || interval == 0 || !age.Changed:
		return wait{off: interval == 0}, err
	case !isDue || age.Since < interval/2: // or another was taken meanwhile
		return wait{after: untilTick(age.Since, interval)}, nil
	}
	taken, err := c.take(ctx, c.DB, c.Environment, checkpointdb.Options{Cause: checkpointdb.OnInterval, Owner: c.Controller})
	if err == nil {
		c.Logger.Debug("took a checkpoint", zap.String("checkpoint", taken.ID))
	}
	return wait{}, err
}

// untilTick returns the time to the next whole number of intervals since the last checkpoint. So the first
// commit after a long pause does not trigger a checkpoint in the middle of its deploy, and a restart does
// not postpone one.
func untilTick(since, interval time.Duration) time.Duration { return interval - max(since, 0)%interval }
