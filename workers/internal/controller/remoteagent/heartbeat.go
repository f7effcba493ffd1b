package remoteagent

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/wakeup"
)

const (
	// groups is the number of batches in which the heartbeats of one interval are sent. Waking the process
	// costs more than many heartbeats do.
	groups = 6
	// longestDelay is how long a link's heartbeat may wait behind the others of its group.
	longestDelay = 100 * time.Millisecond
)

// Heartbeat sends the heartbeats of all of a controller's links, so that a heartbeat needs no timer or
// goroutine of its own.
//
// The zero value is ready, and is safe for concurrent use.
type Heartbeat struct {
	// Lease is the controller's setting for its agents, or 0 for the default. It never changes.
	Lease time.Duration

	mu     sync.Mutex
	groups [groups]map[*session]struct{}
	joined int
}

// join adds a session to a group, and returns that group's number for leave.
func (h *Heartbeat) join(s *session) (group int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	group = h.joined % groups
	h.joined++
	if h.groups[group] == nil {
		h.groups[group] = map[*session]struct{}{}
	}
	h.groups[group][s] = struct{}{}
	return group
}

func (h *Heartbeat) leave(s *session, group int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.groups[group], s)
}

// Run sends heartbeats until ctx ends. It must outlast the agents' workers, because only their stop frees
// a send that is stuck.
func (h *Heartbeat) Run(ctx context.Context) error {
	var sending sync.WaitGroup
	defer sending.Wait()
	began := time.Now()
	tick := liveness.ScaleToLease(liveness.Heartbeat, cmp.Or(h.Lease, liveness.AgentLease)) / groups
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for taken := 0; ; {
		if !wakeup.Await(ctx, ticker.C) {
			return ctx.Err()
		}
		// Ticks that were missed during a stall are made up at once. Otherwise the stall would delay
		// heartbeats a second time.
		due := int(time.Since(began) / tick)
		for taken = max(taken, due-groups); taken < due; taken++ {
			if queue := h.queue(taken % groups); queue != nil {
				sending.Go(func() { beatAll(queue) })
			}
		}
	}
}

// queue returns a group's sessions, or nil if it has none.
func (h *Heartbeat) queue(group int) <-chan *session {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.groups[group]) == 0 {
		return nil
	}
	queue := make(chan *session, len(h.groups[group]))
	for s := range h.groups[group] {
		queue <- s
	}
	close(queue)
	return queue
}

// beatAll sends the heartbeats of a group one after another. Any send may block, so the sessions that are
// left after longestDelay get a goroutine each.
func beatAll(queue <-chan *session) {
	var overflow sync.WaitGroup
	overflow.Add(1)
	late := time.AfterFunc(longestDelay, func() {
		defer overflow.Done()
		for s := range queue {
			overflow.Go(s.outbox.beat)
		}
	})
	for s := range queue {
		s.outbox.beat()
	}
	if !late.Stop() {
		overflow.Wait()
	}
}
