package schedule

import (
	"cmp"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// undeclared judges a node that is not in the release. It tells nothing to those
// that need its block today: a destroy holds up no surviving resource.
func (j *judgement) undeclared() {
	row, absence := j.row, j.n.absence
	exists := row.Current != nil || len(row.Deposed) > 0
	switch {
	case row.UnknownCreate != nil && row.Import != "":
		var failure *model.Failure
		if row.Attempt != nil && row.Attempt.Failure != nil {
			failure = row.Attempt.Failure
			j.showFailure(failure, "")
		}
		j.propose(step{kind: importStep, agent: row.UnknownCreate.Agent}, row.UnknownCreate.Provider, failure)
		j.tellDoubt()
	case j.n.leavesDoubt():
		j.showDoubt()
		j.tellDoubt()
	case !exists && row.Running == nil:
		j.forget()
	case row.Orphan:
		j.show(model.Orphaned, "it left the configuration, and a removed block or destroy = false kept it")
	case row.Renew && row.Current != nil && j.in.has(passThroughObjects):
		// It feeds a provider that has objects left to destroy.
		j.propose(step{kind: refreshStep, agent: row.Current.Agent, cause: model.CauseData}, row.Current.Provider, nil)
	case j.in.has(unsettled):
		// Its block's instances may have been worked out from old values.
		j.showDependency()
		j.out |= late
		j.tellUndecided()
	case absence.Undecided:
		j.show(model.Blocked, "the instances of its block are not known, so it is kept")
		j.out |= late
	case j.n.isData():
		// Its row passes on the order of the destroys around it.
		if j.show(model.Pending, "it waits for its dependents to be destroyed"); !j.in.has(passThroughObjects) {
			j.forget()
		}
	case exists:
		j.remove()
	default:
		j.tellEarly(j.lost())
	}
}

// leavesDoubt reports whether a node that is no longer declared may have an object that
// nothing tracks. No create will come to settle that.
func (n *node) leavesDoubt() bool {
	doubt := n.row.UnknownCreate
	return doubt != nil && !doubt.Resolved && (!doubt.IfGone || n.row.Current == nil) && (!doubt.Repeatable || !isHarmless(doubt.Source))
}

// tellDoubt keeps what an untracked object may stand on from being destroyed under it.
func (j *judgement) tellDoubt() {
	j.out |= late
	j.out.set(earlyStalled, j.n.mayHaveUntracked() && !j.row.UnknownCreate.CreateBeforeDestroy)
}

// tellUndecided lets an object take part in a replacement above it, although its
// block's instances are not known: planning what they come from may bring them back.
func (j *judgement) tellUndecided() {
	if current := j.row.Current; current != nil && j.n.absence.Undecided && j.in.has(replacing) {
		j.out |= wantsPlans
		j.out.set(unprobed, j.in.has(unplanned) && !j.in.has(stuck))
		j.out.set(unprobeable, j.in.has(unplanned) && j.in.has(stuck))
		j.out.set(refusing, !j.in.has(unplanned) && current.PreventDestroy)
	}
}

func (j *judgement) forget() {
	j.show(model.Pending, "")
	j.next.kind = forgetStep
}

func (j *judgement) remove() {
	object, what := nextDeposed(j.row), "its old object"
	if current := j.row.Current; current != nil {
		object, what = *current, "it"
		if attempt := j.row.Attempt; attempt != nil && attempt.Kind == model.KindDestroy {
			object.Failure = attempt.Failure
		}
	}
	// An object that may still be adopted is left alone.
	wanted := slices.ContainsFunc(j.n.hubs.of(owner), func(thing *hub) bool {
		return slices.ContainsFunc(thing.at(claimant).sorted(), func(other *node) bool {
			return other.row.Type == j.row.Type && other.row.Running != nil
		})
	})
	hold := j.refusal(object, what)
	if sought := object.Owns != "" && j.n.hear(keeper).has(seeking); sought || object.Key != "" || object.CreateBeforeDestroy {
		j.out |= late
		j.destroy(object, what, hold, sought || wanted || j.in.has(userUnmoved|passThroughObjects))
		return
	}
	awaited := userUnprobeable
	if isHarmless(object.Source) {
		awaited = 0
	}
	reach, _ := j.s.reachOf(j.n, object.Agent)
	stalled := hold != "" || object.Failure != nil || wanted || j.in.has(awaited) ||
		j.lost() || reach == away && j.row.Running == nil
	if j.in.has(late) {
		j.out |= leaving // and late, since that passes through
	} else {
		j.tellEarly(stalled)
	}
	j.destroy(object, what, hold, wanted || j.in.has(awaited|userUnprobed|passThroughObjects))
}

// tellEarly says that the node's object is destroyed before its neighbours change.
// They wait for that only while it is moving.
func (j *judgement) tellEarly(stalled bool) {
	j.out |= leaving
	if stalled || j.in.has(earlyStalled) {
		j.out |= earlyStalled
	} else {
		j.out |= earlyMoving | leavingNow
	}
}

// nextDeposed returns the deposed object that has the best claim to be destroyed
// next, or the zero Object.
func nextDeposed(row *model.Resource) model.Object {
	if len(row.Deposed) == 0 {
		return model.Object{}
	}
	rank := func(object model.Object) int64 {
		if object.Stray {
			return 1<<63 - 1
		} else if object.Failure != nil {
			return object.Failure.RetryAt.UnixMilli()
		}
		return 0
	}
	return slices.MinFunc(row.Deposed, func(a, b model.Object) int { return cmp.Compare(rank(a), rank(b)) })
}

// destroy proposes to destroy an object, unless that is forbidden or must wait.
func (j *judgement) destroy(object model.Object, what, hold string, waits bool) {
	switch {
	case hold != "":
		j.show(model.Held, hold)
		j.intent = model.IntentDestroy
		return
	case object.Failure != nil:
		j.showFailure(object.Failure, "destroying "+what+" failed: ")
	case waits:
		j.show(model.Pending, what+" is to be destroyed, once its dependents have gone or moved")
		j.expectant = !j.in.has(earlyStalled | late | userUnprobeable | userUnmoved | unmoved)
	}
	if !waits {
		j.propose(step{kind: destroyStep, agent: object.Agent, deposed: object.Key}, object.Provider, object.Failure)
	}
}
