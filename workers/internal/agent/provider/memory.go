package provider

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
)

// withMemory runs a task once there is room for its values. It fails if there never will be.
func withMemory(ctx context.Context, task *model.Task, run func() model.Result) model.Result {
	if task.Weight().Whole() < model.LargeValue {
		return run()
	}
	account := memory.Process().Borrow()
	defer account.Close()
	switch err := account.Await(ctx, task.WorkingMemory()); {
	case ctx.Err() != nil:
		return unhandled(*task, handler.ErrWithdrawn)
	case err != nil:
		return unhandled(*task, errors.Annotate(err, "its agent is short of memory"))
	}
	return run()
}
