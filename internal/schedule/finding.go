package schedule

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
)

// This file records how checks and actions find an object to differ from its declaration.

// isMissing reports whether a node's object was found gone, and may not be made again.
func (s *Scheduler) isMissing(n *node) bool {
	return n.isGone() && !s.allows(n, model.IntentCreate)
}

// isGone reports whether the last read of a node's object found none.
func (n *node) isGone() bool {
	return n.row.Current != nil && n.row.Finding != nil && n.row.Finding.Gone
}

// noteFinding records how a read found a node's object to differ, or with no difference that it does not.
func (s *Scheduler) noteFinding(n *node, difference string, found model.Finding) {
	row, last := &n.row, n.row.Finding
	if n.isGone() && !found.Gone {
		s.clearRival(n)
		s.edit(n).PlannedValue, row.Recreate = nil, false
	}
	switch {
	case difference == "" && row.Drift == "":
	case difference == "":
		s.edit(n).Drift, row.Finding = "", nil
	case difference != row.Drift || last == nil || !sameFinding(*last, found):
		if last != nil && last.Gone == found.Gone {
			found.Rival = last.Rival
		} else {
			s.noteRival(n, &found)
		}
		found.ByTime = isDueToTime(n, found)
		s.edit(n).Drift, row.Finding = difference, &found
	}
}

func sameFinding(a, b model.Finding) bool {
	return a.Gone == b.Gone && a.Replace == b.Replace && slices.Equal(a.Diff, b.Diff)
}

// findsMissing reports whether an action found no object where a durable one should be, and made none.
// The state is then kept: a provider that is denied access may say the same.
func (s *Scheduler) findsMissing(n *node, run *model.Run, r model.Result) bool {
	task := run.Task
	return task.Prior != nil && r.State == nil && task.Kind != model.KindDestroy && !task.MayReplace &&
		n.row.Current != nil && s.dryRun == nil && s.isDurable(n)
}

// findingOf returns what an action that changed nothing found out about its object.
func findingOf(r model.Result) model.Finding {
	return model.Finding{Diff: r.Diff, Gone: r.State == nil, Replace: r.Outcome == model.MustReplace}
}

// noteReturn ends the absence of an object if a result has one: the old one, or its successor.
func (s *Scheduler) noteReturn(n *node, run *model.Run, r model.Result) {
	row := &n.row
	switch {
	case r.Change == model.Created || r.Change == model.Replaced || run.Task.Kind == model.KindImport && r.Outcome == model.Succeeded:
		row.Current, row.Drift, row.Finding = nil, "", nil
	case r.Outcome == model.Succeeded || r.Outcome == model.MustReplace || r.Outcome == model.NeedsApproval:
		s.noteFinding(n, "", model.Finding{})
	}
}

// isForcedByDrift reports whether each attribute that forces a replacement was changed behind Reeve's back.
func isForcedByDrift(diff []model.AttributeDiff) bool {
	return slices.ContainsFunc(diff, func(d model.AttributeDiff) bool { return d.Replaces }) &&
		!slices.ContainsFunc(diff, func(d model.AttributeDiff) bool { return d.Replaces && !d.Drifted })
}

// differsByTime reports whether only the passing of time explains how a node was found to differ.
func (n *node) differsByTime() bool { return n.row.Finding != nil && n.row.Finding.ByTime }

// isDueToTime reports whether a provider plans a change although the object is as it was left, and
// as declared. The host's types have no such changes. A plain difference that the very first check
// finds is rather something that the last action left undone.
func isDueToTime(n *node, found model.Finding) bool {
	if found.Gone || len(found.Diff) == 0 || isOnHost(n) ||
		slices.ContainsFunc(found.Diff, func(d model.AttributeDiff) bool { return d.Drifted || d.Declared }) {
		return false
	}
	renews := slices.ContainsFunc(found.Diff, func(d model.AttributeDiff) bool { return strings.Contains(d.After, model.KnownAfterApply) })
	return renews || n.checked.After(lastChange(n))
}
