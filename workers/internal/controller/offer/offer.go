// Package offer runs the worker of one offer. It publishes the offer's health to its consumers, and finds
// out at its start which of them are connected. The offer's values do not pass through it: they go between
// the scheduler and the relations API through the database.
package offer

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

// minInterval is the least time between two reads of the health, so that a busy environment costs its
// consumers little.
const minInterval = 250 * time.Millisecond

// Config is what the worker needs.
type Config struct {
	DB    *state.DB
	Offer relationdb.OfferName
}

// New finds out which consumers are connected, and starts publishing the offer's health. The offer's
// values go on flowing when the worker stops.
func New(ctx context.Context, c Config) (catacomb.Worker, error) {
	run, err := relationdb.StartOfferWorker(ctx, c.DB, c.Offer)
	if err != nil {
		return nil, errors.Trace(err)
	}
	return catacomb.Go(func(ctx context.Context) error { return c.loop(ctx, run) }), nil
}

func (c Config) loop(ctx context.Context, run relationdb.WorkerRun) error {
	progress := c.DB.WatchProgress(c.Offer.Environment)
	defer progress.Kill()
	var last published
	for wakeup.Await(ctx, progress.Changes()) {
		now, message, err := relationdb.Health(ctx, c.DB, c.Offer.Environment)
		if errors.Is(err, errors.NotFound) {
			continue // the environment is gone, and this worker is about to be
		} else if err != nil {
			return err
		}
		if next := last.next(now); next != last {
			if err := relationdb.PublishHealth(ctx, c.DB, c.Offer, run, model.Health{Status: next.status, Message: message}); err != nil {
				return err
			}
			last = next
		}
		wakeup.Await(ctx, time.After(minInterval))
	}
	return nil
}
