package provider

import (
	"context"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	plugin "github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/model"
)

// The methods in this file implement handler.Handler. Each makes sure of a process that is fresh enough,
// and passes the call on.
var _ handler.Handler = (*taskHandler)(nil)

func (h *taskHandler) Schema() *handler.Catalog { return h.catalog }

func (h *taskHandler) Validate(ctx context.Context, call handler.Call, config cty.Value) error {
	if err := h.renew(ctx); err != nil {
		return err
	}
	return h.process.worker.Validate(ctx, call, h.redirect.In(config))
}

func (h *taskHandler) Upgrade(ctx context.Context, call handler.Call, state model.State) (handler.Object, error) {
	if err := h.renew(ctx); err != nil {
		return handler.Object{}, err
	}
	return h.process.worker.Upgrade(ctx, call, state)
}

func (h *taskHandler) Move(ctx context.Context, call handler.Call, state model.State) (handler.Object, error) {
	if err := h.renew(ctx); err != nil {
		return handler.Object{}, err
	}
	return h.process.worker.Move(ctx, call, state)
}

func (h *taskHandler) Import(ctx context.Context, call handler.Call, id string, config cty.Value) (handler.Imported, error) {
	if err := h.renew(ctx); err != nil {
		return handler.Imported{}, err
	}
	return h.process.worker.Import(ctx, call, id, config)
}

func (h *taskHandler) Read(ctx context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	if err := h.renew(ctx); err != nil {
		return handler.Object{}, err
	}
	prior.Value = h.redirect.In(prior.Value)
	found, err := h.process.worker.Read(ctx, call, prior)
	found.Value = h.redirect.Out(found.Value)
	return found, err
}

func (h *taskHandler) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	if err := h.renew(ctx); err != nil {
		return handler.Plan{}, err
	}
	goal.Config, goal.Prior.Value = h.redirect.In(goal.Config), h.redirect.In(goal.Prior.Value)
	plan, err := h.process.worker.Plan(ctx, call, goal)
	plan.Planned.Value = h.redirect.Out(plan.Planned.Value)
	return plan, err
}

func (h *taskHandler) ReadData(ctx context.Context, call handler.Call, config cty.Value) (cty.Value, error) {
	if err := h.renew(ctx); err != nil {
		return cty.NilVal, err
	}
	value, err := h.process.worker.ReadData(ctx, call, h.redirect.In(config))
	return h.redirect.Out(value), err
}

func (h *taskHandler) CallFunction(ctx context.Context, call handler.Call, name string, arguments []cty.Value) (cty.Value, error) {
	if err := h.renew(ctx); err != nil {
		return cty.NilVal, err
	}
	return h.process.worker.CallFunction(ctx, call, name, arguments)
}

// Open leaves it to the task's session to hold the resource.
func (h *taskHandler) Open(ctx context.Context, call handler.Call, config cty.Value) (value cty.Value, err error) {
	if err := h.renew(ctx); err != nil {
		return cty.NilVal, err
	}
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	value, h.lease, err = h.process.worker.Open(ctx, call, h.redirect.In(config))
	return h.redirect.Out(value), err
}

// Apply does not renew the process: it uses the one that was chosen before the intent was saved. A wait
// for a new one could outlast the agent's lease.
func (h *taskHandler) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if ctx.Err() != nil {
		return handler.Object{}, handler.ErrWithdrawn
	}
	p := h.process
	applying, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() { stop(h.pool.howToStop(p, context.Cause(ctx))) })()
	return p.worker.Apply(applying, call, goal, plan)
}

// howToStop returns the cause with which to end a change on a process. Stopping the provider saves what
// the change has made so far, but stops all of its calls. So if only this change was cancelled and other
// tasks use the process, the change is abandoned instead.
func (p *Pool) howToStop(process *process, cause error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if errors.Is(cause, handler.ErrCancelled) && process.users > 1 {
		return plugin.ErrAbandon
	}
	process.retired = true
	return cause
}
