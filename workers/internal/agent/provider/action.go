package provider

import (
	"context"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
)

// Run carries out an action in a folder, as handler.Run does, and finds it a handler.
func (p *Pool) Run(ctx context.Context, task model.Task, dir string, hooks handler.Hooks) model.Result {
	if task.Kind == model.KindProvision {
		return handler.Run(ctx, nil, task, hooks)
	}
	if task.Provider.Source.IsBuiltIn() {
		h, err := builtin.Handler(task.Provider.Source, dir, p.config.Supervisor, p.config.Copies)
		if err != nil {
			return unhandled(task, err)
		}
		return handler.Run(ctx, h, task, hooks)
	}

	log := &actionLog{tell: hooks.SendLogs}
	l := p.lease(task, dir, nil, log.note)
	l.avoidFailure(task.Resource)
	result := l.run(ctx, task, hooks)
	if result.Outcome == model.Errored && l.avoidStaleCaches() {
		log.lines = append(log.lines, result.Logs...)
		log.note("trying again on a new process of the provider, since this one may not know of recent changes: " + result.Message)
		result = l.run(ctx, task, hooks)
	}
	result.Logs = log.around(result.Logs)

	p.mu.Lock()
	defer p.mu.Unlock()
	if result.Outcome == model.Errored || result.Outcome == model.Interrupted {
		l.slot.failedAt[task.Resource] = l.slot.begun
	}
	l.end()
	return result
}

// Inspect runs a task of a built-in type, and changes nothing. Any other needs a Session.
func (p *Pool) Inspect(ctx context.Context, task model.Task, dir string) model.Result {
	h, err := builtin.Handler(task.Provider.Source, dir, p.config.Supervisor, p.config.Copies)
	if err != nil {
		return unhandled(task, err)
	}
	return handler.Inspect(ctx, h, task)
}

// unhandled returns the result of a task for which no handler could be had.
func unhandled(task model.Task, err error) model.Result {
	switch {
	case errors.Is(err, handler.ErrWithdrawn):
		return handler.Untouched(task, model.Withdrawn, err)
	case errors.Is(err, errors.NotFound):
		return handler.Untouched(task, model.NoHandler, err)
	}
	return handler.Untouched(task, model.Errored, err)
}

// run makes one attempt at an action.
func (l *lease) run(ctx context.Context, task model.Task, hooks handler.Hooks) model.Result {
	if err := l.renew(ctx); err != nil {
		return unhandled(task, err)
	}
	save := hooks.Intend
	hooks.Intend = func(intent model.Result) error {
		if intent.Outcome == model.Interrupted { // a change is to follow
			if err := l.renew(ctx); err != nil {
				return err
			}
			l.changed = true
		}
		return save(intent)
	}
	return handler.Run(ctx, l, task, hooks)
}

// avoidFailure rules out the processes that there were when the resource's last action
// failed, if it did. The retries of all that failed before a new one was begun share that.
func (l *lease) avoidFailure(resource model.ResourceID) {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	l.need.after = l.slot.failedAt[resource]
	delete(l.slot.failedAt, resource)
}

// avoidStaleCaches reports whether an attempt that failed should be repeated at once, and if
// so leaves its process for a newer one. That is so if it began no change, but others have
// made some since the process was begun. The kubernetes provider, for one, learns the
// kinds of object at its start, and so does not know a kind that it has defined itself.
func (l *lease) avoidStaleCaches() bool {
	l.pool.mu.Lock()
	defer l.pool.mu.Unlock()
	if l.changed || l.process == nil || l.process.number > l.slot.changedAt {
		return false
	}
	l.letGo()
	l.need.after = l.slot.changedAt
	return true
}

// actionLog holds the lines of an action that are not those of its last attempt.
type actionLog struct {
	tell  func([]model.LogLine) // nil if nobody listens
	lines []model.LogLine
}

// note logs a line that holds no secret, and so can be told at once.
func (a *actionLog) note(message string) {
	line := model.LogLine{Time: time.Now().Round(0), Level: model.LevelInfo, Message: message}
	if n := len(a.lines); n > 0 && line.Time.Sub(a.lines[n-1].Time) < time.Microsecond {
		line.Time = a.lines[n-1].Time.Add(time.Microsecond) // a line is known by its time
	}
	if a.lines = append(a.lines, line); a.tell != nil {
		a.tell([]model.LogLine{line})
	}
}

// around returns these lines and those of the last attempt, in the order of their times.
func (a *actionLog) around(attempt []model.LogLine) []model.LogLine {
	if len(a.lines) == 0 {
		return attempt
	}
	lines := slices.Concat(a.lines, attempt)
	slices.SortStableFunc(lines, func(a, b model.LogLine) int { return a.Time.Compare(b.Time) })
	return lines
}
