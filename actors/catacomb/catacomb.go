// Package catacomb ties a worker's goroutine to the other workers that live and
// die with it, such as its watchers.
//
// The first error of any member kills the whole group, and Wait returns that error
// once every member has ended. A panic becomes an error. Nothing is restarted
// here: that is the job of package actors.
package catacomb

import (
	"context"
	"sync"

	"github.com/juju/errors"
	"gopkg.in/tomb.v2"
)

// Worker is something that runs until it is killed, fails or finishes. Both methods
// may be called any number of times, from any goroutine.
type Worker interface {
	// Kill asks the worker to stop, and returns without waiting.
	Kill()
	// Wait blocks until the worker has ended. It returns nil if the worker finished,
	// or was killed and stopped cleanly.
	Wait() error
}

// Catacomb tracks one work function and the workers added to it. Keep the zero
// value in a field and pass its address to Invoke. It serves once and must not be copied.
type Catacomb struct {
	tomb tomb.Tomb

	// mu orders Add against the end of the work function: while mu is held and the
	// tomb is alive, that function's goroutine is still tracked, so tomb.Go is safe.
	mu      sync.Mutex
	invoked bool
}

// Plan says what a catacomb runs.
type Plan struct {
	Site *Catacomb
	// Work runs in its own goroutine, and must return once Site is dying. When it
	// returns, the workers that are left are killed.
	Work func() error
	// Init is added to Site before Work starts.
	Init []Worker
}

// Invoke starts a plan. It owns the plan's Init workers from then on: if it
// returns an error, it has stopped them.
func Invoke(plan Plan) error {
	err := plan.start()
	if err != nil {
		for _, w := range plan.Init {
			if w != nil {
				w.Kill()
			}
		}
		for _, w := range plan.Init {
			if w != nil {
				_ = w.Wait() // the faulty plan is the cause worth reporting
			}
		}
	}
	return err
}

func (p Plan) start() error {
	c := p.Site
	if c == nil {
		return errors.NotValidf("a plan without a Site")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.invoked {
		return errors.NotValidf("invoking a catacomb twice")
	}
	c.invoked = true
	if err := p.check(); err != nil {
		c.tomb.Go(func() error { return err }) // so that nobody waits for ever
		return err
	}
	c.tomb.Go(func() error {
		for _, w := range p.Init {
			c.track(w)
		}
		err := protect(p.Work)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.Kill(err)
		return nil
	})
	return nil
}

func (p Plan) check() error {
	if p.Work == nil {
		return errors.NotValidf("a plan without Work")
	}
	for i, w := range p.Init {
		if w == nil {
			return errors.NotValidf("a plan whose Init[%d] is nil", i)
		}
	}
	return nil
}

// Add binds w to the catacomb: w is killed when the catacomb is, and its error
// kills the catacomb. If it ends without one it just leaves the group.
//
// Ownership passes even on failure. A catacomb that is already dying stops w,
// waits for it, and returns its error or else ErrDying.
func (c *Catacomb) Add(w Worker) error {
	if w == nil {
		return errors.NotValidf("adding a nil worker")
	}
	c.mu.Lock()
	invoked := c.invoked
	accepted := invoked && c.tomb.Alive()
	if accepted {
		c.track(w)
	}
	c.mu.Unlock()
	if accepted {
		return nil
	}
	if err := Stop(w); err != nil {
		return err
	}
	if !invoked {
		return errors.NotValidf("adding a worker before Invoke")
	}
	return c.ErrDying()
}

// track may be called only while some goroutine of the tomb is sure to be running.
func (c *Catacomb) track(w Worker) {
	c.tomb.Go(func() error {
		killed := make(chan struct{})
		disarm := context.AfterFunc(c.Context(), func() {
			defer close(killed)
			c.Kill(protect(func() error { w.Kill(); return nil }))
		})
		if err := protect(w.Wait); err != nil {
			c.Kill(err)
		}
		if !disarm() {
			<-killed
		}
		return nil
	})
}

// Kill makes the catacomb die, cleanly if err is nil. Only the first real error is
// kept. Once the catacomb is dying, its own ErrDying and context.Canceled are not
// real errors, however they are wrapped: they only echo the kill.
func (c *Catacomb) Kill(err error) {
	if !c.tomb.Alive() && (errors.Is(err, dyingError{c}) || errors.Is(err, context.Canceled)) {
		return
	}
	if errors.Is(err, tomb.ErrDying) || errors.Is(err, tomb.ErrStillAlive) {
		err = errors.Annotate(err, "another tomb's state was given as a reason") // bare, it makes a tomb panic
	}
	c.tomb.Kill(err)
}

// Wait blocks until the work function and every added worker have ended, and
// returns the first real error.
func (c *Catacomb) Wait() error { return c.tomb.Wait() }

// Dying is closed when the catacomb is killed.
func (c *Catacomb) Dying() <-chan struct{} { return c.tomb.Dying() }

// Dead is closed when Wait would return at once.
func (c *Catacomb) Dead() <-chan struct{} { return c.tomb.Dead() }

// Context returns a context that is cancelled when the catacomb is killed.
func (c *Catacomb) Context() context.Context { return c.tomb.Context(context.Background()) }

// ErrDying returns what the work function should return when it sees Dying. This catacomb does not count
// it as an error, but any other does.
func (c *Catacomb) ErrDying() error {
	if c.tomb.Alive() {
		return errors.New("ErrDying was used while the catacomb was alive")
	}
	return dyingError{c}
}

type dyingError struct{ site *Catacomb }

func (dyingError) Error() string { return "the worker is stopping" }

// Stop kills w and waits for it.
func Stop(w Worker) error {
	w.Kill()
	return w.Wait()
}
