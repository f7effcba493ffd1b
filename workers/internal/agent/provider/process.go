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
	provider      model.Provider
	digest        model.Digest // of the provider
	folderVersion folderVersion
	release       int
	session       *Session // nil for an action
	// after rules out the processes whose number is this or lower.
	after int
	// changes says that the task may change an object.
	changes bool
	// interactive says that a person has asked for the task, and may soon ask for more. Such a task causes
	// a spare to start.
	interactive bool
}

// folderVersion identifies the files that a process can read.
type folderVersion struct {
	dir      string
	revision int64 // of the work folder
}

// process is one run of a provider, from the moment that a task wants it.
type process struct {
	need        // what it was begun for; its session is cleared once a release takes it over
	number  int // rises within its slot
	begunAt time.Time
	ctx     context.Context
	stop    context.CancelFunc
	ended   chan struct{}

	// users counts the tasks that have the process or wait for it. writers counts those that have it and
	// may change an object.
	users, writers int
	lastUsed       time.Time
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

// isUsable reports whether another task may be given this process, or the error of its start.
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
	case p.digest != n.digest || p.folderVersion != n.folderVersion || p.number <= n.after || !p.isUsable(now):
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

// start downloads, starts and configures the provider, or configures the spare if that fits. It sets no
// time limit: a download ends by itself if it stalls, and Configure may be waiting for a person to sign
// in.
func (p *process) start(pool *Pool, prestarted *spare) (*plugin.Worker, error) {
	binary, err := pool.config.Installer.Binary(p.ctx, p.provider.Requirement())
	if worker := prestarted.take(p.ctx, binary, p.folderVersion); worker != nil {
		return worker, worker.Configure(p.ctx, p.provider)
	} else if err != nil {
		return nil, err
	}
	return plugin.Start(p.ctx, pool.pluginConfig(binary, p.provider, p.folderVersion))
}

func (p *Pool) pluginConfig(binary plugin.Binary, provider model.Provider, at folderVersion) plugin.Config {
	return plugin.Config{
		Binary: binary, WorkDir: at.dir, Provider: provider, MaxCalls: p.limits.calls,
		Logger: p.config.Logger.With(zap.String("provider", string(provider.Name))),
	}
}

// run returns why the process did not start, or ended unasked. It takes over the
// spare, which may be nil, and calls onReady once the process is configured or has failed to be.
func (p *process) run(pool *Pool, prestarted *spare, onReady func()) error {
	defer close(p.ended)
	defer p.stop()
	worker, err := p.start(pool, prestarted)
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
