package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// A confirmed plan pins the values that its data sources gave, so that its release does what it showed.

// pinOf returns the value that the release's plan has for a data source with today's inputs.
func (s *Scheduler) pinOf(n *node) (model.Pin, bool) {
	pin, ok := s.release.Approval.Pins[n.row.Address]
	return pin, ok && n.want != nil && n.want.Known && pin.Inputs == n.want.Inputs
}

// awaitsPin reports whether a data source has yet to get the value that the release's plan read.
func (s *Scheduler) awaitsPin(n *node) bool {
	_, hasPin := s.pinOf(n)
	return hasPin && !n.hasTodaysInputs() && policy.AskerAfter(n.row.AskedBy) == policy.TheRelease
}

// pinResult puts the pinned value into the result of a read. A data source that writes files is read in spite
// of its pin, since the plan wrote them into a folder of its own.
func (s *Scheduler) pinResult(n *node, run *model.Run, r *model.Result) {
	if pin, _ := s.pinOf(n); s.awaitsPin(n) && run.Inputs == pin.Inputs && r.Outcome == model.Succeeded {
		r.State = &pin.State
	}
}

// takePin gives a data source its pinned value, as if it had been read when the plan was made.
func (s *Scheduler) takePin(n *node) {
	pin, _ := s.pinOf(n)
	row := s.edit(n)
	run := &model.Run{
		Task:      model.Task{Kind: model.KindRead, Type: row.Type},
		Placement: n.placement(s.release.Number), Inputs: pin.Inputs, Events: row.Events,
	}
	s.apply(n, run, &model.Result{Outcome: model.Succeeded, State: &pin.State})
	row.Serial, row.Repair, row.ReadAt = row.Serial+1, false, s.release.Created
	s.reconcile()
	s.deliverEvents()
}

// keepsPin reports whether a data source keeps its pinned value although the release changed
// something that it needs. The plan knew of that change, and did not put the read off for it.
func (s *Scheduler) keepsPin(n *node, changed model.Address) bool {
	if _, pinned := s.pinOf(n); !pinned || s.asker != policy.TheRelease {
		return false
	}
	awaited := slices.Concat(n.want.Awaits.Themselves, n.want.Awaits.AndAbove)
	return changed.IsData() || !slices.ContainsFunc(changed.Names(), func(name model.Address) bool { return slices.Contains(awaited, name) })
}

// awaitsChange reports whether a change lies ahead for which a data source's read is put off.
func (n *node) awaitsChange() bool {
	awaits := n.want.Awaits
	return slices.ContainsFunc(n.Hubs(graph.Reader), func(h *hub) bool {
		return h.Signals.Has(signal.OwnChangeAhead) && slices.Contains(awaits.Themselves, h.Address) ||
			h.Signals.Has(signal.ChangeAhead) && slices.Contains(awaits.AndAbove, h.Address)
	})
}
