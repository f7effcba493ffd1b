package schedule

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// declared judges a node that is in the release.
func (j *judgement) declared() {
	f := j.facts()
	j.tellNeighbours(f)
	hold := j.tellHold(f)

	switch {
	case f.uncertain:
		j.showUnknownCreate()
	case f.undefined:
		j.showLack(f.want.Lack)
	case hold != "":
		j.show(model.Held, hold)
	case f.fault != "":
		j.show(model.Failed, f.fault)
	case f.due:
		j.whenDue(f)
	case j.in.Has(signal.Blocking | signal.FailedToChange):
		j.showDependency()
	case len(j.row.Deposed) > 0:
		j.whenDeposed(f)
	default:
		j.whenAtRest(f)
	}

	// A hold that only a read brought about can end with another, so the checks go on.
	heldByRead := f.missing || hold != "" && f.replace && j.row.PlannedValue.Drifted
	canBeChecked := f.want.Known && !j.row.Address.IsCall() && j.row.Current != nil && j.row.Running == nil && !j.in.Has(signal.ValuePlanned)
	j.watched = canBeChecked && (!f.due || heldByRead)
	if !f.due {
		j.retryAt = later(j.retryAt, f.dueAt)
	}
	j.finished = !f.due && f.ready && len(j.row.Deposed) == 0 && !j.n.awaitsEvent()
	j.holdsSlot = j.holdsSlotOf(f)
	j.out.AddIf(signal.PathUnknown, len(j.n.Hubs(graph.Seeker)) > 0 && !j.out.Has(signal.Stuck|signal.NeedsHelp|signal.Failing))
	j.out.AddIf(signal.LateDestroy, len(j.row.Deposed) > 0)
}

// whenAtRest shows what is known of a node that has no work to do.
func (j *judgement) whenAtRest(f facts) {
	row := j.row
	switch {
	case row.FailedChecks != nil && row.FailedChecks.Count >= unverifiedAfter:
		j.show(model.Unverified, row.FailedChecks.Message)
	case f.heldRenewal && !j.s.reportsDrift(f.want):
		j.show(model.Held, policy.WhyRenewalIsHeld)
	case row.FailedRepairs != nil && row.FailedRepairs.Count >= maxFailedRepairs:
		j.show(model.Drifted, "repairs do not cure the difference in "+strings.Join(row.FailedRepairs.Attributes, ", ")+
			", so it is repaired less and less often; declare the value that the provider keeps, or ignore its changes")
	case row.Drift != "" && !f.dueAt.IsZero():
		j.show(model.Drifted, policy.WhyContested(row, f.dueAt))
	case row.Drift != "":
		j.show(model.Drifted, row.Drift)
	case row.Attempt != nil:
		j.show(model.Deployed, row.Attempt.Warning)
	default:
		j.show(model.Deployed, "")
	}
	if !f.want.Data && (j.status == model.Held || j.status == model.Drifted) {
		j.intent = rows.IntentOf(row.Finding)
	}
}

// showLack shows why one of the node's inputs has no value.
func (j *judgement) showLack(lack eval.Lack) {
	switch lack.Kind {
	case eval.Expected:
		j.show(model.Pending, lack.Reason)
		j.active = !j.s.controls.Halted
	case eval.Missing:
		j.show(model.Undefined, lack.Reason)
	case eval.Looping:
		j.show(model.Held, lack.Reason)
	default:
		j.show(model.Undefined, "one of its inputs is unknown, and no deploy in this environment will supply it")
	}
}

// whenDue finds the next step of a node that has work to do, or what it waits for.
func (j *judgement) whenDue(f facts) {
	w := f.want
	if f.failure != nil && (f.replace || j.failedOnItsOwn(f)) {
		j.showFailure(f.failure, "")
	} else if !f.ready && !f.readsEarly {
		j.showDependency()
	}
	switch {
	case w.Unplanned:
		j.whenSchemaIsMissing(f)
	case f.pinned:
		j.show(model.Pending, "")
		j.next.kind = pinStep
	case f.readsEarly:
		j.choose(j.deployStep(f), w.Provider.Name, f.failure)
	case f.defers:
		if !j.in.Has(signal.ValuePending) {
			j.next.kind = deferStep
		}
	case j.mustPlanNow(f) || j.mustFindObject(f):
		j.choosePreparation(f)
	case f.replace && j.out.Has(signal.ReplacementBlocked):
		j.wait("it must be replaced, which waits until all that it touches can be planned and deployed")
	case f.replace && j.out.Has(signal.ReplacementAwaitsPlans):
		j.wait("it must be replaced, which waits for the plans of its dependents")
	case f.replace && !w.CreateBeforeDestroy:
		j.destroyForReplacement(f)
	case f.ready:
		j.whenReady(f)
	}
}

// wait shows what a due node waits for, unless it shows a failure or a dependency already.
func (j *judgement) wait(reason string) {
	if j.status == "" {
		j.show(model.Pending, reason)
		j.waitsForActive = !j.out.Has(signal.ReplacementBlocked)
	}
}

// failedOnItsOwn reports whether the last attempt failed, and no pending dependency could be the cure.
func (j *judgement) failedOnItsOwn(f facts) bool {
	return f.failure != nil && (f.ready || f.readsEarly || rows.IsPreparatory(j.row.Attempt.Kind))
}

// mustPlanNow reports whether a replacement or a dry run needs the node's plan, and it can be made.
func (j *judgement) mustPlanNow(f facts) bool {
	wanted := j.out.Has(signal.WantsPlans) && !f.planned
	inputsAreKnown := f.want.Inputs != "" && !j.in.Has(signal.ValuePending|signal.Stuck)
	mustRetry := f.failure != nil && f.ready // what failed, and not a plan
	return wanted && inputsAreKnown && j.canPlan(f) && !mustRetry
}

// mustFindObject reports whether the node must look for an object before its deploy: to import
// one, or to learn whether a lost action has replaced its own.
func (j *judgement) mustFindObject(f facts) bool {
	create := j.row.UnknownCreate
	return f.ready && (f.imports || create != nil && create.IfGone)
}

// choosePreparation chooses an import or a plan task. A deploy's failure does not hold that back.
func (j *judgement) choosePreparation(f facts) {
	next, failure := step{kind: planStep, agent: f.want.Agent}, f.failure
	if f.imports {
		next.kind = importStep
	}
	if failure != nil && !rows.IsPreparatory(j.row.Attempt.Kind) {
		failure = nil
	}
	j.choose(next, f.want.Provider.Name, failure)
}

// canPlan reports whether there is enough to plan the node with, once its dependencies are planned.
func (j *judgement) canPlan(f facts) bool {
	w := f.want
	if w.Data || j.in.Has(signal.ValueUnknowable) || w.Address.IsGroup() || j.s.isUnrevealed(j.n) {
		return false
	}
	if j.in.Has(signal.ValuePending) || w.Err != "" {
		return true // what it lacks may yet come
	}
	_, providerIsConfigured := j.s.providers[w.Provider.Name]
	importIDIsUnknown := f.imports && w.Imports && w.ImportID == ""
	return w.Agent != "" && (providerIsConfigured || w.Unplanned) && !importIDIsUnknown
}

// destroyForReplacement chooses the first half of a replacement, once the dependents are out of the way.
func (j *judgement) destroyForReplacement(f facts) {
	if j.in.Has(signal.EarlyDestroyActive | signal.EarlyDestroyStalled) {
		j.wait("it must be replaced, which waits for its dependents to be destroyed")
		return
	}
	current := j.row.Current
	j.choose(step{kind: destroyStep, agent: current.Agent, limited: j.isRolling(f)}, current.Provider, f.failure)
}

// whenReady chooses the deploy of a node whose dependencies are deployed, unless a destroy must go first.
func (j *judgement) whenReady(f facts) {
	changes := !f.want.Data
	creates := changes && (j.row.Current == nil || f.replace)
	switch {
	case changes && (j.in.Has(signal.EarlyDestroyActive|signal.DestroyImminent) || j.n.awaitsEvent()):
		j.wait("it waits for a destroy that goes first")
	case creates && j.n.Hear(graph.Creator).Has(signal.DestroyImminent):
		j.wait("it waits for its agent's destroys of the same type")
	case j.isOwnedElsewhere():
		j.wait("it waits for the resource that had the same thing to let go of it")
	default:
		j.choose(j.deployStep(f), f.want.Provider.Name, f.failure)
	}
}

// awaitsEvent reports whether something that a node subscribes to is about to be destroyed.
func (n *node) awaitsEvent() bool {
	return slices.ContainsFunc(n.Hubs(graph.Reader), func(h *hub) bool {
		return h.Signals.Has(signal.DestroyImminent) && slices.Contains(n.want.Subscribes, h.Address)
	})
}

// isOwnedElsewhere reports whether another node's object is the thing that this one wants, or overlaps it.
func (j *judgement) isOwnedElsewhere() bool {
	return len(j.n.overlappingOwners()) > 0 || slices.ContainsFunc(j.n.Hubs(graph.Claimant), func(thing *hub) bool {
		return thing.At(graph.Owner).Len() > 0 && !slices.Contains(j.n.Hubs(graph.Owner), thing)
	})
}

// whenSchemaIsMissing has the node's agent asked for the schema of its provider.
func (j *judgement) whenSchemaIsMissing(f facts) {
	w := f.want
	if w.Agent == "" {
		return
	}
	if why := j.whyNoSchema(); why != "" {
		j.show(model.Unavailable, why)
		return
	}
	reach, why := j.s.presenceOf(w.Agent)
	if reach == reachable {
		j.needsSchema, why = true, "agent "+w.Agent+" is being asked for it"
	}
	j.active = reach != away
	if j.status == "" {
		j.show(model.Pending, "it is unplanned, as there is no schema of "+string(w.Provider.Source)+" yet: "+why)
	}
}

// whyNoSchema returns why the node's agent could not give its provider's schema, or "".
func (j *judgement) whyNoSchema() string {
	if w := j.n.want; w.Agent != "" {
		return j.s.agent(w.Agent).asked[w.Provider.Source]
	}
	return ""
}

// deployStep returns the action that a due node needs.
func (j *judgement) deployStep(f facts) step {
	row := j.row
	next := step{kind: deployStep, agent: f.want.Agent, limited: len(f.want.Limits) > 0 && !f.want.Data}
	switch {
	case f.unprovisioned && !f.replace:
		next.kind = provisionStep
	case f.refreshes:
		next.kind, next.cause = refreshStep, model.CauseData
	case f.changed || f.replace || f.want.Data:
	case rows.HasEvents(row):
		next.cause = model.CauseEvent
	case row.UnknownCreate != nil:
	case rows.LastAttemptUnfinished(row) && row.Attempt.Kind != model.KindRepair:

	// Only drift is left as a reason.
	case !row.ForceRepair && (j.s.reportsDrift(f.want) || j.mustLookFirst(f)):
		next.kind, next.cause, next.limited = reportStep, model.CauseDrift, false
	default:
		next.kind, next.cause = repairStep, model.CauseDrift
	}
	return next
}

// mustLookFirst reports whether a repair might do what is held. An action that only looks will tell.
func (j *judgement) mustLookFirst(f facts) bool {
	return j.s.isDurable(j.n) && (j.row.Finding == nil || f.heldRenewal || j.s.isMissing(j.n))
}

// whenDeposed handles a node whose only work left is to destroy an old object.
func (j *judgement) whenDeposed(f facts) {
	const what = "its old object"
	object := rows.NextDeposed(j.row)
	inUse := !f.ready || j.in.Has(signal.ReaderNotMoved|signal.UserNotMoved|signal.DestroyPending)
	j.destroy(object, what, j.whyNotDestroyed(object, what), inUse)
}
