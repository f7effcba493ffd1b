package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// This file works out what a declared node tells its neighbours.

// tellNeighbours hands on what the node hears, and adds its own signals of groups 1, 2 and 4. The
// order matters, since j.out holds what was handed on too.
func (j *judgement) tellNeighbours(f facts) {
	j.out |= j.in & signal.Transitive
	if unit, ok := j.n.moduleUnit(); ok {
		j.out.AddIf(signal.ReplacingOutsideUnit, slices.ContainsFunc(j.n.Hubs(graph.Reader), func(h *hub) bool {
			return h.Signals.Has(signal.Replacing) && !unit.Contains(h.Address)
		}))
	}
	j.tellProgress(f)
	j.tellValue(f)
	j.tellDependencies(f)
}

// tellProgress tells the readers how far the node is from deployed.
func (j *judgement) tellProgress(f facts) {
	w, run := f.want, j.row.Running
	// A failure stands while it is retried, but not while a new release or an operator has a try.
	failed := f.failure != nil && !f.failure.Unavailable && (run == nil || run.Cause == model.CauseRetry)
	lacksProvider := f.failure != nil && f.failure.Unavailable || w.Unplanned && j.whyNoSchema() != ""
	lacksAgent := j.lostAgent() || f.due && run == nil && f.reach == away
	needsHelp := f.uncertain || f.missing || f.undefined || lacksProvider || lacksAgent
	mayChange := f.due && !w.Data && (!f.planned || j.row.PlannedValue.Changes)

	j.out.AddIf(signal.NotDeployed, f.due || f.fault != "")
	j.out.AddIf(signal.ChangeAhead|signal.OwnChangeAhead, mayChange)
	j.out.AddIf(signal.Failing|signal.FailedItself, failed || f.fault != "")
	j.out.AddIf(signal.FailedToChange, failed && f.changed || f.fault != "")
	j.out.AddIf(signal.Blocking, f.uncertain || f.undefined && w.Lack.Kind != eval.Expected)
	j.out.AddIf(signal.NeedsHelp, needsHelp)
	// A failure that only a replacement above it can cure must not hold that replacement up.
	j.out.AddIf(signal.Stuck, needsHelp || f.fault != "" || !f.replace && j.failedOnItsOwn(f))
}

// tellValue tells the readers what is known of the node's next value.
func (j *judgement) tellValue(f facts) {
	w := f.want
	willTell := f.ready || j.canPlan(f) || f.defers || f.pinned || f.readsEarly
	switch {
	case f.planned:
		j.out |= signal.ValuePlanned
	case !f.due:
	case willTell:
		j.out |= signal.ValuePending
	case !w.Data:
		// Below mere updates a data source keeps its last value: to take that for unknown
		// would replace its dependents for nothing.
		j.out |= signal.ValueUnknowable
	}
	j.out.AddIf(signal.ValuePending, j.isApplying())
	// A data source's read was put off for a replacement. Once that is over or given up,
	// nothing more is destroyed for want of its value.
	j.out.AddIf(signal.ReplacementBlocked, w.Data && f.planned && !j.in.Has(signal.Replacing))
}

// isApplying reports whether a running action is bringing the node's object to its declared value.
func (j *judgement) isApplying() bool {
	run := j.row.Running
	return run != nil && (run.Task.Kind == model.KindDeploy || run.Task.Kind == model.KindRepair || run.Task.Kind == model.KindProvision)
}

// tellDependencies tells what the node needs how a replacement there would bear on it.
func (j *judgement) tellDependencies(f facts) {
	notMoved := j.out.Has(signal.NotDeployed)
	j.out.AddIf(signal.ReaderNotMoved, notMoved)
	// What will be held in its turn is planned now, so that one approval can cover it too.
	willBeHeld := f.due && j.in.Has(signal.ValuePlanned) && !j.s.allows(j.n, model.IntentUpdate)
	j.out.AddIf(signal.WantsPlans, j.s.dryRun != nil || willBeHeld)

	mayHaveObject := j.row.Current != nil && !f.want.Data || j.isApplying() || rows.MayHaveUntracked(j.row)
	if !mayHaveObject {
		return
	}
	j.out.AddIf(signal.UserNotMoved, notMoved)
	j.out.AddIf(signal.WantsPlans, f.replace || j.in.Has(signal.Replacing|signal.ToBeDestroyed))
	switch {
	case !j.out.Has(signal.ValuePending):
	case j.out.Has(signal.Stuck):
		j.out |= signal.ReaderPlanImpossible | signal.UserPlanImpossible
	default:
		j.out |= signal.UserPlanPending
		// Only a replacement listens for this. Otherwise each action would send it up a whole chain.
		j.out.AddIf(signal.ReaderPlanPending, j.in.Has(signal.Replacing))
	}
}

// tellReplacement tells the neighbours how the node's replacement stands, and returns why it is held, if it is.
func (j *judgement) tellReplacement(f facts) (hold string) {
	w := f.want
	if w.PreventDestroy {
		hold = "it must be replaced, but has prevent_destroy"
	} else {
		hold = j.whyHeld(model.IntentReplace)
	}
	j.out.AddIf(signal.RefusesReplacement, hold != "")
	if hold == "" && j.in.Has(signal.RefusesReplacement) {
		hold = "replacing it would replace a resource that is held"
	}
	j.out |= signal.Replacing

	// These are the dependents' signals that it waits for, and those that block it.
	pending, impossible := signal.ReaderPlanPending, signal.ReaderPlanImpossible
	if w.CreateBeforeDestroy {
		j.out |= signal.LateDestroy
	} else {
		pending, impossible = pending|signal.UserPlanPending, impossible|signal.UserPlanImpossible
	}
	// Nothing remote is lost by going on without the dependents that cannot be asked,
	// and one dead host must not keep a certificate from renewing.
	if w.CreateBeforeDestroy || !rows.IsRemote(w.Provider.Source) {
		impossible = 0
	}
	j.out.AddIf(signal.ReplacementAwaitsPlans, j.in.Has(pending|signal.ValuePending))
	j.out.AddIf(signal.ReplacementBlocked, hold != "" || j.out.Has(signal.Stuck) || j.in.Has(impossible))
	if !w.CreateBeforeDestroy {
		awaitsSlot := j.isRolling(f) && j.row.Running == nil
		j.tellEarlyDestroy(j.out.Has(signal.ReplacementBlocked) || f.failure != nil || awaitsSlot)
	}
	return hold
}

// tellEarlyDestroy says that the node's object is destroyed before its neighbours change.
// They wait for that only while it is not stalled.
func (j *judgement) tellEarlyDestroy(stalled bool) {
	j.out |= signal.ToBeDestroyed
	if stalled || j.in.Has(signal.EarlyDestroyStalled) {
		j.out |= signal.EarlyDestroyStalled
	} else {
		j.out |= signal.EarlyDestroyActive | signal.DestroyImminent
	}
}
