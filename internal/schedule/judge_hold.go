package schedule

import (
	"fmt"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// This file applies package policy to a node: whether it is held, and what would be done with it.

// whyHeld returns why something may not be done with the node's current object yet, or "" if it may.
func (j *judgement) whyHeld(intent model.Intent) string {
	situation := policy.SituationOf(j.row, intent, j.s.release.Number)
	switch situation.Ruling(j.s.isDurable(j.n)) {
	case policy.Allowed:
		return ""
	case policy.Limited:
		j.needsDestroyLimit = true
		limit := fmt.Sprintf(", and destroy_limit allows only %d such between approvals", j.s.controls.Settings.DestroyLimit)
		return policy.WhyHeld(j.row, intent, situation, limit)
	}
	return policy.WhyHeld(j.row, intent, situation, "")
}

// tellHold tells the neighbours whether a declared node's next change may go ahead, which for a replacement
// includes how that stands. It returns why the change is held, or "".
func (j *judgement) tellHold(f facts) (hold string) {
	row, intent := j.row, model.IntentUpdate
	switch {
	case f.missing:
		intent, hold = model.IntentCreate, policy.WhyMissing(row)
	case f.replace:
		intent, hold = model.IntentReplace, j.tellReplacement(f)
	case f.ready && f.want.Known && j.n.changesHost() && row.Running == nil:
		intent, hold = model.IntentReplace, j.whyNotDestroyed(*row.Current, "its object on agent "+row.Current.Agent)
	case f.due && f.planned && row.PlannedValue.Changes && !f.imports && j.s.dryRun == nil:
		// A create or an update is held only once an agent has said that there is one to make.
		if row.Current == nil {
			intent = model.IntentCreate
		}
		hold = j.whyHeld(intent)
	}
	if hold != "" {
		j.intent = intent
		j.out |= signal.Blocking | signal.NeedsHelp
	}
	return hold
}

// whyNotDestroyed returns why an object that is no longer wanted may not be destroyed, or "" if it may.
func (j *judgement) whyNotDestroyed(object model.Object, what string) string {
	switch {
	case object.PreventDestroy:
		return what + " would be destroyed, but has prevent_destroy; a release that sets that to false lifts it"
	case object.Stray:
		return "a process that was no longer agent " + object.Agent + "'s primary made a second object; `reeve deploy --yes` destroys that one"
	case object.Key != "" && !object.Unasked:
		return "" // deposing it was approved
	}
	return j.whyHeld(model.IntentDestroy)
}

// forbiddenChanges says what the task of a deploy or a repair must forbid its agent. The agent then
// only reports what it would do, and the node is held with that plan to show.
func (s *Scheduler) forbiddenChanges(n *node, repairs bool) (noCreate, noUpdate bool) {
	planned := n.plannedValue()
	if makesSuccessor := planned != nil && planned.Replace && n.row.Current != nil || n.changesHost(); makesSuccessor {
		return false, false // in a replacement that is not held
	}
	return !s.allows(n, model.IntentCreate), n.row.Current != nil && !repairs && !s.allows(n, model.IntentUpdate)
}

// preview returns what would be done with a node that is held or drifted, and nil for any other.
func (n *node) preview() *model.Preview {
	if n.intent == "" || n.status != model.Held && n.status != model.Drifted {
		return nil
	}
	row, preview := &n.row, &model.Preview{Intent: n.intent, Readable: n.readStep(n.status).kind != noStep}
	switch planned := n.plannedValue(); {
	case n.intent == model.IntentDestroy:
		if n.want != nil || row.Current == nil {
			preview.Deposed = rows.NextDeposed(row).Key
		}
	case planned != nil:
		preview.Diff = planned.Diff
	case row.Finding != nil:
		preview.Diff = row.Finding.Diff
	case row.FailedRepairs != nil:
		preview.Diff = row.FailedRepairs.Diff
	}
	return preview
}
