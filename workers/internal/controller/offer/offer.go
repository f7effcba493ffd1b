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

// Worker is one run of an offer's worker.
type Worker struct {
	Config
	catacomb catacomb.Catacomb
	run      relationdb.WorkerRun
}

// New finds out which consumers are connected, and starts publishing the offer's health.
func New(ctx context.Context, c Config) (*Worker, error) {
	run, err := relationdb.StartOfferWorker(ctx, c.DB, c.Offer)
	if err != nil {
		return nil, errors.Trace(err)
	}
	w := &Worker{Config: c, run: run}
	progress := c.DB.WatchProgress(c.Offer.Environment)
	err = catacomb.Invoke(catacomb.Plan{
		Site: &w.catacomb, Init: []catacomb.Worker{progress}, Work: func() error { return w.loop(progress) },
	})
	return w, errors.Trace(err)
}

// Kill stops the worker. The offer's values go on flowing.
func (w *Worker) Kill() { w.catacomb.Kill(nil) }

// Wait returns why the worker stopped.
func (w *Worker) Wait() error { return w.catacomb.Wait() }

func (w *Worker) loop(progress *state.Watcher) error {
	ctx := w.catacomb.Context()
	var last published
	for {
		select {
		case <-w.catacomb.Dying():
			return w.catacomb.ErrDying()
		case <-progress.Changes():
		}
		now, message, err := relationdb.Health(ctx, w.DB, w.Offer.Environment)
		if errors.Is(err, errors.NotFound) {
			continue // the environment is gone, and this worker is about to be
		} else if err != nil {
			return err
		}
		if next := last.next(now); next != last {
			if err := relationdb.PublishHealth(ctx, w.DB, w.Offer, w.run, model.Health{Status: next.status, Message: message}); err != nil {
				return err
			}
			last = next
		}
		select {
		case <-w.catacomb.Dying():
		case <-time.After(minInterval):
		}
	}
}
