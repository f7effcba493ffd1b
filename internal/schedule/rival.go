package schedule

import (
	"cmp"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/policy"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// Two resources that manage the same real thing undo each other's repairs. This file finds the
// rival of an object that keeps drifting, so that its status can name the two.

// noteRival names, in a new finding, the resource whose action may have caused it.
func (s *Scheduler) noteRival(n *node, finding *model.Finding) {
	row := &n.row
	switch {
	case finding.Gone && s.isDurable(n):
		// A repair that costs a durable object must not be repeated soon.
		// The check before this one may have been on its way during that repair.
		if rival := s.latestRival(n, n.lastRead().Add(-s.controls.Settings.RepairInterval/2), s.lastRepair); rival != nil {
			repairs := *cmp.Or(rival.row.Repairs, &model.Repairs{Last: s.now})
			finding.Rival, repairs.Removed = rival.row.Address, row.Address
			s.edit(rival).Repairs = &repairs
		}
	case row.Repairs != nil && rows.IsOnHost(&n.row):
		finding.Rival = s.rivalOnHost(n)
	case row.Repairs != nil:
		if rival := s.latestRival(n, row.Repairs.Last, func(other *node) time.Time { return rows.LastChange(&other.row) }); rival != nil {
			finding.Rival = rival.row.Address
			if repairs := *row.Repairs; repairs.Removed == finding.Rival {
				repairs.Last = rows.LastChange(&rival.row) // it was made again, and the backoff is there to protect it
				row.Repairs = &repairs
			}
		}
	}
}

// rivalOnHost returns another repaired resource that reaches the same path, through a linked
// folder. Their agent gives the two the same identity.
func (s *Scheduler) rivalOnHost(n *node) (rival model.Address) {
	own := n.row.Current
	if n.row.Repairs.Count < policy.ContestedAfter || own.State.Identity.IsZero() {
		return ""
	}
	for other := range s.repaired.All() {
		theirs := other.row.Current
		if other != n && rows.IsOnHost(&other.row) && theirs.Agent == own.Agent && theirs.State.Identity.Equal(own.State.Identity) {
			rival = max(rival, other.row.Address)
		}
	}
	return rival
}

// clearRival takes the blame off the resource that was suspected of removing an object which is back.
func (s *Scheduler) clearRival(n *node) {
	if rival := s.nodes[n.row.Finding.Rival]; rival != nil && rival.row.Repairs != nil && rival.row.Repairs.Removed == n.row.Address {
		s.edit(rival).Repairs = nil
	}
}

// lastRepair returns when a repair last changed a node's object. One that is running may just have.
func (s *Scheduler) lastRepair(n *node) time.Time {
	switch row := &n.row; {
	case row.Running != nil && row.Running.Task.Kind == model.KindRepair && row.Drift != "":
		return s.now
	case row.Repairs != nil:
		return row.Repairs.Last
	}
	return time.Time{}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// latestRival returns the related node that Reeve changed last, if that was not before since. Two are
// related if they have one provider, and one needs the other or their objects have the same id.
func (s *Scheduler) latestRival(n *node, since time.Time, changed func(*node) time.Time) (rival *node) {
	own := n.row.Current
	consider := func(set *nodeSet, related func(*node) bool) {
		for other := range set.All() {
			theirs := other.row.Current
			if other == n || theirs == nil || other.isData() || theirs.Provider != own.Provider || theirs.Agent != own.Agent {
				continue
			}
			at := changed(other)
			isLatest := rival == nil || at.After(since) || graph.ByAddress(other, rival) < 0
			if !at.IsZero() && !at.Before(since) && isLatest && related(other) {
				rival, since = other, at
			}
		}
	}
	// What a host resource needs, or is needed by, is another path or service.
	linked := func(*node) bool { return !rows.IsOnHost(&n.row) }
	for _, h := range n.Hubs(graph.Reader) {
		consider(h.At(graph.Member), linked)
	}
	for _, h := range n.Hubs(graph.Member) {
		consider(h.At(graph.Reader), linked)
	}
	consider(&s.repaired, func(other *node) bool {
		return other.row.Type == n.row.Type && rows.SameObject(own.State, other.row.Current.State)
	})
	return rival
}
