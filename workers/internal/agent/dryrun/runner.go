// Package dryrun runs an agent's part of a plan: the dry run of a release that is
// not made yet. Nothing here is journaled, and nothing waits for a real action or
// makes one wait. A dry run lasts no longer than the link that it came on.
package dryrun

import (
	"context"
	"sync"

	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

// waitingResults is how many results may wait for the link before their tasks do.
const waitingResults = 64

// Providers is the providers of one dry run.
type Providers interface {
	// Inspect runs a task in a folder, and changes nothing. Calls may overlap.
	Inspect(ctx context.Context, task model.Task, dir string) model.Result
	// Close comes after the last Inspect, and returns once nothing runs in a draft's own folder.
	Close()
}

// Config is what a Runner needs.
type Config struct {
	Work *workfolder.Folder
	// Providers returns the providers for one dry run. Its context ends as soon as the controller says
	// Done.
	Providers func(context.Context) Providers
	Logger    *zap.Logger
}

// Runner owns the dry runs of all of an agent's links, so that one which is slow to
// end holds up no reconnect.
type Runner struct {
	config Config
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex // orders Close against start, so that nothing starts once running is waited for
	running sync.WaitGroup
}

// NewRunner returns a runner, which the caller must close.
func NewRunner(config Config) *Runner {
	r := &Runner{config: config}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// Close ends every dry run. The channel is closed when they have cleared up.
func (r *Runner) Close() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cancel()
	ended := make(chan struct{})
	go func() {
		r.running.Wait()
		close(ended)
	}()
	return ended
}

func (r *Runner) start(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() == nil {
		r.running.Go(work)
	}
}

// Link holds the dry runs of one link. Deliver and Close belong to one goroutine.
type Link struct {
	runner  *Runner
	results chan model.Result

	parallelism int
	released    *model.WorkFiles // the last that came, complete; never changed in place
	open        map[uint64]*dryRun
}

// Link begins a new link, which the caller must close.
func (r *Runner) Link() *Link {
	return &Link{
		runner: r, results: make(chan model.Result, waitingResults),
		parallelism: 1, released: &model.WorkFiles{}, open: map[uint64]*dryRun{},
	}
}

// Results yields the answer to each task, unless its dry run ends first.
func (l *Link) Results() <-chan model.Result { return l.results }

// Deliver takes every message of the link, in order, and does not block.
func (l *Link) Deliver(message model.ControllerMessage) {
	if message.Role != nil {
		l.parallelism = max(1, message.Role.Parallelism)
	}
	if message.Files != nil {
		l.released = new(workfolder.Complete(*message.Files, l.released.Contents))
	}
	for _, part := range message.DryRuns {
		r := l.open[part.ID]
		if part.Done {
			if r != nil {
				r.end()
				delete(l.open, part.ID)
			}
			continue
		}
		if r == nil {
			r = l.begin(part.Files)
			l.open[part.ID] = r
		}
		r.deliver(batch{tasks: part.Tasks, parallelism: l.parallelism, released: l.released})
	}
}

func (l *Link) begin(files *model.WorkFiles) *dryRun {
	r := &dryRun{config: l.runner.config, results: l.results, wake: wakeup.NewSignal(), lanes: map[model.ProviderName]*lane{}}
	if files != nil {
		r.draft = workfolder.Complete(*files, l.released.Contents)
	}
	ctx, end := context.WithCancel(l.runner.ctx)
	r.end = end
	l.runner.start(func() { r.run(ctx) })
	return r
}

// Close ends the link's dry runs, and does not wait for them.
func (l *Link) Close() {
	for _, r := range l.open {
		r.end()
	}
	clear(l.open)
}
