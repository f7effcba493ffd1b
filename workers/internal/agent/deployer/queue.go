package deployer

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// The methods in this file need d.mu.

const (
	errStopping  = errors.ConstError("the agent is stopping")
	errOvertaken = errors.ConstError("an earlier action changed the object while this one waited")
)

// resourceQueue holds one resource's running operation, and any that wait for it. The controller sends a
// second task only when it has given up the first. The queue is deleted with its last operation: nothing
// is remembered, because each task brings the controller's state.
type resourceQueue []*operation

// lane limits how many operations run at once on one provider configuration. It holds those that are first
// in their resource's queue. They begin in the order in which they came, which is the scheduler's.
type lane struct {
	running int
	waiting []*operation
}

// admit starts or queues the tasks that are new. If folderErr is set, they fail with that.
func (d *Deployer) admit(tasks []model.Task, dir string, folderErr error) {
	for _, task := range tasks {
		if task.Action == "" {
			d.config.Logger.Error("ignoring a task without an id")
			continue
		}
		if op := d.open[task.Action]; op != nil {
			op.noteResent(task)
			continue
		} else if d.config.Journal.Repeat(task.Action) {
			continue
		}
		op := &operation{task: task, dir: dir, resent: make(chan string, 1)}
		op.ctx, op.cancel = context.WithCancelCause(d.actions)
		switch {
		case task.Claim != "":
			d.finish(op, op.untouched(model.Withdrawn, errClaimed))
		case d.draining:
			d.finish(op, op.untouched(model.Withdrawn, errStopping))
		case errors.Is(folderErr, handler.ErrWithdrawn):
			d.finish(op, op.untouched(model.Withdrawn, folderErr))
		case folderErr != nil:
			d.finish(op, op.untouched(model.Errored, folderErr))
		default:
			d.track(op)
		}
	}
}

func (d *Deployer) track(op *operation) {
	d.open[op.task.Action] = op
	id := op.task.Resource
	d.resources[id] = append(d.resources[id], op)
	if len(d.resources[id]) == 1 {
		d.queue(op)
	}
}

func (d *Deployer) queue(op *operation) {
	name := op.task.Lane()
	if d.lanes[name] == nil {
		d.lanes[name] = &lane{}
	}
	d.lanes[name].waiting = append(d.lanes[name].waiting, op)
	d.fillLane(name)
}

// fillLane starts as many operations as a lane has room for. Their goroutines are tracked by d.open.
func (d *Deployer) fillLane(name model.ProviderName) {
	l := d.lanes[name]
	for l.running < d.parallelism && len(l.waiting) > 0 {
		op := l.waiting[0]
		l.waiting[0], l.waiting = nil, l.waiting[1:]
		d.begin(l, op)
	}
	if l.running == 0 {
		delete(d.lanes, name)
	}
}

func (d *Deployer) begin(l *lane, op *operation) {
	l.running++
	op.begun = true
	go d.perform(op)
}

func (d *Deployer) finish(op *operation, result model.Result) {
	op.cancel(nil)
	d.config.Journal.Finish(result)
	delete(d.open, op.task.Action)
}

// startNext starts what was waiting for an operation that has ended.
func (d *Deployer) startNext(op *operation, result model.Result) {
	if d.draining {
		if len(d.open) == 0 {
			close(d.idle)
		}
		return
	}
	name := op.task.Lane()
	d.lanes[name].running--
	d.fillLane(name)
	waiting := d.resources[op.task.Resource][1:]
	if result.Change != model.Unchanged || result.Outcome == model.Interrupted {
		// Their prior state is stale now. Acting on it could create the object twice.
		for _, stale := range waiting {
			d.finish(stale, stale.untouched(model.Withdrawn, errOvertaken))
		}
		waiting = nil
	}
	if len(waiting) > 0 {
		d.resources[op.task.Resource] = waiting
		d.queue(waiting[0])
	} else {
		delete(d.resources, op.task.Resource)
	}
}
