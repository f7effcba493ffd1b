package provider

import (
	"context"
	"fmt"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/cwd"
	plugin "github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
)

// noticeInterval is the time between two lines about the same wait.
const noticeInterval = time.Minute

// taskHandler is the Handler of one task. It passes each call on to a process of the task's provider
// configuration, and moves to a new process when that one has grown old.
type taskHandler struct {
	pool *Pool
	slot *slot
	need need
	// note takes what should go into the task's log.
	note     func(string)
	redirect cwd.Redirect

	process *process // nil unless it has entered one
	catalog *handler.Catalog
	// changed says that the task has begun a change.
	changed bool
	lease   *plugin.Lease // what the task has opened, if anything
}

// newTaskHandler returns a handler that has no process yet. The caller must end it.
func (p *Pool) newTaskHandler(task model.Task, dir string, session *Session, note func(string)) *taskHandler {
	h := &taskHandler{pool: p, note: note, need: need{
		provider: task.Provider, digest: task.Provider.Digest(), folderVersion: folderVersion{dir: dir}, release: task.Release, session: session,
		changes:     session == nil && !task.Kind.IsReadOnly(),
		interactive: session == nil && task.Kind == model.KindDeploy || session != nil && dir == session.work && task.Kind != model.KindOpen,
	}}
	p.mu.Lock()
	defer p.mu.Unlock()
	h.slot = p.slot(task.Provider.Name)
	h.slot.users++
	return h
}

// end needs the pool's lock.
func (h *taskHandler) end() {
	h.releaseProcess()
	h.slot.lastUsed = time.Now()
	h.slot.users--
	if h.slot.users == 0 {
		h.slot.wake.Notify()
	}
}

// releaseProcess gives up the process, if there is one. It needs the pool's lock.
func (h *taskHandler) releaseProcess() {
	if h.changed {
		h.slot.changedAt = h.slot.begun
	}
	if h.process != nil {
		h.slot.exit(h.process, h.need)
		h.slot.leave(h.process)
		h.process = nil
	}
}

// renew makes sure that the handler has a process on which a call may start.
func (h *taskHandler) renew(ctx context.Context) error {
	if h.process != nil && !h.process.isOld(time.Now()) {
		return nil
	}
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.releaseProcess()
	for h.process == nil {
		if err := h.tryProcess(ctx); err != nil {
			return err
		}
	}
	h.catalog = h.process.worker.Schema()
	return nil
}

// The methods below need the pool's lock, and give it up while they wait.

// tryProcess makes one attempt to get a process, and may wait for it to start or for another's changes to
// end. It sets h.process if it succeeds. If it does not and returns nil, it should be called again.
func (h *taskHandler) tryProcess(ctx context.Context) error {
	s := h.slot
	h.need.folderVersion.revision = h.pool.config.Work.Revision()
	p, ok := s.choose(h.need, time.Now())
	if !ok {
		ctx, cancel := context.WithDeadline(ctx, p.oldAt)
		defer cancel()
		if h.await(ctx, s.drained, "the changes on its earlier process to end") || p.isOld(time.Now()) {
			return nil
		}
		return handler.ErrWithdrawn
	}

	s.join(p, h.need)
	var err error
	switch {
	case !isClosed(p.ready) && (p.overdue || !h.await(ctx, p.ready, "it to start and be configured")):
		err = h.explainWait(ctx, p)
	case p.err != nil:
		err = p.err
	case s.enter(p, h.need, time.Now()):
		h.process = p
		return nil
	}
	s.leave(p)
	return err
}

// explainWait says why a task gave up on a process that is not ready.
func (h *taskHandler) explainWait(ctx context.Context, p *process) error {
	if !p.overdue && !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return handler.ErrWithdrawn
	}
	// Only checks have a deadline. The rest of their sweep need not wait as long again.
	p.overdue = true
	return errors.Errorf("provider %s is taking too long to start and be configured", h.slot.name)
}

// await reports whether done was closed before ctx ended. It notes a long wait now and then.
func (h *taskHandler) await(ctx context.Context, done <-chan struct{}, what string) bool {
	h.pool.mu.Unlock()
	defer h.pool.mu.Lock()
	begun := time.Now()
	for pause := h.pool.limits.notice; ; pause = noticeInterval {
		select {
		case <-done:
			return true
		case <-ctx.Done():
			return false
		case <-time.After(pause):
			h.note(fmt.Sprintf("provider %s: waiting for %s (%s so far)", h.slot.name, what, time.Since(begun).Round(time.Second)))
		}
	}
}
