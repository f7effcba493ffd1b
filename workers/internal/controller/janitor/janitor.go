// Package janitor deletes what has outlived its use: actions past their environment's
// log_retention, expired join tokens and sign-ins, uploads that no release came to use, and long strings
// that no resource has. It also carries out the deletions of checkpoints, and finishes a key rotation.
//
// One round takes the same few queries for any number of environments. Each deletes a bounded batch and
// skips locked rows, so every controller can run a janitor.
package janitor

import (
	"context"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	batchSize = 1000
	// longestPause is the time between rounds, unless a retention is shorter.
	longestPause = 10 * time.Minute
)

// Config is what the worker needs.
type Config struct {
	DB     *state.DB
	Logger *zap.Logger
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	return catacomb.Go(func(ctx context.Context) error {
		settings, deletions := c.DB.WatchSettings(), checkpointdb.WatchDeletions(c.DB)
		defer settings.Kill()
		defer deletions.Kill()
		var due, more <-chan time.Time // each watcher's first event starts its timer
		for {
			var err error
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-settings.Changes():
				due = time.After(0)
			case <-due:
				var pause time.Duration
				pause, err = c.purge(ctx, time.Now())
				due = time.After(pause)
			case <-deletions.Changes():
				more = time.After(0)
			case <-more:
				more, err = c.free(ctx)
			}
			if err != nil {
				return errors.Trace(err)
			}
		}
	})
}

// free does one batch of a checkpoint's deletion. It returns when the next is due, or nil
// if there was none to do.
func (c Config) free(ctx context.Context) (<-chan time.Time, error) {
	began := time.Now()
	if worked, err := checkpointdb.FreeFiles(ctx, c.DB, batchSize); err != nil || !worked {
		return nil, err
	}
	return time.After(time.Since(began)), nil
}

// purge deletes one batch of each kind, and returns how long the next round can wait.
func (c Config) purge(ctx context.Context, now time.Time) (time.Duration, error) {
	began := time.Now()
	retentions, err := resourcedb.GetRetentions(ctx, c.DB)
	if err != nil {
		return 0, err
	}
	actions, err := resourcedb.PurgeActions(ctx, c.DB, retentions, now, batchSize)
	if err != nil {
		return 0, err
	}
	tokens, err := accessdb.PurgeJoinTokens(ctx, c.DB, now, batchSize)
	if err != nil {
		return 0, err
	}
	signIns, err := accessdb.PurgeSignIns(ctx, c.DB, now, batchSize)
	if err != nil {
		return 0, err
	}
	uploads, err := releasedb.PurgeUploads(ctx, c.DB, now, batchSize)
	if err != nil {
		return 0, err
	}
	texts, err := resourcedb.PurgeTexts(ctx, c.DB, batchSize)
	if err != nil {
		return 0, err
	}
	if err := checkpointdb.Expire(ctx, c.DB, now, batchSize); err != nil {
		return 0, err
	}
	if err := c.DB.FinishRotation(ctx, now); err != nil {
		return 0, err
	}
	if actions+tokens+signIns+uploads+texts > 0 {
		c.Logger.Debug("purged", zap.Int64("actions", actions), zap.Int64("join_tokens", tokens),
			zap.Int64("sign_ins", signIns), zap.Int64("uploads", uploads), zap.Int64("texts", texts))
	}
	pause := longestPause
	for _, retention := range retentions {
		pause = min(pause, retention)
	}
	if max(actions, tokens, signIns, uploads, texts) == batchSize {
		// There is more. Resting as long as it worked leaves the database time for the rest.
		pause = min(pause, time.Since(began))
	}
	return pause, nil
}
