package provider

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
)

// withMemory runs a task once there is room for its values. It fails if there never will be. The context
// that it passes on has the task's account, which large answers are charged to.
func withMemory(ctx context.Context, task *model.Task, run func(context.Context) model.Result) model.Result {
	account := memory.Process().Borrow()
	defer account.Close()
	if task.Weight().Whole() >= model.LargeValue {
		switch err := account.Await(ctx, task.WorkingMemory()); {
		case ctx.Err() != nil:
			return unhandled(*task, handler.ErrWithdrawn)
		case err != nil:
			return unhandled(*task, errors.Annotate(err, "its agent is short of memory"))
		}
	}
	return run(memory.WithAccount(ctx, account))
}
