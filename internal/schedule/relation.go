package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/policy"
)

// This file joins package exchange to the nodes.

// Receive takes values from other environments. The release's approval does not cover what they change.
func (s *Scheduler) Receive(values model.Exchange) {
	s.actFor(policy.ARelation)
	s.exchange.Receive(values)
	if s.hasRelease {
		s.reconcileFor(policy.ARelation)
	}
}

// restartLoops lets in the values that were held for going round in a loop, if a release or a
// request has come since.
func (s *Scheduler) restartLoops() {
	anyHeld := s.exchange.CountInterventions(int64(s.release.Number) + s.progress.request)
	if anyHeld {
		s.actFor(policy.ARelation)
		s.exchange.ReceiveLooping()
		s.reconcileFor(policy.ARelation)
	}
}

// publish shows other environments what is new. A halted one shows nothing, since that would set them going.
func (s *Scheduler) publish() {
	if !s.controls.Halted && s.dryRun == nil {
		s.exchange.Publish(s.mayLeaveRelations)
	}
}

// mayLeaveRelations reports whether relations whose blocks are gone may end. What they granted,
// such as a provider's credentials, may be needed to destroy the resources that went with them.
// If nothing is moving, it names a resource that is in the way.
func (s *Scheduler) mayLeaveRelations() (ok bool, obstacle model.Address) {
	if s.progress.active > 0 {
		return false, ""
	}
	toDestroy := slices.DeleteFunc(s.undeclared.Sorted(), func(n *node) bool {
		return n.status == model.Orphaned || n.absence.Undecided || n.isData()
	})
	if len(toDestroy) == 0 {
		return true, ""
	}
	// One that is pending most likely waits for one that is not.
	first := max(0, slices.IndexFunc(toDestroy, func(n *node) bool { return n.status != model.Pending }))
	return false, toDestroy[first].row.Address
}

// HasCaughtUp reports whether an environment that is catching up may stop: nothing that it has
// shown to others waits to be brought up to date.
func (s *Scheduler) HasCaughtUp() bool {
	return s.controls.CatchingUp && !s.controls.Halted && s.exchange.IsCurrent()
}
