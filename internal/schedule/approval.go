package schedule

import (
	"fmt"
	"slices"

	"github.com/reeve/reeve/internal/config"
	"github.com/reeve/reeve/internal/model"
)

// consent says whether a node's current object may be destroyed.
type consent int

const (
	granted     consent = iota
	withinLimit         // if destroy_limit allows
	notShown            // the release's plan did not show it
	fromDrift
)

func (s *Scheduler) consent(n *node, onlyDrift bool) consent {
	heard := n.hear(reader)
	switch {
	case n.row.Condemned || n.row.Approved == s.release.Number:
		return granted
	case onlyDrift || heard.has(repaired):
		return fromDrift
	case heard.has(shifted) || n.row.Received == s.release.Number:
		return withinLimit
	case s.release.Approval.All:
		return granted
	}
	return notShown
}

// withheld returns why the node's current object may not be destroyed or replaced
// yet, or "" if it may.
func (j *judgement) withheld(fate string, onlyDrift bool) string {
	why := "the plan of this release did not show that"
	switch j.s.consent(j.n, onlyDrift) {
	case granted:
		return ""
	case fromDrift:
		why = "only drift calls for that"
	case withinLimit:
		j.budgeted = true
		why = fmt.Sprintf("no release calls for that, and destroy_limit allows only %d such between approvals", j.s.controls.Settings.DestroyLimit)
	}
	return "it would be " + fate + ", but " + why + "; `reeve deploy --yes` approves it"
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
	return j.withheld("destroyed", false)
}

// takeApproval notes what a new release approves. It is saved with the progress
// that says the release was taken up, so it happens once.
func (s *Scheduler) takeApproval() {
	if s.release.Number == s.progress.saved.Release {
		return
	}
	s.progress.destroyed = 0
	for n := range s.drifted.all() {
		s.recheckDrift(n)
	}
	for _, address := range s.release.Approval.Addresses {
		if n := s.nodes[address]; n != nil {
			s.edit(n).Approved = s.release.Number
		}
	}
	for _, address := range s.release.Approval.Changes {
		if n := s.nodes[address]; n != nil && n.want != nil && n.row.Current != nil && n.row.Current.Inputs == n.want.Inputs {
			s.mend(n)
		}
	}
}

// recheckDrift has an object that drift condemned read again: someone may have put it right.
func (s *Scheduler) recheckDrift(n *node) {
	if f := n.row.Forecast; f != nil && f.Drifted && n.row.Current != nil && n.row.Running == nil {
		s.edit(n).Forecast, n.row.Repair = nil, true
	}
}

// mend makes a repair due that undoes drift, whatever the policy.
func (s *Scheduler) mend(n *node) {
	row := s.edit(n)
	row.Repair, row.Mend, row.Release = true, true, s.release.Number
}

// approve lifts all that holds a node but prevent_destroy.
func (s *Scheduler) approve(n *node) {
	if n.status != model.Held {
		return
	}
	s.recheckDrift(n)
	row := s.edit(n)
	row.Approved, row.Deposed = s.release.Number, slices.Clone(row.Deposed)
	for i := range row.Deposed {
		row.Deposed[i].Stray = false
	}
}

// spendBudget approves what waits for destroy_limit, all of it or none, and reports which.
func (s *Scheduler) spendBudget() bool {
	batch := s.budgeted.len()
	if batch == 0 || s.progress.destroyed+batch > s.controls.Settings.DestroyLimit {
		return false
	}
	s.progress.destroyed += batch
	for n := range s.budgeted.all() {
		s.edit(n).Approved = s.release.Number
	}
	s.settle()
	return true
}

// outsideOf says whether a node's next step has another cause than the release.
func (s *Scheduler) outsideOf(n *node) *model.Outside {
	w, row := n.want, &n.row
	switch {
	case n.next.kind == repairStep || row.Forecast != nil && row.Forecast.Drifted:
		return s.driftOf(w)
	case w != nil && w.Data && row.Repair && row.Current != nil && row.Current.Inputs == w.Inputs:
		return &model.Outside{Release: s.release.Number}
	}
	return nil // what follows from a dependency's is heard from that
}

// driftOf describes a change that drift causes in a resource. A local provider's
// object that changes by itself, such as a certificate that is renewed, is meant to.
func (s *Scheduler) driftOf(w *config.Instance) *model.Outside {
	return &model.Outside{Release: s.release.Number, Drift: !w.Provider.Source.IsLocal()}
}
