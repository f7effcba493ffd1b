package provider

import (
	"context"
	"time"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Session runs the tasks of one plan or one sweep, on processes of its own. It changes
// nothing, so it neither waits for an action nor holds one up, and a draft's provider
// configuration that is wrong fails no node.
type Session struct {
	pool *Pool
	// planEnded is nil for a sweep. Once it is closed, the plan's release may take the processes.
	planEnded <-chan struct{}
	// work is the work folder, for a plan. It is empty for a sweep.
	work   string
	closed bool // under the pool's lock
}

// Plan returns the session of a plan, which lasts until ctx ends. The caller must then close it.
func (p *Pool) Plan(ctx context.Context) *Session {
	work, _ := p.config.Work.Dir() // without one, no process is kept
	return &Session{pool: p, planEnded: ctx.Done(), work: work}
}

// Sweep returns the session of a sweep, which the caller must close.
func (p *Pool) Sweep() *Session { return &Session{pool: p} }

// Inspect runs a task that changes nothing. It is safe for concurrent use.
func (s *Session) Inspect(ctx context.Context, task model.Task, dir string) model.Result {
	if task.Provider.Source.IsBuiltIn() {
		return s.pool.Inspect(ctx, task, dir)
	}
	// These tasks have no log that anyone could follow.
	h := s.pool.newTaskHandler(task, dir, s, func(note string) { s.pool.config.Logger.Debug(note) })
	defer func() {
		s.pool.mu.Lock()
		defer s.pool.mu.Unlock()
		h.end()
	}()
	if err := h.renew(ctx); err != nil {
		return unhandled(task, err)
	}
	return handler.Inspect(ctx, h, task)
}

// Close ends the session's processes, and waits for that. No Inspect may be under way.
//
// A plan's processes stay a while for its release, in place of any earlier plan's, provided
// that they run in the work folder itself. Any other folder is about to be removed.
func (s *Session) Close() {
	var ending []*process
	s.pool.mu.Lock()
	s.closed = true
	for _, slot := range s.pool.slots {
		for _, p := range slot.processes {
			switch {
			case p.session != s:
			case p.awaitsRelease() && p.folderVersion.dir == s.work:
				p.lastUsed = time.Now()
				slot.dropEarlierPlans(s)
			default:
				p.retired = true
				p.stop()
				ending = append(ending, p)
			}
		}
		slot.wake.Notify()
	}
	s.pool.mu.Unlock()
	for _, p := range ending {
		<-p.ended
	}
}

// dropEarlierPlans needs the pool's lock.
func (s *slot) dropEarlierPlans(latest *Session) {
	for _, p := range s.processes {
		if p.session != nil && p.session != latest && p.session.closed {
			p.retired = true
		}
	}
}
