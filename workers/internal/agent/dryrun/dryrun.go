package dryrun

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

// batch is the tasks of one message, with the link's parallelism and released files at the time when it
// came.
type batch struct {
	tasks       []model.Task
	parallelism int
	released    *model.WorkFiles
}

// lane holds the tasks of one provider configuration.
type lane struct {
	running int
	waiting []model.Task
}

// dryRun is one dry run that is under way.
type dryRun struct {
	config  Config
	draft   model.WorkFiles
	results chan<- model.Result
	end     context.CancelFunc

	wake  wakeup.Signal
	mu    sync.Mutex
	inbox []batch

	// The rest belongs to run.
	lanes       map[model.ProviderName]*lane
	parallelism int
	view        workfolder.View
	earlier     workfolder.View // which gave way to a private view, and may still be in use
	viewErr     error
	viewedAt    *model.WorkFiles // the release that the view took into account
}

func (r *dryRun) deliver(b batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inbox = append(r.inbox, b)
	r.wake.Notify()
}

// run carries out tasks until ctx ends. It then cleans up in order: the tasks, the providers that they
// used, and the folder that those ran in.
func (r *dryRun) run(ctx context.Context) {
	defer func() {
		if err := cmp.Or(r.earlier.Close(), r.view.Close()); err != nil {
			r.config.Logger.Warn("the files of a dry run stay until the next start", zap.Error(err))
		}
	}()
	providers := r.config.Providers(ctx)
	defer providers.Close()
	var tasks sync.WaitGroup
	defer tasks.Wait()

	ended := make(chan *lane)
	for {
		select {
		case <-ctx.Done():
			return
		case l := <-ended:
			l.running--
		case <-r.wake:
			r.admit(ctx)
		}
		for _, l := range r.lanes {
			for ; l.running < r.parallelism && len(l.waiting) > 0 && ctx.Err() == nil; l.running++ {
				task, dir, viewErr := l.waiting[0], r.view.Dir, r.viewErr
				l.waiting[0], l.waiting = model.Task{}, l.waiting[1:]
				tasks.Go(func() {
					if viewErr != nil {
						send(ctx, r.results, handler.Untouched(task, model.Errored, viewErr))
					} else {
						send(ctx, r.results, providers.Inspect(ctx, task, dir))
					}
					send(ctx, ended, l)
				})
			}
		}
	}
}

// send sends a value, unless ctx has ended or ends first.
func send[T any](ctx context.Context, to chan<- T, value T) {
	if ctx.Err() != nil {
		return
	}
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

func writesFiles(task model.Task) bool {
	return task.Kind == model.KindRead && task.Provider.Source.ReadsWriteFiles()
}

func (r *dryRun) layOut(ctx context.Context, makeView func(context.Context, model.WorkFiles, []model.File) (workfolder.View, error), released *model.WorkFiles) {
	if r.view.IsOverlay() {
		r.earlier = r.view
	}
	view, err := makeView(ctx, r.draft, released.Files)
	r.view, r.viewErr, r.viewedAt = view, errors.Annotate(err, "laying out the files for a dry run"), released
}

func (r *dryRun) admit(ctx context.Context) {
	r.mu.Lock()
	inbox := r.inbox
	r.inbox = nil
	r.mu.Unlock()
	for _, b := range inbox {
		// The work folder may lag behind its release, and catch up in the middle of a dry run. So the view
		// is made again.
		if !r.view.Private && slices.ContainsFunc(b.tasks, writesFiles) {
			r.layOut(ctx, r.config.Work.PrivateView, b.released)
		} else if len(b.tasks) > 0 && b.released != r.viewedAt && !r.view.IsOverlay() {
			r.layOut(ctx, r.config.Work.View, b.released)
		}
		r.parallelism = b.parallelism
		for _, task := range b.tasks {
			l := r.lanes[task.Provider.Name]
			if l == nil {
				l = &lane{}
				r.lanes[task.Provider.Name] = l
			}
			l.waiting = append(l.waiting, task)
		}
	}
}
