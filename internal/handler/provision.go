package handler

import (
	"context"
	"fmt"

	"github.com/juju/errors"
)

// provision runs the commands that finish a create. If one fails the object is half made.
func (a *action) provision(ctx context.Context) error {
	if a.task.Prior == nil {
		return errors.NotValidf("a provision without an object")
	}
	err := a.runCommands(ctx, "running the provisioners")
	switch {
	case err == nil:
		a.call.Log.Infof("provisioned")
	case a.answered:
		tainted := *a.task.Prior
		tainted.Tainted, a.state = true, &tainted
	}
	return err
}

// runCommands runs the task's commands in order, as one change.
func (a *action) runCommands(ctx context.Context, doing string) error {
	if len(a.task.Commands) == 0 {
		return nil
	}
	if err := a.begin(ctx, doing); err != nil {
		return err
	}
	// The object's secrets are known by now, whichever provider it has.
	before := a.call.Log.setLive(!hasSensitiveCommand(a.task))
	defer a.call.Log.setLive(before)
	var failure error
	for i, command := range a.task.Commands {
		name := command.Type()
		if len(a.task.Commands) > 1 {
			name = fmt.Sprintf("%s %d of %d", name, i+1, len(a.task.Commands))
		}
		err := errors.Annotate(a.hooks.Exec(ctx, a.call.Log, command), name)
		if errors.Is(err, ErrNoAnswer) {
			return err
		}
		if err != nil && !command.MayFail {
			failure = err
			break
		} else if err != nil {
			a.call.Log.Warnf("going on, as on_failure says: %v", err)
		}
	}
	a.applying, a.answered = false, true
	return failure
}
