package provider

import (
	"context"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	plugin "github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
)

const errStopped = errors.ConstError("the provider was stopped before it was ready")

// need says which processes may serve a task.
type need struct {
	provider model.Provider
	digest   model.Digest // of the provider
	place    place
	release  int
	session  *Session // nil for an action
	// after rules out the processes up to this number.
	after int
	// changes says that the task may change an object.
	changes bool
	// byHand says that a person is at work, and may soon need another process.
	byHand bool
}

// place is the files that a process can read.
type place struct {
	dir      string
	revision int64 // of the work folder
}

// process is one run of a provider, from the moment that a task wants it.
type process struct {
	need        // the one that it was begun for, but with no session once a release has it
	number  int // rises within its slot
	begunAt time.Time
	ctx     context.Context
	stop    context.CancelFunc
	ended   chan struct{}

	// users counts the tasks that have it or wait for it, and changers those that have it
	// and may change an object.
	users, changers int
	lastUsed        time.Time
	// overdue says that a check has given up waiting for it.
	overdue bool
	// retired says that it is to get no new user, as after a restart of the node.
	retired bool

	// These are set before ready is closed.
	ready   chan struct{}
	worker  *plugin.Worker
	err     error
	readyAt time.Time
	oldAt   time.Time
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// isOld reports whether the process was configured too long ago for another call.
func (p *process) isOld(now time.Time) bool {
	// The second reading is of the wall clock, which goes on while a machine is suspended.
	return isClosed(p.ready) && p.err == nil && (!now.Before(p.oldAt) || !now.Before(p.oldAt.Round(0)))
}

// isUsable reports whether another task may take its answer from this process.
func (p *process) isUsable(now time.Time) bool {
	switch {
	case p.retired:
		return false
	case !isClosed(p.ready):
		return p.ctx.Err() == nil
	case p.err != nil:
		// A plan or a sweep does not try again: the failure is that of each of its tasks.
		return p.session != nil || now.Sub(p.readyAt) < failureHold
	}
	return p.ctx.Err() == nil && !isClosed(p.worker.Dying()) && !p.worker.NeedsRestart() && !p.isOld(now)
}

// suits reports whether the process may serve a need.
func (p *process) suits(n need, now time.Time) bool {
	switch {
	case p.digest != n.digest || p.place != n.place || p.number <= n.after || !p.isUsable(now):
		return false
	case n.session != nil:
		return p.session == n.session
	case p.session != nil:
		return p.awaitsRelease() && p.release == n.release
	}
	// A task that an earlier release left waiting is served no worse by a later process.
	return p.release >= n.release
}

// awaitsRelease reports whether the process has served a plan that is over.
func (p *process) awaitsRelease() bool {
	return p.session != nil && isClosed(p.session.planEnded) && isClosed(p.ready) && p.err == nil && !p.wasCutOff()
}

// wasCutOff reports whether the process may still be at work on a call that nobody waits for.
func (p *process) wasCutOff() bool { return isClosed(p.ready) && p.err == nil && p.worker.CutOff() }

// start puts no limit on the time of a download, which ends by itself if it stalls, nor on
// that of Configure, which may be waiting for a person to sign in.
func (p *process) start(pool *Pool, ahead *spare) (*plugin.Worker, error) {
	binary, err := pool.config.Installer.Binary(p.ctx, p.provider.Requirement())
	if worker := ahead.take(p.ctx, binary, p.place); worker != nil {
		return worker, worker.Configure(p.ctx, p.provider)
	} else if err != nil {
		return nil, err
	}
	return plugin.Start(p.ctx, pool.pluginConfig(binary, p.provider, p.place))
}

func (p *Pool) pluginConfig(binary plugin.Binary, provider model.Provider, at place) plugin.Config {
	return plugin.Config{
		Binary: binary, WorkDir: at.dir, Provider: provider, MaxCalls: p.limits.calls,
		Logger: p.config.Logger.With(zap.String("provider", string(provider.Name))),
	}
}

// run returns why the process did not start, or ended unasked. It takes over the
// spare, which may be nil, and calls onReady once the process is configured or has failed to be.
func (p *process) run(pool *Pool, ahead *spare, onReady func()) error {
	defer close(p.ended)
	defer p.stop()
	worker, err := p.start(pool, ahead)
	stopped := p.ctx.Err() != nil
	if err != nil && stopped {
		err = errStopped
	}
	p.worker, p.err, p.readyAt = worker, err, time.Now()
	p.oldAt = p.readyAt.Add(pool.limits.age)
	close(p.ready)
	onReady()
	if err != nil && stopped {
		return nil
	} else if err != nil {
		return err
	}
	select {
	case <-p.ctx.Done():
		worker.Kill()
	case <-worker.Dying():
	}
	return worker.Wait()
}
