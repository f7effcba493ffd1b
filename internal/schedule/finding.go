package schedule

import (
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// This file records how checks and actions find an object to differ from its declaration.

// isMissing reports whether a node's object was found gone, and may not be made again.
func (s *Scheduler) isMissing(n *node) bool {
	return rows.IsGone(&n.row) && !s.allows(n, model.IntentCreate)
}

// noteFinding records how a read found a node's object to differ. An empty difference says that it does not.
func (s *Scheduler) noteFinding(n *node, difference string, found model.Finding) {
	row, last := &n.row, n.row.Finding
	if rows.IsGone(&n.row) && !found.Gone {
		s.clearRival(n)
		s.edit(n).PlannedValue, row.Recreate = nil, false
	}
	switch {
	case difference == "" && row.Drift == "":
	case difference == "":
		s.edit(n).Drift, row.Finding = "", nil
	case difference != row.Drift || last == nil || !rows.SameFinding(*last, found):
		if last != nil && last.Gone == found.Gone {
			found.Rival = last.Rival
		} else {
			s.noteRival(n, &found)
		}
		found.ByTime = rows.IsDueToTime(row, found, n.checked)
		s.edit(n).Drift, row.Finding = difference, &found
	}
}

// findsMissing reports whether an action found no object where a durable one should be, and made none.
// The state is then kept: a provider that is denied access may say the same.
func (s *Scheduler) findsMissing(n *node, run *model.Run, r model.Result) bool {
	task := run.Task
	lostIt := task.Prior != nil && r.State == nil
	mayHaveDestroyedIt := task.Kind == model.KindDestroy || task.MayReplace
	return lostIt && !mayHaveDestroyedIt && n.row.Current != nil && s.dryRun == nil && s.isDurable(n)
}

// noteReturn ends the absence of an object if a result has one: the old one, or its successor.
func (s *Scheduler) noteReturn(n *node, run *model.Run, r model.Result) {
	row := &n.row
	switch {
	case !rows.IsGone(row) || r.State == nil:
	case rows.MadeObject(r) || run.Task.Kind == model.KindImport && r.Outcome == model.Succeeded:
		row.Current, row.Drift, row.Finding = nil, "", nil
	case rows.ReadItsObject(r):
		s.noteFinding(n, "", model.Finding{})
	}
}
