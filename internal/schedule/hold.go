package schedule

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// This file says why a node is held, and what would be done with it.

var fates = map[model.Intent]string{
	model.IntentCreate: "created", model.IntentUpdate: "updated", model.IntentReplace: "replaced", model.IntentDestroy: "destroyed",
}

const howToApprove = "; `reeve deploy --yes` approves it"

// withheld returns why something may not be done with the node's current object yet, or "" if it may.
func (j *judgement) withheld(intent model.Intent) string {
	in := j.s.situationOf(j.n, intent)
	ruling := j.s.rule(j.n, in)
	switch {
	case ruling == goes:
		return ""
	case in == foundGone:
		return j.whyMissing()
	case in == tainted:
		return j.whyTainted()
	}
	why := describeAsker(j.row.AskedBy)
	if f := j.row.PlannedValue; in == outsideReplaces && f != nil && f.Drifted {
		why = "only drift, or the passing of time, calls for that"
	}
	if ruling == limited {
		j.budgeted = true
		why += fmt.Sprintf(", and destroy_limit allows only %d such between approvals", j.s.controls.Settings.DestroyLimit)
	}
	return "it would be " + fates[intent] + ", but " + why + howToApprove
}

func describeAsker(asker model.Asker) string {
	switch asker.Kind {
	case model.ByPlan, model.ByUnshown:
		return "the plan that was confirmed did not show that"
	case model.BySuspectRelease:
		return "the release that calls for that looks like a mistake: " + asker.Detail
	case model.ByOperator:
		return "that only follows from what an operator asked for"
	case model.ByRelation:
		return "only a value from a relation calls for that"
	case model.ByRepair:
		return "only the repair of drift calls for that"
	case model.ByData:
		return "only a new value of " + asker.Detail + " calls for that"
	case model.ByTime:
		return "only the passing of time calls for that"
	}
	return "that was never approved"
}

func (j *judgement) whyMissing() string {
	why := "its object is gone, or its provider cannot see it"
	if rival := j.row.Finding.Rival; rival != "" {
		why += fmt.Sprintf(", since a repair of %s, which may manage the same thing", rival)
	}
	return why + "; the hold ends if it is back, and `reeve deploy --yes` makes a new one"
}

func (j *judgement) whyTainted() string {
	why := "it is tainted, as its create failed half way"
	if f := j.row.PlannedValue; f != nil && f.Taint != "" {
		why += " (" + f.Taint + ")"
	}
	return why + "; `reeve deploy --yes` replaces it, and `reeve resource untaint` keeps it"
}

const heldRenewal = "it would be updated, but neither it nor its declaration has changed, as when time has passed" + howToApprove

// holdOf returns why the node's next change is held, if it is, and tells the neighbours.
func (j *judgement) holdOf(t standing) (hold string) {
	intent := model.IntentUpdate
	switch {
	case t.missing:
		intent, hold = model.IntentCreate, j.whyMissing()
	case t.replace:
		intent, hold = model.IntentReplace, j.tellReplacement(t)
	case t.clear && t.want.Known && j.n.changesHost() && j.row.Running == nil:
		intent, hold = model.IntentReplace, j.refusal(*j.row.Current, "its object on agent "+j.row.Current.Agent)
	case t.due && t.planned && j.row.PlannedValue.Changes && !t.imports && j.s.dryRun == nil:
		if j.row.Current == nil {
			intent = model.IntentCreate
		}
		hold = j.withheld(intent)
	}
	if hold != "" {
		j.intent = intent
		j.out |= blocking | parked
	}
	return hold
}

// refusal returns why an object that is no longer wanted may not be destroyed, or "".
func (j *judgement) refusal(object model.Object, what string) string {
	switch {
	case object.PreventDestroy:
		return what + " would be destroyed, but has prevent_destroy; a release that sets that to false lifts it"
	case object.Stray:
		return "a process that was no longer agent " + object.Agent + "'s primary made a second object; `reeve deploy --yes` destroys that one"
	case object.Key != "" && !object.Unasked:
		return "" // deposing it was approved
	}
	return j.withheld(model.IntentDestroy)
}

// proposal returns what would be done with a node that is held or drifted, and nil for any other.
func (n *node) proposal() *model.Proposal {
	if n.intent == "" || n.status != model.Held && n.status != model.Drifted {
		return nil
	}
	row, proposal := &n.row, &model.Proposal{Intent: n.intent}
	switch f := n.forecast(); {
	case n.intent == model.IntentDestroy:
		if n.want != nil || row.Current == nil {
			proposal.Deposed = nextDeposed(row).Key
		}
	case f != nil:
		proposal.Diff = f.Diff
	case row.Finding != nil:
		proposal.Diff = row.Finding.Diff
	case row.FailedRepairs != nil:
		proposal.Diff = row.FailedRepairs.Diff
	}
	return proposal
}

func sameProposal(a, b *model.Proposal) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Intent == b.Intent && a.Deposed == b.Deposed && slices.Equal(a.Diff, b.Diff)
}

// intentOf returns what would undo the drift that a finding describes.
func intentOf(finding *model.Finding) model.Intent {
	switch finding = cmp.Or(finding, &model.Finding{}); {
	case finding.Gone:
		return model.IntentCreate
	case finding.Replace:
		return model.IntentReplace
	}
	return model.IntentUpdate
}

// limitsOf says what the task of a deploy or a repair must forbid its agent.
func (s *Scheduler) limitsOf(n *node, repairs bool) (noCreate, noUpdate bool) {
	if f := n.forecast(); f != nil && f.Replace && n.row.Current != nil || n.changesHost() {
		return false, false // it makes the successor in a replacement that is not held
	}
	return !s.allows(n, model.IntentCreate), n.row.Current != nil && !repairs && !s.allows(n, model.IntentUpdate)
}
