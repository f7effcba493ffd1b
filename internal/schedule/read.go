package schedule

import (
	"github.com/reeve/reeve/internal/model"
)

// This file reads a resource's object again for an operator who has to decide about it. The read changes
// nothing and approves nothing. What it finds counts as a check's finding does.

// readStep returns the step that would read a node's object again. It is none unless the node is held,
// drifted or unverified, and its verdict rests on something that a read can tell.
func (n *node) readStep(status model.Status) step {
	current := n.row.Current
	switch {
	case status != model.Held && status != model.Drifted && status != model.Unverified:
	case n.want == nil && current != nil && !n.isData():
		return step{kind: refreshStep, agent: current.Agent, cause: model.CauseOperator}
	case n.want == nil || n.changesHost() || len(n.row.Deposed) > 0:
	case n.plannedValue() != nil:
		return step{kind: planStep, agent: n.want.Agent, cause: model.CauseOperator}
	case n.hasTodaysInputs():
		return step{kind: refreshStep, agent: n.want.Agent, cause: model.CauseOperator}
	}
	return step{}
}

// readAgain chooses the read that an operator has asked for, unless the node has another step to take.
func (j *judgement) readAgain() {
	if j.row.ReadOrder == nil || j.next.kind != noStep {
		return
	}
	if next := j.n.readStep(j.status); next.kind != noStep {
		j.choose(next, "", nil)
		j.next.ordered = j.next.kind != noStep
	}
}
