package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// start opens the action that is a node's next step.
func (s *Scheduler) start(n *node) {
	row := s.edit(n)
	asker, renews := s.askerOfStep(n), row.Renew && n.next.kind == refreshStep
	if row.Renew, n.renewed = false, false; !renews {
		row.AskedBy = asker
	}
	run := &model.Run{
		Task: model.Task{
			Action: model.ActionID(s.newID()), Resource: row.ID, Address: row.Address, Release: s.release.Number, Type: row.Type,
		},
		Journal: s.agent(n.next.agent).presence.Hello.Journal, Cause: n.next.cause, Actor: s.release.Author,
		Started: s.now, Events: row.Events, Serial: row.Serial, AskedBy: asker, Renews: renews,
	}
	if n.want != nil {
		run.Inputs = n.want.Inputs
	}
	var err error
	skipped := false
	var arguments model.Value // as the agent gets them
	switch kind := n.next.kind; {
	case kind == destroyStep:
		object := n.doomed()
		skipped = n.skipsDestroy(object)
		run.Task.Kind, run.Task.Prior, run.Task.VisibilityTimeout = model.KindDestroy, &object.State, s.timeoutWith(&object)
		run.Placement, run.Deposed = object.Placement, object.Key
		if origin := object.State.Origin; origin != nil {
			// It was never converted, so it is destroyed as what it was.
			run.Task.Type, object.State.Origin = origin.Address.Type(), nil
		}
		if s.isDurable(n) && !s.progress.checkpointed && run.Cause != model.CauseRetry {
			s.out.Commit.Checkpoint, s.progress.checkpointed = true, true
		}
		switch {
		case object.Key != "" || object.State.Tainted || skipped:
		case len(s.release.Manifest.Files) == 0:
			run.Task.Commands = object.OnDestroy
		default:
			run.Task.Commands, err = s.evaluator.Commands(row.Address, object.State.Value, true)
		}
	case kind == provisionStep:
		run.Task.Kind, run.Task.Prior, run.Placement = model.KindProvision, &row.Current.State, row.Current.Placement
		run.Task.Commands, err = s.evaluator.Commands(row.Address, row.Current.State.Value, false)
	case kind == refreshStep && n.want == nil:
		run.Task.Kind, run.Placement = model.KindRead, row.Current.Placement
		if arguments, run.Task.Config, err = s.formerArguments(n); !n.isData() {
			run.Task.Kind, run.Task.Prior, run.Reports = model.KindPlan, &row.Current.State, true
		}
	case n.want == nil:
		run.Task.Kind, run.Task.ImportID, run.Placement = model.KindImport, row.Import, row.UnknownCreate.Placement
	default:
		if s.describe(n, run); !run.Task.Config.IsZero() {
			arguments, run.Task.Config = n.want.Config, s.evaluator.Storable(n.want)
		}
	}
	run.Task.Provider, run.Task.MustClaim = s.providerOf(run.Placement), s.mustClaim(n, run)

	if row.Order != nil {
		run.Actor = row.Order.Actor
	} else if run.Cause != model.CauseRelease {
		run.Actor = ""
	}
	if n.next.kind != probeStep {
		row.Order = nil
		row.Repair = row.Repair && (n.next.kind == destroyStep || n.next.kind == provisionStep)
	}
	if run.Cause == model.CauseOperator || run.Cause != model.CauseRetry && run.Cause != model.CauseDrift && !isUnattended(run.AskedBy) {
		row.Release = s.release.Number
	}
	s.out.Commit.Started = appendPaced(s, s.out.Commit.Started, s.action(n, run, model.Deploying))
	if err != nil || skipped { // either way, no agent is asked
		r := model.Result{Outcome: model.Succeeded, Message: "the object was " + letGo}
		if err != nil {
			r = model.Result{Outcome: model.Errored, State: run.Task.Prior, Message: err.Error()}
		}
		s.end(n, run, r, s.apply(n, run, &r), "")
		return
	}
	s.noteNewSecrets(row, run)
	row.Running = run
	s.runs[run.Task.Action] = n
	s.out.Opened = appendPaced(s, s.out.Opened, assignment(run).with(arguments))
}

// with returns the assignment with its whole arguments. A row lacks the write-only ones.
func (a Assignment) with(arguments model.Value) Assignment {
	if !a.Task.Config.SameContent(arguments) {
		task := *a.Task
		task.Config, a.Task = arguments, &task
	}
	return a
}

// reassign returns the assignment of a running action once more, with its write-only arguments
// worked out anew. If the inputs have changed since, those stay unknown. An agent that never
// got the task then refuses it, and the resource starts again with its new inputs.
func (s *Scheduler) reassign(n *node) Assignment {
	run := n.row.Running
	if w := n.want; w != nil && w.Inputs == run.Inputs && s.evaluator.Storable(w).SameContent(run.Task.Config) {
		return assignment(run).with(w.Config)
	}
	return assignment(run)
}

const letGo = "let go and not destroyed, because of destroy = false"

// skipsDestroy reports whether one of a node's objects is only let go where it would be destroyed.
func (n *node) skipsDestroy(object model.Object) bool {
	return object.SkipDestroy || n.want != nil && n.want.SkipDestroy
}

// visibleWithin is how long a provider is given to show an object that it has just made.
const visibleWithin = 15 * time.Second

func (s *Scheduler) timeoutWith(object *model.Object) time.Duration {
	if isHarmless(object.Source) || object.Created.IsZero() {
		return 0
	}
	return min(visibleWithin, max(0, object.Created.Add(visibleWithin).Sub(s.now)))
}

// describe fills in an action that works towards the declared value.
func (s *Scheduler) describe(n *node, run *model.Run) {
	w, row, task := n.want, &n.row, &run.Task
	run.Placement, run.Repeatable = n.placement(s.release.Number), w.Repeatable
	task.Config, task.Ignore, run.Triggers, run.Provision = w.Config, w.Ignore, w.Triggers, w.OnCreate
	switch kind := n.next.kind; {
	case w.Data:
		task.Kind = model.KindRead
		return
	case kind == importStep:
		if task.Kind, task.ImportID = model.KindImport, cmp.Or(row.Import, w.ImportID); !w.Known {
			task.Config = model.Value{}
		}
		return
	case kind == probeStep || kind == reportStep || kind == refreshStep:
		task.Kind, run.Reports = model.KindPlan, kind != probeStep
		run.Dependencies, run.Owns = nil, "" // it makes nothing, so it ties nothing
	case kind == repairStep:
		task.Kind = model.KindRepair
	default:
		task.Kind = model.KindDeploy
	}
	if task.Kind != model.KindPlan {
		task.NoCreate, task.NoUpdate = s.limitsOf(n, task.Kind == model.KindRepair)
	}
	if row.UnknownCreate != nil {
		task.Memo = row.UnknownCreate.Memo
	}
	current := row.Current
	if task.Triggered = row.Events > row.Handled; current == nil {
		return
	}
	forecast := n.forecast()
	if run.Deposes = forecast != nil && forecast.Replace || n.changesHost(); run.Deposes {
		return
	}
	task.Prior = &current.State
	task.Replace, task.VisibilityTimeout = row.ForceReplace || n.isTriggered(), s.timeoutWith(current)
	// A durable object is destroyed by an action of its own, which a checkpoint precedes.
	free := !s.isDurable(n) && s.allows(n, model.IntentReplace)
	sameType := s.hubs[typeKey(w.Agent, w.Type)]
	task.MayReplace = task.Kind != model.KindPlan && free && !n.hasDependents() &&
		!w.PreventDestroy && !w.SkipDestroy && !w.CreateBeforeDestroy && !w.OnDestroy && (sameType == nil || !sameType.signals.has(leavingNow))
}

// onlyDrift reports whether nothing but drift could make an action replace an object.
func onlyDrift(current *model.Object, run *model.Run) bool {
	return !current.State.Tainted && current.Inputs == run.Inputs && !run.Task.Triggered && !run.Task.Replace
}

func (n *node) hasDependents() bool {
	return slices.ContainsFunc(n.hubs.of(member), func(h *hub) bool { return h.at(reader).len()+h.at(user).len() > 0 })
}

func (s *Scheduler) action(n *node, run *model.Run, status model.Status) model.Action {
	task := run.Task
	kind := task.Kind
	switch {
	case run.Reports && !run.Renews:
		kind = model.KindRepair
	case kind == model.KindPlan:
		kind = model.KindRead
	case kind == model.KindProvision:
		kind = model.KindDeploy
	}
	return model.Action{
		ID: task.Action, Resource: task.Resource, Address: task.Address, Type: task.Type, Agent: run.Agent, Kind: kind,
		Cause: run.Cause, Actor: run.Actor, Release: task.Release, Started: run.Started, Status: status, Durable: s.isDurable(n),
		Ending: model.Ending{Change: model.Unchanged},
	}
}
