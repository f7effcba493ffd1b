package schedule

import (
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// This file carries out a release's model.Selection. A resource that it leaves out is judged like any other
// while it has nothing to do. Once it has, it is dormant until the next release, as an imported one is.

const partialWarning = "this release is only for a part of the configuration; what it leaves out waits for a full release"

func (s *Scheduler) isLeftOut(n *node) bool { return s.evaluator.LeavesOut(n.row.Address) }

// leftOut judges a node that the release leaves out. It holds up nothing: what reads it sees its object as that is.
func (j *judgement) leftOut() {
	const reason = "the release leaves it out, so it waits for a full release"
	switch {
	case j.n.want != nil && !j.hasWork():
		j.declared()
	case j.n.want == nil && (rows.IsEmpty(j.row) || j.row.Orphan):
		j.undeclared() // which destroys nothing
	case rows.NeedsResolving(j.row):
		j.showUnknownCreate()
	case rows.LastFailure(j.row) != nil:
		j.show(model.Pending, reason+"; its last try failed: "+rows.LastFailure(j.row).Message)
	case j.row.Drift != "":
		j.show(model.Pending, reason+"; it has drifted: "+j.row.Drift)
	default:
		j.show(model.Pending, reason)
	}
	j.out.AddIf(signal.LateDestroy, j.n.want == nil && !rows.IsEmpty(j.row) && !j.row.Orphan)
}

// hasWork reports whether a declared node needs more than to be read again.
func (j *judgement) hasWork() bool {
	f := j.facts()
	return f.due && !f.refreshes || f.fault != "" || len(j.row.Deposed) > 0
}

// recordDormancy makes a node that is left out dormant for as long as it has work. The next release then takes that over.
func (s *Scheduler) recordDormancy(n *node) {
	wakesAt := s.release.Number + 1
	if n.isDone() {
		wakesAt = 0
	}
	if n.row.WakesAt != wakesAt && s.isLeftOut(n) {
		n.row.WakesAt = wakesAt
		s.markUnsaved(n)
	}
}

// forceReplacement has a node's object replaced, although its inputs may be the same.
func (s *Scheduler) forceReplacement(n *node, asker model.Asker) {
	row := s.edit(n)
	row.ForceReplace, row.PlannedValue, row.AskedBy, row.Recreate = true, nil, asker, true
}
