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

const errOmitted = errors.ConstError("the controller has restarted, and must open its ephemeral values again")

// Run carries out an action in a folder, as handler.Run does, and finds it a handler.
func (p *Pool) Run(ctx context.Context, task model.Task, dir string, hooks handler.Hooks) model.Result {
	return withMemory(ctx, &task, func(ctx context.Context) model.Result { return p.run(ctx, task, dir, hooks) })
}

func (p *Pool) run(ctx context.Context, task model.Task, dir string, hooks handler.Hooks) model.Result {
	switch task.Ephemerals {
	case model.Omitted:
		return handler.Untouched(task, model.Withdrawn, errOmitted)
	case model.Included:
		defer p.useEphemerals()()
	}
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
	h := p.newTaskHandler(task, dir, nil, log.note)
	h.avoidFailure(task.Resource)
	result := h.run(ctx, task, hooks)
	if result.Outcome == model.Errored && h.avoidStaleCaches() {
		log.lines = append(log.lines, result.Logs...)
		log.note("trying again on a new process of the provider, since this one may not know of recent changes: " + result.Message)
		result = h.run(ctx, task, hooks)
	}
	result.Logs = log.merge(result.Logs)

	p.mu.Lock()
	defer p.mu.Unlock()
	if result.Outcome == model.Errored || result.Outcome == model.Interrupted {
		h.slot.failedAt[task.Resource] = h.slot.begun
	}
	h.end()
	return result
}

// useEphemerals keeps every ephemeral resource open until the function that it returns is called.
func (p *Pool) useEphemerals() (done func()) {
	ended := make(chan struct{})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ephemeralUsers[ended] = struct{}{}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.ephemeralUsers, ended)
		close(ended)
	}
}

// Inspect runs a task of a built-in type, and changes nothing. Any other needs a Session.
func (p *Pool) Inspect(ctx context.Context, task model.Task, dir string) model.Result {
	h, err := builtin.Handler(task.Provider.Source, dir, p.config.Supervisor, p.config.Copies)
	if err != nil {
		return unhandled(task, err)
	}
	return withMemory(ctx, &task, func(ctx context.Context) model.Result { return handler.Inspect(ctx, h, task) })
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
func (h *taskHandler) run(ctx context.Context, task model.Task, hooks handler.Hooks) model.Result {
	if err := h.renew(ctx); err != nil {
		return unhandled(task, err)
	}
	save := hooks.Intend
	hooks.Intend = func(intent model.Result) error {
		if intent.Outcome == model.Interrupted { // a change is to follow
			if err := h.renew(ctx); err != nil {
				return err
			}
			h.changed = true
		}
		return save(intent)
	}
	return handler.Run(ctx, h, task, hooks)
}

// avoidFailure rules out the processes that existed when the resource's last action failed, if it did. All
// the resources that failed before a new process was begun share that new one for their retries.
func (h *taskHandler) avoidFailure(resource model.ResourceID) {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.need.after = h.slot.failedAt[resource]
	delete(h.slot.failedAt, resource)
}

// avoidStaleCaches reports whether a failed attempt should be repeated at once on a newer process, and if
// so releases the present one. It should if the attempt began no change, but other actions have made
// changes since the process was begun. For example, the kubernetes provider learns the kinds of object at
// its start, and so does not know a kind that it has defined itself.
func (h *taskHandler) avoidStaleCaches() bool {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	if h.changed || h.process == nil || h.process.number > h.slot.changedAt {
		return false
	}
	h.releaseProcess()
	h.need.after = h.slot.changedAt
	return true
}

// actionLog holds the lines of an action that are not those of its last attempt.
type actionLog struct {
	tell  func([]model.LogLine) // nil if nobody listens
	lines []model.LogLine
}

// note logs a line that holds no secret, and so can be sent to the controller at once.
func (a *actionLog) note(message string) {
	line := model.LogLine{Time: time.Now().Round(0), Level: model.LevelInfo, Message: message}
	if n := len(a.lines); n > 0 && line.Time.Sub(a.lines[n-1].Time) < time.Microsecond {
		line.Time = a.lines[n-1].Time.Add(time.Microsecond) // a line is known by its time
	}
	a.lines = append(a.lines, line)
	if a.tell != nil {
		a.tell([]model.LogLine{line})
	}
}

// merge returns these lines and those of the last attempt, in the order of their times.
func (a *actionLog) merge(attempt []model.LogLine) []model.LogLine {
	if len(a.lines) == 0 {
		return attempt
	}
	lines := slices.Concat(a.lines, attempt)
	slices.SortStableFunc(lines, func(a, b model.LogLine) int { return a.Time.Compare(b.Time) })
	return lines
}
