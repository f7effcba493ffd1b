package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// followMove carries out a moved block for a node that it leads away from, if the way is free.
func (s *Scheduler) followMove(n *node) {
	if n.want != nil || n.absence.MovedTo == "" || rows.IsEmpty(&n.row) {
		return
	}
	to := s.nodeAt(n.absence.MovedTo, n.absence.MovedTo.Type())
	movedByHand := s.isDormant(n) && s.isDormant(to)
	if rows.IsEmpty(&to.row) && !movedByHand {
		s.moveRow(n, to)
	}
}

// moveByHand carries out an operator's move. The current release knows nothing of it, and would destroy the
// object at its new address and make another at the old. So both are dormant until the next release.
func (s *Scheduler) moveByHand(request model.Request) {
	var moving []*node
	for address, n := range s.nodes {
		if request.Address.Contains(address) && !rows.IsEmpty(&n.row) && n.row.Running == nil {
			moving = append(moving, n)
		}
	}
	slices.SortFunc(moving, graph.ByAddress)
	for _, from := range moving {
		to := s.nodeAt(request.Destination(from.row.Address), from.row.Type)
		if !rows.IsEmpty(&to.row) {
			continue
		}
		s.moveRow(from, to)
		to.row.WakesAt = s.release.Number + 1
		if from.want != nil {
			from.row.WakesAt = s.release.Number + 1
		}
	}
	s.settle()
}

// moveRow gives a node's row, and so its id and objects, to an empty node. The two swap rows.
func (s *Scheduler) moveRow(from, to *node) {
	s.redirectUsers(from, to)
	a, b := s.edit(from), s.edit(to)
	*a, *b = *b, *a
	a.Address, b.Address = b.Address, a.Address
	a.Type, b.Type = b.Type, a.Type
	if a.Type != b.Type {
		rows.Retype(b, a.Address)
	}
	// A move alone asks nothing new of the row.
	from.goal, to.goal = goal{a.Wanted, a.Declared}, goal{b.Wanted, b.Declared}
	from.checked, to.checked = to.checked, from.checked
	if s.checked.Has(from) {
		s.checked.Add(to)
	}
	s.indexRuns(from)
	s.indexRuns(to)
	s.edgesChanged.Add(to)
}

// redirectUsers makes the objects that were deployed needing one node's names need another's.
func (s *Scheduler) redirectUsers(from, to *node) {
	newNames := to.row.Address.Names()
	for i, old := range from.Hubs(graph.Member) {
		if slices.Contains(newNames, old.Address) {
			continue
		}
		redirect := func(edges []model.Dependency) []model.Dependency {
			at, ok := rows.FindDependency(edges, old.Address)
			if !ok {
				return edges
			}
			edge := edges[at]
			edge.On = newNames[min(i, len(newNames)-1)]
			// The first name is the instance's own. The wider ones may still cover others.
			if i == 0 {
				edges = slices.Delete(edges, at, at+1)
			}
			return rows.WithDependencies(edges, edge)
		}
		for _, user := range old.At(graph.User).Sorted() {
			rows.EditDependencies(s.edit(user), redirect)
		}
	}
}

// takeOverThing gives a node the object that owns the thing it wants, wherever that object
// is, so that a file which only changed its resource's name is never deleted.
func (s *Scheduler) takeOverThing(n *node) {
	if n.deleted || n.dirty || len(n.Hubs(graph.Claimant)) == 0 || n.row.Running != nil || s.isDormant(n) {
		return
	}
	thing := n.Hubs(graph.Claimant)[0]
	owns := func(object model.Object) bool { return object.Agent == thing.Agent && object.Owns == thing.Name }
	if n.row.Current != nil && owns(*n.row.Current) {
		return
	}
	for _, from := range thing.At(graph.Owner).Sorted() {
		if from.row.Running != nil || from.row.Type != n.row.Type {
			continue
		}
		var object model.Object
		stillWantsIt := slices.Contains(from.Hubs(graph.Claimant), thing)
		switch i := slices.IndexFunc(from.row.Deposed, owns); {
		case i >= 0:
			object = from.row.Deposed[i]
			s.edit(from).Deposed = slices.Delete(slices.Clone(from.row.Deposed), i, i+1)
		case from.row.Current == nil || !owns(*from.row.Current) || stillWantsIt:
			continue
		case from.want == nil && rows.IsEmpty(&n.row):
			s.moveRow(from, n)
			return
		default:
			object = *from.row.Current
			s.edit(from).Current, from.row.PlannedValue = nil, nil
		}
		row := s.edit(n)
		if row.Current != nil {
			rows.Depose(row, model.ActionID(s.newID()))
			row.Deposed[len(row.Deposed)-1].Unasked = true
		}
		row.Current, row.PlannedValue = &model.Object{State: object.State, Placement: object.Placement}, nil
		row.Revision, row.WakesAt = row.Revision+1, from.row.WakesAt
		return
	}
}
