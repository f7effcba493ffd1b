package deployer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Cancel asks one action to stop where it is, or takes it out of its queue. It does not wait.
func (d *Deployer) Cancel(request model.CancelRequest) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	op := d.open[request.Action]
	if op == nil {
		return errors.New("it is not running this action, which has just ended or has yet to arrive")
	}
	op.cancel(fmt.Errorf("%w by %s", handler.ErrCancelled, request.Actor))
	q, l := d.resources[op.task.Resource], d.lanes[op.task.Lane()]
	switch {
	case op.begun:
	case q[0] == op: // it only waits for its lane, so it is started, and ends at once
		l.waiting = slices.DeleteFunc(l.waiting, func(other *operation) bool { return other == op })
		d.begin(l, op)
	default:
		d.resources[op.task.Resource] = slices.DeleteFunc(q, func(other *operation) bool { return other == op })
		d.finish(op, op.markCancelled(op.untouched(model.Withdrawn, handler.ErrCancelled)))
	}
	return nil
}

// markCancelled makes a result say that an operator ended the action, if one did. A withdrawal becomes an
// error, or the controller would start the action again at once.
func (op *operation) markCancelled(result model.Result) model.Result {
	cause := context.Cause(op.ctx)
	stopped := result.Outcome == model.Withdrawn || result.Outcome == model.Errored || result.Outcome == model.Interrupted
	if !stopped || !errors.Is(cause, handler.ErrCancelled) {
		return result
	}
	if result.Outcome == model.Withdrawn {
		result.Outcome = model.Errored
	}
	result.Cancelled, result.Message = true, cause.Error()+", and waits for a release or `reeve deploy`"
	result.Logs = append(result.Logs, model.LogLine{Time: time.Now().Round(0), Level: model.LevelWarn, Message: cause.Error()})
	return result
}
