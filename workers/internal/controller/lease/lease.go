// Package lease keeps a controller's lease alive. While it lasts, other controllers
// take only what is more than this one's share of the environments.
//
// Safety does not depend on the lease or on any clock, because every write checks the owner's epoch. The
// lease only decides when other controllers take over, and when callers are sent to them.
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

// shutdownTimeout bounds each query of a controller that is stopping. If one fails, the lease runs out by
// itself.
const shutdownTimeout = 2 * time.Second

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

// loop keeps trying during a database outage instead of failing. After a backoff it would be late to
// renew, and would lose its environments to a controller that was not.
func (l *Lease) loop(ctx context.Context) error {
	c := l.config
	defer l.resign(ctx)
	controllers := c.DB.WatchControllers()
	defer controllers.Kill()
	// A lost controller's environments are taken over within its term and one such interval.
	ticker := time.NewTicker(min(c.Term/6, time.Second))
	defer ticker.Stop()
	expire := time.AfterFunc(c.Term, l.expire)
	defer expire.Stop()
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
			expire.Reset(c.Term - time.Since(began))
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

// expire turns callers away if there is another controller, which may still reach the database and so have
// taken over.
func (l *Lease) expire() {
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

// Admission returns the context of a new connection, which is served until that ends. It has ended already
// if the lease has run out, or if this controller is stopping and another is available.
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

// Leave invites the other controllers to take the environments. From then on, the lease is given up when
// the worker ends.
func (l *Lease) Leave(ctx context.Context) {
	l.markLeaving()
	ctx, cancel := context.WithTimeout(ctx, shutdownTimeout)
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
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
		defer cancel()
		_ = l.config.DB.Resign(ctx, l.config.Controller)
	}
}
