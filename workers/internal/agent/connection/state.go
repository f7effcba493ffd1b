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

// State is what an agent knows about its role and its lease. It outlasts each link.
type State struct {
	mu      sync.Mutex
	primary bool
	heard   time.Time
	lease   time.Duration // as the last role gave it
	// These are as in model.Hello.
	isCopy               bool
	session, lastSession string
	// linked says that the controller has sent a message on a link that is still open. drainSent says that
	// it was sent Draining on that link.
	linked, drainSent bool
	changed           chan struct{} // closed and replaced when either of those changes

	draining  chan struct{}
	drainOnce sync.Once
}

// NewState returns the state of an agent that has not connected yet.
func NewState() *State {
	return &State{lease: liveness.AgentLease, session: rand.Text(), changed: make(chan struct{}), draining: make(chan struct{})}
}

// CheckLease returns why the agent may not begin a change now, or nil.
func (s *State) CheckLease() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case leaseExpired(s.heard, s.lease):
		return errSilent(s.lease)
	case !s.primary:
		return errors.New("another process is this agent's primary")
	}
	return nil
}

// leaseExpired checks both clocks. The monotonic one stands still while a machine is suspended, and the
// wall clock can be set back.
func leaseExpired(heard time.Time, lease time.Duration) bool {
	return time.Since(heard) >= lease || time.Since(heard.Round(0)) >= lease
}

// Drain has this link and every later one say that the agent is stopping.
func (s *State) Drain() { s.drainOnce.Do(func() { close(s.draining) }) }

// Link reports whether a controller is connected, and whether it was told of Drain. changed is closed when
// either may have changed.
func (s *State) Link() (linked, drainSent bool, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.linked, s.drainSent, s.changed
}

// completeHello adds the session ids to the hello of the next dial.
func (s *State) completeHello(hello *model.Hello) {
	s.mu.Lock()
	defer s.mu.Unlock()
	hello.Session, hello.LastSession, hello.IsCopy = s.session, s.lastSession, s.isCopy
}

func (s *State) noteMessage(at time.Time, role *model.Role) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.linked {
		s.primary = false // a role holds for one link
		s.set(true, s.drainSent)
	}
	if role != nil {
		s.primary, s.isCopy = role.Primary, s.isCopy || role.Copy
		s.lease = cmp.Or(role.Lease, liveness.AgentLease)
	}
	s.heard = at
}

func (s *State) markDrainSent() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.set(s.linked, true)
}

func (s *State) unlink() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.linked {
		s.lastSession, s.session = s.session, rand.Text()
	}
	s.set(false, false)
}

func (s *State) set(linked, drainSent bool) {
	s.linked, s.drainSent = linked, drainSent
	close(s.changed)
	s.changed = make(chan struct{})
}
