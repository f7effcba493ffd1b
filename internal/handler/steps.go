package handler

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// converge runs a deploy, a repair or a plan.
func (a *action) converge(ctx context.Context) error {
	current, err := a.refresh(ctx)
	if err != nil {
		return err
	}
	if err := a.handler.Validate(ctx, a.call, a.config); err != nil {
		return errors.Annotate(err, "invalid configuration")
	}
	if !current.Exists() {
		if a.task.Prior != nil {
			a.call.Log.Infof("the object is gone")
		}
		return a.create(ctx)
	}
	if a.task.Prior.Tainted {
		return a.replace(ctx, current, "its create failed half way")
	}
	if a.task.Replace {
		return a.replace(ctx, current, "its replacement was asked for")
	}

	goal := Goal{
		Prior:     current,
		Config:    ignoreChanges(a.call.Type.Schema.Block, a.config, current.Value, a.task.Ignore),
		Source:    a.sourceOfUpdate(),
		Triggered: a.task.Triggered,
		DryRun:    a.task.Kind == model.KindPlan,
	}
	plan, err := a.plan(ctx, goal)
	if err != nil {
		return err
	}
	a.unmet = plan.Unmet
	if plan.Loose {
		plan.Planned.Value = keepPrior(plan.Planned.Value, current.Value, a.task.Ignore)
	}
	if reason := a.replacementReason(current, plan); reason != "" {
		return a.replace(ctx, current, reason)
	}
	if Same(current.Value, plan.Planned.Value) && !plan.Settled {
		plan.Planned, plan.Settled = current, true
	}
	return a.planOrApply(ctx, goal, plan, model.Updated)
}

func (a *action) none() Object { return Object{Value: a.call.Type.Null()} }

func (a *action) plan(ctx context.Context, goal Goal) (Plan, error) {
	plan, err := a.handler.Plan(ctx, a.call, goal)
	if err != nil {
		return Plan{}, errors.Annotate(err, "planning")
	}
	a.conceal(plan.Planned.Value, plan.Sensitive)
	return plan, nil
}

// replacementReason is empty if the plan can be applied in place.
func (a *action) replacementReason(current Object, plan Plan) string {
	var names []string
	for _, path := range plan.ReplaceOn {
		if Same(path.Follow(current.Value), path.Follow(plan.Planned.Value)) {
			if !a.isWriteOnly(plan.Planned.Value, path) {
				continue
			}
			// No state keeps it, so only the provider can tell that it has changed.
			a.writeOnlyReplaces = append(a.writeOnlyReplaces, path)
		}
		a.replaces = append(a.replaces, path)
		names = append(names, a.nameOf(path))
	}
	switch {
	case len(names) > 0:
		slices.Sort(names)
		return strings.Join(slices.Compact(names), ", ") + " cannot be changed in place"
	case plan.Replace:
		return "something that it subscribes to has changed"
	}
	return ""
}

func (a *action) isWriteOnly(object cty.Value, path model.Path) bool {
	return slices.ContainsFunc(a.call.Type.Schema.Block.WriteOnlyPaths(object), func(other model.Path) bool { return slices.Equal(other, path) })
}

// nameOf returns a path as text. It stops at a sensitive value, since the keys inside one may be secret
// too.
func (a *action) nameOf(path model.Path) string {
	for _, secret := range a.secret {
		if len(secret) > 0 && secret.Covers(path) {
			path = secret
		}
	}
	return path.String()
}

func (a *action) createGoal(dryRun bool) Goal {
	// Other providers answer a subscription with a replacement, which means nothing for a create.
	triggered := a.task.Triggered && a.task.Provider.Source == model.HostProvider
	return Goal{Prior: a.none(), Config: a.config, Source: a.task.Source, DryRun: dryRun, Memo: a.task.Memo, Triggered: triggered}
}

func (a *action) create(ctx context.Context) error {
	goal := a.createGoal(a.task.Kind == model.KindPlan)
	if a.task.Prior != nil {
		goal.Vanished = a.task.Prior.Private
	}
	plan, err := a.plan(ctx, goal)
	if err != nil {
		return err
	}
	return a.planOrApply(ctx, goal, plan, model.Created)
}

// replace destroys the object and creates its successor. It destroys nothing unless the task allows that
// and the successor can be planned.
func (a *action) replace(ctx context.Context, current Object, reason string) error {
	goal := a.createGoal(true)
	plan, err := a.plan(ctx, goal)
	if err != nil {
		return err
	}
	if rules := a.call.Type.Schema.Rules; rules != nil && rules.Owns(current.Value) == rules.Owns(a.config) {
		// What the successor found in its place is the object that it replaces.
		plan.Overwritten, plan.Remark = cty.NilVal, ""
	}
	if !a.task.MayReplace || a.task.Kind == model.KindPlan {
		if err := a.recordPlan(goal, plan); err != nil {
			return err
		}
		return fmt.Errorf("%w: %s", errMustReplace, reason)
	}
	if err := a.fetchSource(ctx, goal); err != nil {
		return err
	}
	a.call.Log.Infof("replacing: %s", reason)
	if err := a.remove(ctx, current); err != nil {
		return err
	}
	goal = a.createGoal(false)
	if plan, err = a.plan(ctx, goal); err == nil {
		err = a.planOrApply(ctx, goal, plan, model.Replaced)
	}
	return errors.Annotate(err, "after destroying the old object")
}

// recordPlan makes a plan the action's outcome, in place of applying it.
func (a *action) recordPlan(goal Goal, plan Plan) (err error) {
	a.target, a.differs = plan.Planned.Value, true
	if plan.Remark != "" {
		a.call.Log.Remarkf("%s", plan.Remark)
	}
	sensitive := a.sensitiveAfter(goal, plan)
	a.planned, err = a.encode(plan.Planned.Value, sensitive)
	if err == nil && !plan.Overwritten.IsNull() {
		a.overwritten, err = a.encode(plan.Overwritten, sensitive)
	}
	return errors.Annotate(err, "recording the plan")
}

// forbids reports whether the task rules a change out.
func (a *action) forbids(change model.Change) bool {
	return change == model.Created && a.task.NoCreate || change == model.Updated && a.task.NoUpdate
}

// planOrApply finishes a create or an update: it reports the plan in a dry run or if the task forbids the
// change, and otherwise applies it.
func (a *action) planOrApply(ctx context.Context, goal Goal, plan Plan, change model.Change) error {
	sensitive := a.sensitiveAfter(goal, plan)
	switch {
	case goal.DryRun && plan.Settled && Same(goal.Prior.Value, plan.Planned.Value):
		a.call.Log.Infof("nothing to change")
		if err := a.record(goal.Prior, sensitive, false); err != nil {
			return err
		}
		a.planned = a.state.Value
		return nil
	case goal.DryRun && plan.Settled:
		a.call.Log.Infof("nothing to change but what is recorded")
		err := a.recordPlan(goal, plan)
		a.differs = false
		return err
	case goal.DryRun:
		a.call.Log.Infof("would be %s", change)
		return a.recordPlan(goal, plan)
	case plan.Settled && change != model.Replaced:
		a.call.Log.Infof("nothing to change")
		return a.record(plan.Planned, sensitive, false)
	case a.forbids(change):
		if err := a.recordPlan(goal, plan); err != nil {
			return err
		}
		return fmt.Errorf("the object would be %s, and %w", change, errNeedsApproval)
	}

	object, err := plan.Planned, error(nil)
	if !plan.Settled {
		if err := a.fetchSource(ctx, goal); err != nil {
			return err
		}
		object, err = a.apply(ctx, goal, plan)
	}
	if errors.Is(err, ErrNoAnswer) {
		return err
	}
	if err != nil {
		sensitive = slices.Concat(sensitive, a.sensitiveBefore())
	}
	if err := a.recordAnswer(goal, object, sensitive, change, err != nil); err != nil {
		return err
	}
	if err == nil {
		a.call.Log.Infof("%s", change)
	}
	return err
}

// recordAnswer records the answer to a create or an update, or to a delete that failed.
func (a *action) recordAnswer(goal Goal, object Object, sensitive []model.Path, change model.Change, failed bool) error {
	if object.Exists() {
		tainted := failed && (a.state == nil || a.state.Tainted)
		if err := a.record(object, sensitive, tainted); err != nil {
			return err
		}
		if !failed || !Same(goal.Prior.Value, object.Value) {
			a.change, a.target, a.differs = change, object.Value, true
		}
	}
	a.applying, a.memo = false, a.task.Memo
	return nil
}

// begin saves the intent, and must come before every change. It sets a.applying, which the caller clears
// once the answer is recorded.
func (a *action) begin(ctx context.Context, doing string) error {
	if ctx.Err() != nil {
		return ErrWithdrawn
	}
	intent := a.snapshot(model.Interrupted)
	intent.Message = "the agent stopped while " + doing
	intent.Logs = []model.LogLine{{Time: intent.Ended, Level: model.LevelInfo, Message: "began " + doing}}
	if err := a.hooks.Intend(intent); errors.Is(err, ErrWithdrawn) {
		return err
	} else if err != nil {
		return errors.Annotatef(err, "not %s, because the intent could not be saved", doing)
	}
	a.applying = true
	return nil
}

// apply is the one place where a handler changes anything. It leaves a.applying set.
func (a *action) apply(ctx context.Context, goal Goal, plan Plan) (Object, error) {
	doing := "updating"
	if !goal.Prior.Exists() {
		doing, a.memo = "creating", plan.Memo
	} else if goal.Config.IsNull() {
		doing = "destroying"
	}
	if err := a.begin(ctx, doing+" the object"); err != nil {
		return Object{}, err
	}
	object, err := a.handler.Apply(ctx, a.call, goal, plan)
	a.answered = a.answered || !errors.Is(err, ErrWithdrawn)
	switch {
	case object.Exists() && !object.Value.IsWhollyKnown():
		object.Value = cty.UnknownAsNull(object.Value)
		if err == nil {
			err = errors.New("the provider left values unknown, which is a bug in the provider")
		}
	case err != nil:
	case goal.Config.IsNull() && object.Exists():
		err = errors.New("the provider answered with the object that it was to delete, which is a bug in the provider")
	case !goal.Config.IsNull() && !object.Exists():
		err = errors.WithType(errors.New("the provider answered with neither an object nor an error"), ErrNoAnswer)
	}
	return object, errors.Annotate(err, doing)
}

func (a *action) destroy(ctx context.Context) error {
	current, err := a.refresh(ctx)
	if err != nil {
		return err
	}
	if !current.Exists() {
		a.call.Log.Infof("already gone")
		return nil
	}
	if len(a.task.Commands) > 0 && a.task.Prior.Tainted {
		a.call.Log.Infof("not running the destroy-time provisioners of a tainted object")
	} else if err := a.runCommands(ctx, "running the destroy-time provisioners"); err != nil {
		return err
	}
	return a.remove(ctx, current)
}

// remove deletes the object. Success is final: no read follows, since a remote
// system may go on showing for a while what it has deleted.
func (a *action) remove(ctx context.Context, current Object) error {
	goal := Goal{Prior: current, Config: a.call.Type.Null()}
	plan, err := a.plan(ctx, goal)
	if err != nil {
		return err
	}
	object, err := a.apply(ctx, goal, plan)
	if errors.Is(err, ErrNoAnswer) {
		return err
	}
	if err != nil {
		if err := a.recordAnswer(goal, object, a.sensitiveBefore(), model.Updated, true); err != nil {
			return err
		}
		return err
	}
	a.state, a.change, a.applying = nil, model.Destroyed, false
	a.target, a.differs = goal.Config, true
	a.call.Log.Infof("destroyed")
	return nil
}
