package schedule

import (
	"cmp"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// This file keeps track of who asks for each node's work, which the policy goes by. Events are
// evaluated one asker at a time. A node of which something new is then asked notes that asker,
// its next action carries it, and that action's result is evaluated under it in turn.

// actFor makes an asker the one that the next changes are put down to. It first evaluates
// what the last one has changed.
func (s *Scheduler) actFor(asker model.Asker) { s.actWithCredit(asker, model.Credit{}) }

// actWithCredit is actFor for what follows from an action that an earlier release may have asked for.
func (s *Scheduler) actWithCredit(asker model.Asker, credit model.Credit) {
	if (asker != s.asker || credit != s.credit) && s.hasRelease {
		s.reconcile()
		s.deliverEvents()
	}
	s.asker, s.credit = asker, credit
}

// releaseCredit names the current release.
func (s *Scheduler) releaseCredit() model.Credit {
	return model.Credit{Release: s.release.Number, Author: s.release.Author}
}

// earlierCredit returns an action's credit if that is not the current release's, and otherwise the zero one.
func (s *Scheduler) earlierCredit(run *model.Run) model.Credit {
	if run.Credit.Release == s.release.Number {
		return model.Credit{}
	}
	return run.Credit
}

// reconcileFor puts all that has yet to be evaluated down to an asker from outside.
func (s *Scheduler) reconcileFor(asker model.Asker) {
	s.asker, s.mustEvaluate, s.outputs.Stale = asker, true, true
	s.actFor(policy.TheRelease)
}

// SetAgents takes the list of agents. The release's approval does not cover what that changes.
func (s *Scheduler) SetAgents(list model.AgentList) {
	s.actFor(policy.TheAgents)
	if s.evaluator.SetAgents(list) && s.hasRelease {
		s.reconcileFor(policy.TheAgents)
	}
	s.actFor(policy.TheRelease)
}

// isNewRelease reports whether the current release has yet to finish its first step.
func (s *Scheduler) isNewRelease() bool { return s.release.Number != s.progress.saved.Release }

// noteAsker records that the present asker wants something new of a node. An action does all that
// is asked at once, so of several askers the most cautious counts. Only a release that itself
// changes the resource takes its work over.
func (s *Scheduler) noteAsker(n *node) {
	row, asker := &n.row, s.asker
	if asker == policy.TheRelease {
		asker = s.approval.AskerOf(row.Address)
	}
	caution := policy.CautionWith(asker)
	releaseCreatesIt := n.want != nil && rows.IsEmpty(row) && policy.AskerAfter(row.AskedBy) == policy.TheRelease
	switch {
	case s.asker == policy.TheRelease && s.isNewRelease():
		if asker == policy.TheRelease && n.want != nil && rows.IsTainted(row) {
			row.Approved = s.release.Number // --yes covers the replacement of a tainted object that it changes
		} else if s.release.Approval.All && s.hasHeldReplacement(n) {
			asker = model.Asker{Kind: model.ByEarlierHold}
		}
	case caution < policy.CautionWith(row.AskedBy):
		return
	case caution == policy.MayChange && releaseCreatesIt:
		return // it only supplies a value for that create
	case policy.IsUnattended(asker) && s.isDurable(n):
		row.Approved = 0 // what was approved is no longer what would be done
	}
	row.AskedBy, row.Repairs = asker, nil
	if credit := cmp.Or(s.credit, s.releaseCredit()); s.asker == policy.TheRelease && credit.Release > row.Credit.Release {
		row.Credit = credit
	}
	s.markUnsaved(n)
	s.wake(n)
}

// inferAsker gives an asker to a row that was stored before rows had one. Without any, its creates
// and updates go on, and its destroys are held.
func (s *Scheduler) inferAsker(n *node) {
	switch row := &n.row; {
	case row.AskedBy.Kind != "":
	case row.Preview == nil && isHeldForReplacement(row):
		s.edit(n).AskedBy.Kind = model.ByEarlierHold // today's policy might let it go, and an upgrade must not
	case row.Received > 0 && row.Received == s.progress.saved.Release && row.Status != model.Deployed:
		s.edit(n).AskedBy = policy.ARelation
	}
	if n.row.Received != 0 {
		s.edit(n).Received = 0
	}
}

func isHeldForReplacement(row *model.Resource) bool {
	return row.Status == model.Held && row.PlannedValue != nil && row.PlannedValue.Replace
}

// hasHeldReplacement reports whether the replacement of a durable object, which is still
// declared, was found to lack an approval.
func (s *Scheduler) hasHeldReplacement(n *node) bool {
	row := &n.row
	return n.want != nil && isHeldForReplacement(row) && (row.AskedBy != policy.TheRelease || row.PlannedValue.Drifted) && s.isDurable(n)
}

// askerOfStep returns who asks for a node's next step. A repair, and a new read of a data source
// that nothing else calls for, are nobody's request.
func (s *Scheduler) askerOfStep(n *node) model.Asker {
	row, kind := &n.row, n.next.kind
	readsAgain := kind == refreshStep || n.isData() && row.AskedBy.Kind == model.ByRepair
	followsCheck := (kind == repairStep || kind == reportStep) && !row.ForceRepair
	switch {
	case readsAgain:
		return model.Asker{Kind: model.ByData, Detail: string(row.Address)}
	case !followsCheck:
		return row.AskedBy
	case !s.isDurable(n) && isRenewal(n):
		return model.Asker{Kind: model.ByTime}
	}
	return model.Asker{Kind: model.ByRepair}
}

// isRenewal reports whether it is the passing of time, and no drift, that makes a node differ.
// The time and tls providers keep nothing that anyone could tamper with.
func isRenewal(n *node) bool {
	source := n.want.Provider.Source
	return source == "hashicorp/time" || source == "hashicorp/tls" || rows.DiffersByTime(&n.row)
}
