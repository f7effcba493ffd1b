package scheduler

import (
	"context"
	"time"

	"github.com/reeve/reeve/actors/catacomb"
)

// recoveredAfter is how long a new scheduler must run before the failure of the last one is no longer
// shown. It is handed the unsaved results as it starts, so a cause that is still there stops it sooner.
const recoveredAfter = 2 * time.Second

// Start is like New, but its worker also survives a reset of the environment, such as the restore of a
// checkpoint. A reset makes the scheduler's next write fail, which is no fault, so the worker loads the
// environment again.
func Start(ctx context.Context, c Config) (catacomb.Worker, error) {
	w, err := New(ctx, c)
	if err != nil {
		c.Dispatcher.SetFault(err)
		return nil, err
	}
	return catacomb.Go(func(ctx context.Context) (err error) {
		recovered := time.AfterFunc(recoveredAfter, func() { c.Dispatcher.SetFault(nil) })
		defer func() {
			recovered.Stop()
			if err != nil {
				c.Dispatcher.SetFault(err)
			}
		}()
		for {
			release := context.AfterFunc(ctx, w.Kill)
			err := w.Wait()
			release()
			// If this query fails, the supervisor's restart loads the environment again anyway.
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
