package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/schedule/exchange"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// reconcile evaluates what has changed, and brings the nodes in line with it: their
// declarations, the addresses of their objects, and their links. It starts no action.
func (s *Scheduler) reconcile() {
	// Each part may make nodes dirty again, and a later part runs only once the earlier ones are done.
	for len(s.dirty) > 0 || s.mustEvaluate {
		for _, n := range s.evaluate() {
			s.followMove(n)
			s.noteGoal(n)
			s.noteContext(n)
			s.saveSettings(n)
			s.relink(n)
		}
		for len(s.dirty) == 0 && s.claimants.Len() > 0 {
			claimants := s.claimants.Sorted()
			s.claimants = nodeSet{}
			for _, n := range claimants {
				s.takeOverThing(n)
			}
		}
		if len(s.dirty) == 0 {
			s.breakCycles()
		}
	}
	s.exchange.Cause = nil
}

// evaluate gives the dirty nodes' values to the evaluator until nothing more changes, and
// returns every node that was or became dirty. It takes rounds because a planned value is
// visible only while its resource's inputs are the ones that were planned.
func (s *Scheduler) evaluate() []*node {
	evaluated := make([]*node, 0, len(s.dirty)) // in an order that is mostly sorted already
	add := func(n *node) {
		if !n.evaluated {
			n.evaluated, evaluated = true, append(evaluated, n)
		}
	}
	instancesChanged := s.mustEvaluate
	for len(s.dirty) > 0 || s.mustEvaluate {
		for _, n := range s.dirty {
			n.dirty = false
			if !n.deleted {
				add(n)
				s.updateValue(n)
			}
		}
		s.dirty, s.mustEvaluate = nil, false
		if s.hasRelease {
			changes := s.evaluator.Changes()
			s.takeChanges(changes)
			instancesChanged = instancesChanged || changes.Expanded
		}
	}
	if instancesChanged {
		clear(s.chains)
		for n := range s.undeclared.All() {
			n.absence = new(s.evaluator.Absent(n.row.Address))
			add(n)
		}
	}
	for _, n := range evaluated {
		n.evaluated = false
	}
	slices.SortFunc(evaluated, graph.ByAddress)
	return evaluated
}

// updateValue works out what references to a node see, and tells the evaluator if that is new.
func (s *Scheduler) updateValue(n *node) {
	now := visibleValue{revision: n.row.Revision}
	current := n.row.Current
	switch planned := n.plannedValue(); {
	case planned != nil && planned.Changes:
		now = visibleValue{value: &planned.Planned, revision: now.revision + 1}
	case planned != nil:
		now.value = &planned.Planned
	case current == nil && n.want != nil && n.want.Purges && !n.want.Config.IsZero():
		// Paths within a directory are often made from its own, and must be known before it purges.
		now.value = new(codec.WithUnknownResults(n.want.Config))
	case s.dryRun != nil && s.dryRun.showsArguments(n):
		now.value = new(codec.PlainArguments(n.want.Config))
	case current == nil || s.dryRun != nil && s.dryRun.hides(n):
	default:
		now.value, now.imported = &current.State.Value, current.State.Raw != nil || current.State.Origin != nil
	}
	if now.revision != n.value.revision || now.imported != n.value.imported || !now.known().Value.Equal(n.value.known().Value) {
		s.evaluator.Touch(n.row.Address)
		s.outputs.Stale, s.exchange.Cause = true, exchange.Longer(s.exchange.Cause, n.provenance)
	}
	n.value = now
}

// takeChanges hands what the evaluator has worked out to the nodes, the exchange and the providers.
func (s *Scheduler) takeChanges(changes eval.Changes) {
	for _, address := range changes.Removed {
		if n := s.nodes[address]; n != nil {
			n.want = nil
			s.undeclared.Add(n)
			s.markDirty(n)
		}
	}
	for _, instance := range changes.Instances {
		n := s.nodes[instance.Address]
		if n == nil {
			n = s.addNode(model.Resource{ID: model.ResourceID(s.newResourceID()), Address: instance.Address, Type: instance.Type})
		}
		n.want, n.absence = instance, &noAbsence
		s.undeclared.Remove(n)
		s.markDirty(n)
	}
	for topic, publication := range changes.Publications {
		s.exchange.Want(topic, publication)
	}
	for _, next := range changes.Providers {
		s.setProvider(next)
	}
}

// noteGoal records the cause if something new is asked of a node.
func (s *Scheduler) noteGoal(n *node) {
	if now := n.currentGoal(); now != n.goal && s.hasRelease {
		n.goal, n.provenance = now, exchange.Longer(n.provenance, s.exchange.Cause)
		s.noteAsker(n)
	}
}

// noteContext makes a node due if its provider's build or configuration has changed, or a file
// that the provider may read. A row that has no context yet just takes today's. So does one whose
// context a data source changed: that is most often a credential, and if not, a check will tell.
func (s *Scheduler) noteContext(n *node) {
	row := &n.row
	if n.want == nil || n.want.Context == "" || n.want.Context == row.Context {
		return
	}
	makesDue := row.Context != "" && s.asker.Kind != model.ByData
	row.Context = n.want.Context
	s.markUnsaved(n)
	if makesDue {
		s.noteAsker(n)
		s.outdate(n)
	}
}

// outdated takes the place of the inputs of an action that was started in another context.
const outdated model.Digest = "outdated"

// outdate makes a node due whatever was applied, planned or started for it.
func (s *Scheduler) outdate(n *node) {
	row := s.edit(n)
	row.PlannedValue = nil
	if row.Current != nil {
		rows.EditCurrent(row).Inputs = ""
	}
	if row.Running != nil {
		row.Running = new(*row.Running)
		row.Running.Inputs = outdated
	}
}
