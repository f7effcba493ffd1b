package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// undeclared judges a node that is not in the release. It tells nothing to those
// that need its block today: a destroy holds up no surviving resource.
func (j *judgement) undeclared() {
	row := j.row
	hasObject := row.Current != nil || len(row.Deposed) > 0
	dependentsRemain := j.in.Has(signal.DestroyPending)
	switch {
	case row.UnknownCreate != nil && row.Import != "":
		// An operator has found its object, which must be imported to be destroyed.
		failure := rows.LastFailure(row)
		if failure != nil {
			j.showFailure(failure, "")
		}
		j.choose(step{kind: importStep, agent: row.UnknownCreate.Agent}, row.UnknownCreate.Provider, failure)
		j.tellUnknownCreate()
	case rows.NeedsResolving(row):
		j.showUnknownCreate()
		j.tellUnknownCreate()
	case !hasObject && row.Running == nil:
		j.forget()
	case row.Orphan:
		j.show(model.Orphaned, "it left the configuration, and a removed block or destroy = false kept it")
	case row.Renew && row.Current != nil && dependentsRemain:
		// It is an input of a provider that has objects left to destroy.
		j.choose(step{kind: refreshStep, agent: row.Current.Agent, cause: model.CauseData}, row.Current.Provider, nil)
	case j.in.Has(signal.NotDeployed):
		// Its block's instances may have been worked out from old values.
		j.showDependency()
		j.out |= signal.LateDestroy
		j.tellUndecided()
	case j.n.absence.Undecided:
		j.show(model.Blocked, "the instances of its block are not known, so it is kept")
		j.out |= signal.LateDestroy
	case j.n.isData() && dependentsRemain:
		// There is nothing to destroy, but its row passes on the order of the destroys around it.
		j.show(model.Pending, "it waits for its dependents to be destroyed")
	case j.n.isData():
		j.forget()
	case hasObject:
		j.remove()
	default: // a running action may yet make an object
		j.tellEarlyDestroy(j.lostAgent())
	}
}

// tellUnknownCreate keeps what an untracked object may stand on from being destroyed under it.
func (j *judgement) tellUnknownCreate() {
	j.out |= signal.LateDestroy
	j.out.AddIf(signal.EarlyDestroyStalled, rows.MayHaveUntracked(j.row) && !j.row.UnknownCreate.CreateBeforeDestroy)
}

// tellUndecided lets an object take part in a replacement above it, although its
// block's instances are not known: planning what they come from may bring them back.
func (j *judgement) tellUndecided() {
	current := j.row.Current
	if current == nil || !j.n.absence.Undecided || !j.in.Has(signal.Replacing) {
		return
	}
	j.out |= signal.WantsPlans
	switch {
	case !j.in.Has(signal.ValuePending):
		j.out.AddIf(signal.RefusesReplacement, current.PreventDestroy)
	case j.in.Has(signal.Stuck):
		j.out |= signal.ReaderPlanImpossible
	default:
		j.out |= signal.ReaderPlanPending
	}
}

func (j *judgement) forget() {
	j.show(model.Pending, "")
	j.next.kind = forgetStep
}

// remove destroys the next of an undeclared node's objects, the current one first.
func (j *judgement) remove() {
	object, what := rows.NextDeposed(j.row), "its old object"
	if current := j.row.Current; current != nil {
		object, what = *current, "it"
		if attempt := j.row.Attempt; attempt != nil && attempt.Kind == model.KindDestroy {
			object.Failure = attempt.Failure
		}
	}
	hold, claimed := j.whyNotDestroyed(object, what), j.isClaimed()
	mayBeClaimed := object.Owns != "" && j.n.Hear(graph.Keeper).Has(signal.PathUnknown)
	if goesLate := mayBeClaimed || object.Key != "" || object.CreateBeforeDestroy; goesLate {
		j.out |= signal.LateDestroy
		j.destroy(object, what, hold, mayBeClaimed || claimed || j.in.Has(signal.UserNotMoved|signal.DestroyPending))
		return
	}

	// A remote object stays while it cannot be told what its going does to a user.
	blocked := claimed || rows.IsRemote(object.Source) && j.in.Has(signal.UserPlanImpossible)
	lacksAgent := j.lostAgent() || j.row.Running == nil && j.s.isAway(j.n, object.Agent)
	if j.in.Has(signal.LateDestroy) {
		j.out |= signal.ToBeDestroyed // but late, like the dependent that it waits for
	} else {
		j.tellEarlyDestroy(hold != "" || object.Failure != nil || blocked || lacksAgent)
	}
	j.destroy(object, what, hold, blocked || j.in.Has(signal.UserPlanPending|signal.DestroyPending))
}

// isClaimed reports whether another resource will take the node's object over once its own action has ended.
func (j *judgement) isClaimed() bool {
	return slices.ContainsFunc(j.n.Hubs(graph.Owner), func(thing *hub) bool {
		return slices.ContainsFunc(thing.At(graph.Claimant).Sorted(), func(other *node) bool {
			return other.row.Type == j.row.Type && other.row.Running != nil
		})
	})
}

// destroy chooses to destroy an object, unless that is held or must wait. what names the object for a user.
func (j *judgement) destroy(object model.Object, what, hold string, waits bool) {
	switch {
	case hold != "":
		j.show(model.Held, hold)
		j.intent = model.IntentDestroy
		return
	case object.Failure != nil:
		j.showFailure(object.Failure, "destroying "+what+" failed: ")
	case waits:
		const mayTakeLong = signal.EarlyDestroyStalled | signal.LateDestroy | signal.UserPlanImpossible | signal.UserNotMoved | signal.ReaderNotMoved
		reason := what + " is to be destroyed, once its dependents have gone or moved"
		if j.in.Has(signal.EarlyDestroyStalled) {
			reason += "; one of them is held, has failed or lacks its agent"
		}
		j.show(model.Pending, reason)
		j.waitsForActive = !j.in.Has(mayTakeLong)
	}
	if !waits {
		j.choose(step{kind: destroyStep, agent: object.Agent, deposed: object.Key}, object.Provider, object.Failure)
	}
}
