package provider

import (
	"context"
	"maps"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/cwd"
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
	work string

	// The rest is under the pool's lock.
	closed bool
	// planned says that it has done more than open ephemeral resources, so a release may follow.
	planned bool
	leases  []catacomb.Worker // each holds an ephemeral resource, in the order of their opening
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
	redirect, err := s.redirectTo(dir, task.Provider.Source)
	if err == nil {
		task.Provider.Config, err = redirect.InEncoded(task.Provider.Config)
	}
	if err != nil {
		return unhandled(task, err)
	}
	// These tasks have no log that anyone could follow.
	h := s.pool.newTaskHandler(task, dir, s, func(note string) { s.pool.config.Logger.Debug(note) })
	h.redirect = redirect
	defer s.finish(h, task)
	if err := h.renew(ctx); err != nil {
		return unhandled(task, err)
	}
	return withMemory(ctx, &task, func(ctx context.Context) model.Result { return handler.Inspect(ctx, h, task) })
}

// redirectTo returns what makes the paths from path.cwd lead to dir, if that holds a draft's files.
func (s *Session) redirectTo(dir string, source model.ProviderSource) (cwd.Redirect, error) {
	if s.planEnded == nil || dir == s.work {
		return cwd.Redirect{}, nil
	}
	link, err := cwd.Of(dir)
	if source.RunsPrograms() {
		return link.Redirect().OnlyChanged(), err
	}
	return link.Redirect(), err
}

// finish ends a task's use of its process. For a task that has opened something, that waits until it is closed.
func (s *Session) finish(h *taskHandler, task model.Task) {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	s.planned = s.planned || task.Kind != model.KindOpen
	if h.lease == nil {
		h.end()
		return
	}
	s.leases = append(s.leases, catacomb.Go(func(ctx context.Context) error {
		h.lease.Hold(ctx, func(why string) {
			s.pool.config.Logger.Warn("an ephemeral resource failed", zap.String("address", string(task.Address)), zap.String("error", why))
		})
		s.pool.mu.Lock()
		defer s.pool.mu.Unlock()
		h.end()
		return nil
	}))
}

// closeLeases closes the ephemeral resources, once the actions that may use them have ended. The last
// goes first, since it may have been opened through an earlier one.
func (s *Session) closeLeases() {
	s.pool.mu.Lock()
	leases := s.leases
	s.leases = nil
	users := slices.Collect(maps.Keys(s.pool.ephemeralUsers))
	s.pool.mu.Unlock()
	for _, lease := range slices.Backward(leases) {
		// The controller waits for these too. But a dry run also ends with its link, and an action does not.
		for _, ended := range users {
			<-ended
		}
		_ = catacomb.Stop(lease) // it never fails
	}
}

// Close closes what the session has opened, ends its processes, and waits for that. No Inspect may be under way.
//
// A plan's processes stay a while for its release, in place of any earlier plan's, provided
// that they run in the work folder itself. Any other folder is about to be removed.
func (s *Session) Close() {
	s.closeLeases()
	var ending []*process
	s.pool.mu.Lock()
	s.closed = true
	for _, slot := range s.pool.slots {
		for _, p := range slot.processes {
			switch {
			case p.session != s:
			case s.planned && p.awaitsRelease() && p.folderVersion.dir == s.work:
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
