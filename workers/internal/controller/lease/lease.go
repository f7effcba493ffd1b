// Package lease keeps a controller's lease alive. While it lasts, other controllers
// take only what is more than this one's share of the environments.
//
// Safety does not rest on it, or on any clock: epochs see to that. It only decides
// when the others step in, and when callers are sent to them.
package lease

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/state"
)

// lastWords bounds each of a stopping controller's calls. If one fails, the lease runs out by itself.
const lastWords = 2 * time.Second

// Config is what a lease needs.
type Config struct {
	DB         *state.DB
	Controller string
	Addresses  []string
	Version    string
	Term       time.Duration // how long the lease lasts after each renewal
	Logger     *zap.Logger
}

// Lease outlasts its worker's restarts. It is safe for concurrent use.
type Lease struct {
	config Config

	mu      sync.Mutex
	serving context.Context // ends when the controller is cut off, and is replaced when it is back
	cutOff  context.CancelFunc
	leaving bool
}

// New returns a lease that is held once Start runs.
func New(c Config) *Lease {
	hostname, _ := os.Hostname() // it is only shown
	c.DB.SetIdentity(hostname, c.Version)
	l := &Lease{config: c}
	l.serving, l.cutOff = context.WithCancel(context.Background())
	return l
}

// Start starts the worker that renews the lease.
func (l *Lease) Start(context.Context, *actors.Node) (actors.Worker, error) {
	return catacomb.Go(l.loop), nil
}

// loop outlasts an outage. After a backoff it would be late to renew, and lose its
// environments to a controller that was not.
func (l *Lease) loop(ctx context.Context) error {
	c := l.config
	defer l.resign(ctx)
	controllers := c.DB.WatchControllers()
	defer controllers.Kill()
	// A lost controller's environments are taken over within its term and one such interval.
	ticker := time.NewTicker(min(c.Term/6, time.Second))
	defer ticker.Stop()
	lapse := time.AfterFunc(c.Term, l.lapse)
	defer lapse.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-controllers.Changes():
		case <-ticker.C:
		}
		began := time.Now()
		err := c.DB.Renew(ctx, c.Controller, c.Addresses, c.Term)
		switch {
		case err == nil:
			lapse.Reset(c.Term - time.Since(began))
			l.renewed()
		case errors.Is(err, state.ErrRefused):
			l.markLeaving()
			return actors.Fatal(err)
		case !errors.Is(err, state.ErrUnavailable):
			return errors.Trace(err)
		case !failing:
			c.Logger.Warn("cannot renew the lease", zap.String("cause", err.Error()))
		}
		failing = err != nil
	}
}

// lapse sends callers away if there is anywhere to go. The others may still have the
// database, and then the environments too.
func (l *Lease) lapse() {
	if len(l.config.DB.KnownControllers().Others(l.config.Controller)) == 0 {
		return
	}
	l.config.Logger.Warn("the lease has run out; callers are sent to the other controllers until it is renewed")
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cutOff()
}

func (l *Lease) renewed() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.serving.Err() != nil {
		l.config.Logger.Info("the lease is renewed")
		l.serving, l.cutOff = context.WithCancel(context.Background())
	}
}

// Admission returns a context for as long as which a new connection should be served.
func (l *Lease) Admission() context.Context {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.leaving && slices.ContainsFunc(l.config.DB.KnownControllers().Others(l.config.Controller), state.Controller.Available) {
		ended, end := context.WithCancel(l.serving)
		end()
		return ended
	}
	return l.serving
}

// Leave offers the environments to the other controllers, and makes the worker's end that of the lease.
func (l *Lease) Leave(ctx context.Context) {
	l.markLeaving()
	ctx, cancel := context.WithTimeout(ctx, lastWords)
	defer cancel()
	if err := l.config.DB.Leave(ctx, l.config.Controller); err != nil {
		l.config.Logger.Debug("cannot offer the environments to other controllers", zap.Error(err))
	}
}

func (l *Lease) markLeaving() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.leaving = true
}

func (l *Lease) resign(ctx context.Context) {
	l.mu.Lock()
	leaving := l.leaving
	l.mu.Unlock()
	if leaving {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
		defer cancel()
		_ = l.config.DB.Resign(ctx, l.config.Controller)
	}
}
