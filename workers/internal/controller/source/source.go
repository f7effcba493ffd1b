// Package source follows the branch that is an environment's source.
//
// It looks at the branch when it starts, at each interval, and whenever it is woken. A repository that cannot
// be fetched, or a commit that cannot be planned, is no failure of the worker: it is recorded, and tried
// again at the next look. All that it knows is in the database.
package source

import (
	"context"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/sourcedb"
)

// stalePause is the wait after a look that another change has overtaken.
const stalePause = time.Second

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.EnvironmentID
	Deploy      *deploy.Service
	Logger      *zap.Logger
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	return catacomb.Go(func(ctx context.Context) error {
		watcher := sourcedb.Watch(c.DB, c.Environment)
		defer watcher.Kill()
		var due <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-watcher.Changes():
			case <-due:
			}
			var err error
			if due, err = c.look(ctx); err != nil {
				return err
			}
		}
	})
}

// look deals with the branch as it stands, and returns a channel that fires when the next look is due.
func (c Config) look(ctx context.Context) (<-chan time.Time, error) {
	source, err := sourcedb.Get(ctx, c.DB, c.Environment)
	if errors.Is(err, errors.NotFound) { // its parent is about to stop it
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var failure string
	switch err := c.Deploy.SyncSource(ctx, source); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, state.ErrStale):
		return time.After(stalePause), nil
	case err != nil:
		if failure = err.Error(); source.Error == "" {
			c.Logger.Warn("the source fails, and is retried", zap.String("error", failure))
		}
	case source.Error != "":
		c.Logger.Info("the source works again")
	}
	return time.After(source.Interval), sourcedb.Checked(ctx, c.DB, source, failure)
}
