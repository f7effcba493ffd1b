package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
)

// takeApproval notes what a new release approves. It is saved with the progress
// that says the release was taken up, so it happens once.
func (s *Scheduler) takeApproval() {
	if !s.isNewRelease() {
		return
	}
	s.progress.destroyed, s.progress.checkpointed = 0, false
	approval := s.release.Approval
	awake := slices.Clone(s.awake) // which holds all that has work ahead
	for _, n := range awake {
		s.takeOver(n)
	}
	if approval.All && s.looksLikeAnotherFolder() {
		for n := range s.undeclared.All() {
			if n.row.AskedBy == policy.TheRelease && s.wasDeclared(n) {
				s.edit(n).AskedBy = model.Asker{Kind: model.BySuspectRelease, Detail: "it keeps none of the addresses that the release before it had"}
			}
		}
	}
	for _, n := range awake {
		s.recheck(n)
		if row := &n.row; row.Approved != 0 && approval.All && row.AskedBy.Kind != model.BySuspectRelease {
			s.edit(n).Approved = s.release.Number // an approval that has not been used yet still stands
		}
	}
	for _, n := range s.nodesAt(approval.Addresses) {
		s.edit(n).Approved = s.release.Number
	}
	for _, n := range s.nodesAt(approval.Recreates) {
		s.edit(n).Recreate = true
	}
	for _, n := range s.nodesAt(approval.Changes) {
		s.forceRepairIfUnchanged(n)
	}
	for _, n := range s.nodesAt(s.release.Selection.Replace) {
		if n.want != nil && n.row.Current != nil && !s.isLeftOut(n) {
			s.forceReplacement(n, s.approval.AskerOf(n.row.Address))
		}
	}
	if approval.Refresh {
		for _, n := range s.nodes {
			s.forceRepairIfUnchanged(n)
		}
	}
}

func (s *Scheduler) nodesAt(addresses []model.Address) (nodes []*node) {
	for _, address := range addresses {
		if n := s.nodes[address]; n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// takeOver hands a node's unfinished work to a new release. A confirmed plan has the last word on
// all that releases asked for, and on what it showed. A release with --yes takes only dormant rows.
func (s *Scheduler) takeOver(n *node) {
	row, asker := &n.row, s.approval.AskerOf(n.row.Address)
	askedByRelease := row.AskedBy.Kind == model.ByRelease || row.AskedBy.Kind == model.ByPlan
	planDecides := asker.Kind == model.ByPlan || asker.Kind == model.ByUnshown && askedByRelease
	if asker != row.AskedBy && !n.deleted && (planDecides || s.wasDormant(n)) {
		s.edit(n).AskedBy = asker
	}
}

// looksLikeAnotherFolder reports whether the release has files, but names none of the blocks
// that the last one, or an imported state, had.
func (s *Scheduler) looksLikeAnotherFolder() bool {
	if len(s.release.Manifest.Files) == 0 || s.undeclared.Len() == 0 {
		return false
	}
	for _, n := range s.nodes {
		named := n.want != nil || n.absence.InBlock || n.absence.Keep || n.absence.Destroy
		if named && s.wasDeclared(n) && !n.isData() {
			return false
		}
	}
	return true
}

// wasDeclared reports whether the release before a new one, or a state that was imported since, had a node.
func (s *Scheduler) wasDeclared(n *node) bool { return n.row.Declared || s.wasDormant(n) }

func (s *Scheduler) wasDormant(n *node) bool { return n.row.WakesAt > s.progress.saved.Release }

// recheck has an object read again that was found gone, or so changed that it must be replaced.
// Someone may have put it right.
func (s *Scheduler) recheck(n *node) {
	row := &n.row
	switch {
	case n.deleted || n.want == nil || row.Current == nil || row.Running != nil:
	case row.PlannedValue != nil && row.PlannedValue.Drifted:
		s.edit(n).PlannedValue, row.Repair = nil, true
	case s.isMissing(n):
		s.edit(n).Repair = true
	}
}

// forceRepairIfUnchanged is for a resource that the release leaves as it was, so that only drift can be to undo.
func (s *Scheduler) forceRepairIfUnchanged(n *node) {
	if n.hasTodaysInputs() && !n.want.Data && !n.row.ForceReplace && !s.isLeftOut(n) {
		s.forceRepair(n, s.approval.AskerOf(n.row.Address))
	}
}

// forceRepair makes a repair due that undoes drift, whatever the policy.
func (s *Scheduler) forceRepair(n *node, asker model.Asker) {
	row := s.edit(n)
	row.Repair, row.ForceRepair, row.Release, row.AskedBy = true, true, s.release.Number, asker
}

// approve lifts the hold on what a node would do, unless that is for prevent_destroy. It approves
// nothing else: an update that turns out to need a replacement is held again.
func (s *Scheduler) approve(n *node) {
	if n.status != model.Held || n.intent == "" {
		return
	}
	s.recheck(n)
	row := s.edit(n)
	row.AskedBy = policy.AnOperator
	switch n.intent {
	case model.IntentCreate:
		row.Recreate = row.Current != nil
	case model.IntentReplace, model.IntentDestroy:
		row.Approved, row.Deposed = s.release.Number, slices.Clone(row.Deposed)
		for i := range row.Deposed {
			row.Deposed[i].Stray = false
		}
	}
	if onlyDrifted := n.hasTodaysInputs() && row.PlannedValue == nil; onlyDrifted && n.intent != model.IntentDestroy {
		s.forceRepair(n, policy.AnOperator)
	}
}

// approveWithinLimit approves what waits for destroy_limit, if the limit has room for all of it, and reports whether it did.
func (s *Scheduler) approveWithinLimit() bool {
	batch := s.withinLimit.Len()
	if batch == 0 || s.progress.destroyed+batch > s.controls.Settings.DestroyLimit {
		return false
	}
	s.progress.destroyed += batch
	for n := range s.withinLimit.All() {
		s.edit(n).Approved = s.release.Number
	}
	s.settle()
	return true
}
