package deployer

import (
	"cmp"
	"context"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/model"
)

// operation is one task, from its admission to its result.
type operation struct {
	task   model.Task
	dir    string
	begun  bool
	ctx    context.Context // ends when it is to stop
	cancel context.CancelCauseFunc

	// claim is the token under which the task is claimed, and granted says that the controller has agreed.
	// Only the operation's own goroutine uses these two.
	claim   string
	granted bool
	// resent holds the Claim of the task as the controller last sent it again.
	resent chan string
}

func (op *operation) untouched(outcome model.Outcome, why error) model.Result {
	return handler.Untouched(op.task, outcome, why)
}

func (d *Deployer) perform(op *operation) {
	begun := time.Now()
	result := op.markCancelled(d.run(op))
	result.Claim = op.claim

	level := zap.DebugLevel
	if result.Outcome == model.Errored || result.Outcome == model.Interrupted || result.Outcome == model.NoHandler {
		level = zap.WarnLevel
	}
	if entry := d.config.Logger.Check(level, "an action ended"); entry != nil {
		entry.Write(zap.String("address", string(op.task.Address)), zap.String("kind", string(op.task.Kind)),
			zap.String("outcome", string(result.Outcome)), zap.String("change", string(result.Change)),
			zap.String("message", result.Message), zap.Duration("took", time.Since(begun)))
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	d.finish(op, result)
	d.startNext(op, result)
}

func (d *Deployer) run(op *operation) model.Result {
	if err := cmp.Or(d.config.CheckLease(), context.Cause(op.ctx)); err != nil {
		return op.untouched(model.Withdrawn, err)
	}
	intend := func(result model.Result) error { return d.intend(op, result) }
	hooks := handler.Hooks{Intend: intend, Cache: d.config.Cache, Exec: command.Provisioners(op.dir), SendLogs: func(lines []model.LogLine) {
		select {
		case d.live <- model.LiveLog{Action: op.task.Action, Lines: lines}:
		default:
		}
	}}
	return d.config.Run(op.ctx, op.task, op.dir, hooks)
}

// intend journals the result to report after a crash, before a change begins. It checks the lease before
// and after the write, which can take any time.
func (d *Deployer) intend(op *operation, result model.Result) error {
	err := d.config.CheckLease()
	if err == nil && op.task.MustClaim && !op.granted {
		err = d.claim(op)
		op.granted = err == nil
	}
	if err != nil {
		return errors.WithType(err, handler.ErrWithdrawn)
	}
	result.Claim = op.claim
	if err := d.config.Journal.Intend(result); err != nil {
		return err
	}
	return errors.WithType(d.config.CheckLease(), handler.ErrWithdrawn)
}
