package scheduler

import (
	"context"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
)

// recoveredAfter is how long a scheduler must last for the failure of the one before it to be over.
// It is handed the unsaved results as it starts, so it soon meets the same trouble if that is still there.
const recoveredAfter = 2 * time.Second

// Start is New for a worker that also outlasts a reset of its environment, such as the
// restore of a checkpoint. That fences the scheduler off, and is no failure of it.
func Start(ctx context.Context, c Config) (catacomb.Worker, error) {
	w, err := New(ctx, c)
	if err != nil {
		c.Dispatcher.SetFault(err)
		return nil, err
	}
	return catacomb.Go(func(ctx context.Context) (err error) {
		recovered := time.AfterFunc(recoveredAfter, func() { c.Dispatcher.SetFault(nil) })
		defer func() {
			if recovered.Stop(); err != nil {
				c.Dispatcher.SetFault(err)
			}
		}()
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
