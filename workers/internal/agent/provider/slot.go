package provider

import (
	"context"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// slot holds the processes of one provider configuration. The methods in this file need the pool's lock.
type slot struct {
	pool *Pool
	name model.ProviderName
	wake wakeup.Signal // for the node's worker

	// processes holds those that have users or may get some, oldest first.
	processes []*process
	// latest is the process that an action was last given. Any other that served actions
	// ends as soon as its last user leaves.
	latest *process
	// spare, if there is one, ends at spareUntil or when the slot is next unused after that.
	spare      *spare
	spareUntil time.Time
	// spareFor, if set, asks for a spare that would suit this need, once the slot has been unused for a
	// moment.
	spareFor *need
	// drained is closed and replaced when the last action that may change things leaves a process.
	drained chan struct{}

	// begun counts the processes so far, and so is the number of the newest. It is copied to changedAt
	// when an action has changed something, and to failedAt when one has failed. A process with a higher
	// number was begun after that event.
	begun     int
	changedAt int
	failedAt  map[model.ResourceID]int

	pending  []*process // wanted by actions, and for the node's worker to start
	failure  error      // for the node's worker to fail with
	users    int
	lastUsed time.Time
}

func newSlot(pool *Pool, name model.ProviderName) *slot {
	return &slot{pool: pool, name: name, wake: wakeup.NewSignal(), drained: make(chan struct{}), failedAt: map[model.ResourceID]int{}}
}

// changing returns the process on which things are being changed, if there is one. An old
// one does not count: it only finishes its calls, however long those take.
func (s *slot) changing(now time.Time) *process {
	for _, p := range s.processes {
		if p.writers > 0 && !p.isOld(now) {
			return p
		}
	}
	return nil
}

// choose returns the process that is to serve a need, which may be a new one. If ok is
// false, it returns the one whose changes must end first.
func (s *slot) choose(n need, now time.Time) (p *process, ok bool) {
	if p := s.changing(now); p != nil && n.changes {
		return p, p.suits(n, now)
	}
	for _, p := range slices.Backward(s.processes) {
		if p.suits(n, now) {
			return p, true
		}
	}
	return s.begin(n), true
}

func (s *slot) begin(n need) *process {
	s.begun++
	p := &process{need: n, number: s.begun, begunAt: time.Now(), ready: make(chan struct{}), ended: make(chan struct{})}
	p.ctx, p.stop = context.WithCancel(s.pool.ctx)
	s.processes = append(s.processes, p)
	if n.session == nil {
		s.pending = append(s.pending, p)
	} else {
		s.launch(p) // a plan does not wait for the node's backoff, since it may be fixing the cause
	}
	s.wake.Notify()
	return p
}

func (s *slot) launch(p *process) {
	if s.pool.ctx.Err() != nil { // Close is waiting for the processes that there are
		p.err = errStopped
		close(p.ready)
		close(p.ended)
		return
	}
	prestarted := s.spare
	s.spare = nil
	s.pool.processes.Go(func() {
		err := p.run(s.pool, prestarted, s.wake.Notify)
		s.pool.mu.Lock()
		defer s.pool.mu.Unlock()
		if err != nil && p.session == nil {
			s.failure = err
		}
		s.wake.Notify()
	})
}

// join makes a task one of a process's users.
func (s *slot) join(p *process, n need) {
	p.users++
	if n.session == nil {
		p.session, s.latest = nil, p
	}
}

// enter lets a user begin its calls, unless it must wait for another process's changes.
func (s *slot) enter(p *process, n need, now time.Time) bool {
	if n.changes {
		if other := s.changing(now); other != nil && other != p {
			return false
		}
		p.writers++
	}
	// The local providers start too quickly to need a spare.
	if n.interactive && !n.provider.Source.IsLocal() && !n.provider.Name.IsForFunctions() {
		s.spareFor = &n
	}
	return true
}

// exit undoes enter.
func (s *slot) exit(p *process, n need) {
	if n.interactive {
		s.spareUntil = time.Now().Add(s.pool.limits.linger)
	}
	if !n.changes {
		return
	}
	p.writers--
	if p.writers == 0 {
		close(s.drained)
		s.drained = make(chan struct{})
	}
}

// leave undoes join.
func (s *slot) leave(p *process) {
	p.lastUsed = time.Now()
	p.users--
	if p.users == 0 {
		s.wake.Notify()
	}
}

// keptUntil returns when a process that has no user is to end.
func (s *slot) keptUntil(p *process, now time.Time) time.Time {
	switch {
	case !p.isUsable(now), p.session == nil && (p != s.latest || p.wasCutOff()):
		return now
	case p.session == nil:
		return p.lastUsed.Add(s.pool.limits.idle)
	case p.session.closed:
		return p.lastUsed.Add(s.pool.limits.linger)
	}
	return now.Add(s.pool.limits.linger) // its session ends it
}

// stopUnused stops the processes, the spare and the node that are of no more use. It returns when it
// should be called again.
func (s *slot) stopUnused(now time.Time) time.Time {
	next := now.Add(s.pool.limits.nodeIdle)
	keep := func(until time.Time) bool {
		if until.After(now) && until.Before(next) {
			next = until
		}
		return until.After(now)
	}
	s.processes = slices.DeleteFunc(s.processes, func(p *process) bool {
		if p.users > 0 || keep(s.keptUntil(p, now)) {
			return false
		}
		p.stop()
		return true
	})
	if s.users > 0 {
		return next
	}
	if s.spareFor != nil && !keep(s.lastUsed.Add(s.pool.limits.spareDelay)) {
		if s.spare == nil && s.pool.ctx.Err() == nil {
			s.spare = s.pool.startSpare(*s.spareFor)
		}
		s.spareFor = nil
	}
	if s.spare != nil && !keep(s.spareUntil) {
		s.dropSpare()
	}
	// This holds the lock under which the pool adds the node, so none is lost.
	if len(s.processes) == 0 && s.spare == nil && !keep(s.lastUsed.Add(s.pool.limits.nodeIdle)) && s.pool.slots[s.name] == s {
		delete(s.pool.slots, s.name)
		s.pool.config.Parent.Remove(s.nodeName())
	}
	return next
}

func (s *slot) dropSpare() {
	if s.spare != nil {
		s.spare.stop()
		s.spare = nil
	}
}
