// Package notifier delivers the outbox of one webhook.
//
// It waits until events have stopped coming, so that a storm is one message. It then posts that
// message until the endpoint takes it, however long that is, and later events wait for the next one.
// All that it knows is in the database, and while the outbox is empty it has no timer and makes no query.
package notifier

import (
	"context"
	"net/url"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/webhookdb"
)

const (
	// A message is made once no event has come for quietPeriod, or the first has waited for longestGathering.
	quietPeriod      = 2 * time.Second
	longestGathering = 30 * time.Second
	// The pause after a failed attempt doubles from firstPause up to longestPause.
	firstPause   = time.Second
	longestPause = 5 * time.Minute
)

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.Environment
	Webhook     string   // its name
	ConsoleURL  *url.URL // optional
	Logger      *zap.Logger
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	return catacomb.Go(func(ctx context.Context) error {
		if err := webhookdb.RenewGrace(ctx, c.DB, c.Environment.ID, c.Webhook); err != nil {
			return err
		}
		watcher := webhookdb.WatchOutboxes(c.DB, c.Environment.ID)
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
			if due, err = c.work(ctx); err != nil {
				return err
			}
		}
	})
}

// work does all that is due. It returns a channel that fires when more will be, or nil if the outbox is empty.
func (c Config) work(ctx context.Context) (<-chan time.Time, error) {
	for {
		outbox, err := webhookdb.GetOutbox(ctx, c.DB, c.Environment.ID, c.Webhook)
		switch wait, pending := untilDue(outbox); {
		case errors.Is(err, errors.NotFound): // its parent is about to stop it
			return nil, nil
		case err != nil || !pending:
			return nil, err
		case wait > 0:
			return time.After(wait), nil
		case outbox.Message == nil:
			err = webhookdb.Gather(ctx, c.DB, outbox)
		default:
			err = c.deliver(ctx, outbox)
		}
		if err != nil {
			return nil, err
		}
	}
}

// untilDue returns the time until an outbox's message is to be posted or, if it has none, to be made.
func untilDue(o webhookdb.Outbox) (wait time.Duration, pending bool) {
	if o.Message != nil {
		return max(o.RetryAt.Sub(o.Now), 0), true
	}
	if o.FirstDue.IsZero() {
		return 0, false
	}
	first := o.FirstDue.Sub(o.Now)
	last := max(first, o.LastDue.Sub(o.Now))
	return max(min(last+quietPeriod, first+longestGathering), 0), true
}

// deliver makes one attempt, and records how it went. Only a failure to record that is an error of the worker.
func (c Config) deliver(ctx context.Context, outbox webhookdb.Outbox) error {
	err := outbox.Endpoint.Post(ctx, webhook.Origin{Environment: c.Environment.Name, Console: c.ConsoleURL}, *outbox.Message)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		if outbox.Failures > 0 {
			c.Logger.Info("a webhook works again")
		}
		return webhookdb.Delivered(ctx, c.DB, outbox)
	case outbox.Failures == 0:
		c.Logger.Warn("a webhook fails, and is retried", zap.String("error", err.Error()))
	}
	return webhookdb.Failed(ctx, c.DB, outbox, err, pauseAfter(outbox.Failures+1))
}

func pauseAfter(failures int) time.Duration {
	const enoughDoublings = 20 // to pass longestPause, and too few to overflow
	return min(firstPause<<min(failures-1, enoughDoublings), longestPause)
}
