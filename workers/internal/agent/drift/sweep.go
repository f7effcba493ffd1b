package drift

import (
	"context"
	"sync"

	"github.com/reeve/reeve/internal/model"
)

// Session has the provider's process for one sweep.
type Session interface {
	// Inspect runs a task in a folder, and changes nothing. Calls may overlap.
	Inspect(ctx context.Context, task model.Task, dir string) model.Result
	// Close comes after the last Inspect, and returns once the process has ended.
	Close()
}

// sweep checks all the watches of one provider configuration. They wait in the lane of the same name,
// whose capacity sets the pace. The sweep ends when that lane is empty.
type sweep struct {
	// provider is the last that the controller sent, and so has the newest credentials.
	provider model.Provider
	// requested says that a sweep has yet to begin. Any number of requests during a sweep cause one more.
	requested bool
	session   Session // nil unless one is under way
}

// The methods below need c.mu.

func (c *Checker) requestSweep(provider model.Provider) {
	if provider.Source.IsBuiltIn() {
		return
	}
	s := c.sweeps[provider.Name]
	if s == nil {
		s = &sweep{}
		c.sweeps[provider.Name] = s
	}
	s.provider, s.requested = provider, true
}

// advanceSweeps ends the sweeps that have no check left, and begins those that were requested.
func (c *Checker) advanceSweeps(closing *sync.WaitGroup) {
	for name, s := range c.sweeps {
		if c.lanes[name] != nil {
			continue
		}
		if s.session != nil {
			closing.Go(s.session.Close)
			s.session = nil
		}
		if s.requested {
			c.beginSweep(s)
		}
		if c.lanes[name] == nil {
			delete(c.sweeps, name)
		}
	}
}

func (c *Checker) beginSweep(s *sweep) {
	s.requested = false
	for _, w := range c.watches {
		if w.Task.Provider.Name == s.provider.Name {
			c.queue(w, s.provider.Name)
		}
	}
	c.wake.Notify()
}

// sessionOf returns a sweep's session, which begins with its first check.
func (c *Checker) sessionOf(s *sweep) Session {
	if s.session == nil {
		s.session = c.config.Sweep()
	}
	return s.session
}

// closeSessions is for a worker that stops, once its checks have ended. The next worker
// goes on with the sweeps, in new sessions. Unlike the methods above, it takes c.mu itself.
func (c *Checker) closeSessions() {
	var sessions []Session
	c.mu.Lock()
	for _, s := range c.sweeps {
		if s.session != nil {
			sessions, s.session = append(sessions, s.session), nil
		}
	}
	c.mu.Unlock()
	for _, session := range sessions {
		session.Close()
	}
}
