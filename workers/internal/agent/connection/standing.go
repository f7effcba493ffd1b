package connection

import (
	"cmp"
	"crypto/rand"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
)

// Standing is where an agent stands with its controller. It outlasts each link.
type Standing struct {
	mu      sync.Mutex
	primary bool
	heard   time.Time
	lease   time.Duration // as the last role gave it
	// These are as in model.Hello.
	isCopy               bool
	session, lastSession string
	// linked says that the controller has spoken on a link that is still open, and
	// told that it was sent Draining on that link.
	linked, told bool
	changed      chan struct{} // closed and replaced when either of those changes

	draining  chan struct{}
	drainOnce sync.Once
}

// NewStanding returns the standing of an agent that has heard nothing yet.
func NewStanding() *Standing {
	return &Standing{lease: liveness.AgentLease, session: rand.Text(), changed: make(chan struct{}), draining: make(chan struct{})}
}

// CheckLease returns why the agent may not begin a change now, or nil.
func (s *Standing) CheckLease() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case lapsed(s.heard, s.lease):
		return errSilent(s.lease)
	case !s.primary:
		return errors.New("another process is this agent's primary")
	}
	return nil
}

// lapsed asks both clocks: the monotonic one stands still while a machine is
// suspended, and the other one can be set back.
func lapsed(heard time.Time, lease time.Duration) bool {
	return time.Since(heard) >= lease || time.Since(heard.Round(0)) >= lease
}

// Drain has this link and every later one say that the agent is stopping.
func (s *Standing) Drain() { s.drainOnce.Do(func() { close(s.draining) }) }

// Link reports whether a controller is there, and whether it was told of Drain.
// changed is closed when that may no longer be so.
func (s *Standing) Link() (linked, told bool, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.linked, s.told, s.changed
}

// introduce completes the hello of the next dial.
func (s *Standing) introduce(hello *model.Hello) {
	s.mu.Lock()
	defer s.mu.Unlock()
	hello.Session, hello.LastSession, hello.IsCopy = s.session, s.lastSession, s.isCopy
}

func (s *Standing) hear(at time.Time, role *model.Role) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.linked {
		s.primary = false // a role holds for one link
		s.set(true, s.told)
	}
	if role != nil {
		s.primary, s.isCopy = role.Primary, s.isCopy || role.Copy
		s.lease = cmp.Or(role.Lease, liveness.AgentLease)
	}
	s.heard = at
}

func (s *Standing) markTold() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.set(s.linked, true)
}

func (s *Standing) unlink() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.linked {
		s.lastSession, s.session = s.session, rand.Text()
	}
	s.set(false, false)
}

func (s *Standing) set(linked, told bool) {
	s.linked, s.told = linked, told
	close(s.changed)
	s.changed = make(chan struct{})
}
