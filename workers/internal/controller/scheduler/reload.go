package scheduler

import (
	"context"

	"github.com/reeve/reeve/actors/catacomb"
)

// Start is New for a worker that also outlasts a reset of its environment, such as the
// restore of a checkpoint. That fences the scheduler off, and is no failure of it.
func Start(ctx context.Context, c Config) (catacomb.Worker, error) {
	w, err := New(ctx, c)
	if err != nil {
		return nil, err
	}
	return catacomb.Go(func(ctx context.Context) error {
		for {
			release := context.AfterFunc(ctx, w.Kill)
			err := w.Wait()
			release()
			// If this cannot be told, the supervisor's restart does the same.
			if reset, _ := w.ownership.WasReset(ctx, c.Controller); !reset {
				return err
			}
			c.Logger.Info("loading the environment again, since it was restored or went back in time")
			if w, err = New(ctx, c); err != nil {
				return err
			}
		}
	}), nil
}
