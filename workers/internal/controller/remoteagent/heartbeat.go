package remoteagent

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/reeve/reeve/internal/system/liveness"
)

const (
	// The links take turns in so many groups. Each turn wakes the process, which costs
	// more than many heartbeats do.
	groups = 6
	// longestWalk is how long a link may wait behind the others of its group.
	longestWalk = 100 * time.Millisecond
)

// Heartbeat sends the heartbeats of all of a controller's links, and looks out for those that
// are overdue. So a heartbeat needs no timer or goroutine of its own.
//
// The zero value is ready, and is safe for concurrent use.
type Heartbeat struct {
	// Lease is the controller's setting for its agents, or 0 for the default. It never changes.
	Lease time.Duration

	mu     sync.Mutex
	groups [groups]map[*session]struct{}
	joined int
}

// join returns the group, which leave must be given.
func (p *Heartbeat) join(s *session) (group int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	group = p.joined % groups
	p.joined++
	if p.groups[group] == nil {
		p.groups[group] = map[*session]struct{}{}
	}
	p.groups[group][s] = struct{}{}
	return group
}

func (p *Heartbeat) leave(s *session, group int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.groups[group], s)
}

// Run beats until ctx ends. It must outlast the workers, whose stop frees any send that is stuck.
func (p *Heartbeat) Run(ctx context.Context) error {
	var walking sync.WaitGroup
	defer walking.Wait()
	began := time.Now()
	turn := liveness.ScaleToLease(liveness.Heartbeat, cmp.Or(p.Lease, liveness.AgentLease)) / groups
	ticker := time.NewTicker(turn)
	defer ticker.Stop()
	for taken := 0; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		// The turns that a stall has cost are made up at once, or it would count twice.
		due := int(time.Since(began) / turn)
		for taken = max(taken, due-groups); taken < due; taken++ {
			if queue := p.queue(taken % groups); queue != nil {
				walking.Go(func() { walk(queue) })
			}
		}
	}
}

// queue returns a group's sessions, or nil if it has none.
func (p *Heartbeat) queue(group int) <-chan *session {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.groups[group]) == 0 {
		return nil
	}
	queue := make(chan *session, len(p.groups[group]))
	for s := range p.groups[group] {
		queue <- s
	}
	close(queue)
	return queue
}

// walk visits one session after another. Any send may block, so those that are left after
// longestWalk get a goroutine each.
func walk(queue <-chan *session) {
	var relief sync.WaitGroup
	relief.Add(1)
	late := time.AfterFunc(longestWalk, func() {
		defer relief.Done()
		for s := range queue {
			relief.Go(s.beat)
		}
	})
	for s := range queue {
		s.beat()
	}
	if !late.Stop() {
		relief.Wait()
	}
}
