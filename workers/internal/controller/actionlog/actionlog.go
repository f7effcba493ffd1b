// Package actionlog copies one environment's ended actions, with their agents' log
// lines, to a file.
//
// It reads them after their commit, so a slow or full disk holds up no commit, and nothing is lost while
// it is down. It saves its position after it has written, so a crash between the two repeats lines.
package actionlog

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	batchSize = 500
	// batchDelay is how long the worker waits after a commit, so that one query serves several commits.
	batchDelay = 200 * time.Millisecond
	// stopTimeout bounds the copying that is still done when the worker is stopped.
	stopTimeout = time.Second
)

// Config is what the worker needs.
type Config struct {
	DB          *state.DB
	Environment state.EnvironmentID
	File        string
}

// New starts the worker.
func New(c Config) catacomb.Worker {
	return catacomb.Go(func(ctx context.Context) error {
		progress := c.DB.WatchProgress(c.Environment)
		defer progress.Kill()
		for wakeup.Await(ctx, progress.Changes()) {
			wakeup.Await(ctx, time.After(batchDelay))
			if err := c.catchUp(ctx); err != nil && ctx.Err() == nil {
				return errors.Trace(err)
			}
		}
		return ctx.Err()
	})
}

// catchUp copies all that has ended. It goes on for stopTimeout after its context ends, so that an orderly
// stop neither leaves lines behind nor repeats them.
func (c Config) catchUp(stopping context.Context) error {
	ctx, cancel := context.WithCancel(context.WithoutCancel(stopping))
	defer cancel()
	defer context.AfterFunc(stopping, func() { time.AfterFunc(stopTimeout, cancel) })()

	position, err := resourcedb.LogPosition(ctx, c.DB, c.Environment)
	if err != nil {
		return err
	}
	env, err := c.DB.Environment(ctx, c.Environment)
	if errors.Is(err, errors.NotFound) {
		return nil // it was destroyed, and this worker is about to be stopped
	}
	for more := true; more && err == nil; {
		var actions []resourcedb.Action
		actions, err = resourcedb.EndedActions(ctx, c.DB, c.Environment, resourcedb.EndedQuery{After: position, Through: env.LastPosition, Limit: batchSize, WithLogs: true})
		if err != nil || len(actions) == 0 {
			break
		}
		if err := c.write(actions); err != nil {
			return errors.Annotate(err, "writing the action log")
		}
		position, more = actions[len(actions)-1].EndPosition, len(actions) == batchSize
		err = resourcedb.SetLogPosition(ctx, c.DB, c.Environment, position)
	}
	return err
}

// write opens the file anew, and appends. So it needs no signal after logrotate has
// renamed or truncated it, and holds no descriptor while idle.
func (c Config) write(actions []resourcedb.Action) error {
	var text []byte
	for i := range actions {
		text = appendAction(text, &actions[i].Action)
	}
	if err := os.MkdirAll(filepath.Dir(c.File), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(c.File, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return cmp.Or(err, file.Close())
}
