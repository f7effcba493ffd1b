package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// exchange gives a node's row, and so its id and objects, to an empty node.
func (s *Scheduler) exchange(from, to *node) {
	// What was deployed needing the old name needs the new one.
	names := to.row.Address.Names()
	for i, h := range from.hubs.of(member) {
		if slices.Contains(names, h.key.address) {
			continue
		}
		name := names[min(i, len(names)-1)]
		for _, dependent := range h.at(user).sorted() {
			s.edit(dependent)
			dependent.editDependencies(func(edges []model.Dependency) []model.Dependency {
				at, ok := findDependency(edges, h.key.address)
				if !ok {
					return edges
				}
				edge := edges[at]
				if edge.On = name; i == 0 {
					edges = slices.Delete(edges, at, at+1)
				}
				return withDependencies(edges, edge)
			})
		}
	}
	a, b := s.edit(from), s.edit(to)
	*a, *b = *b, *a
	a.Address, b.Address = b.Address, a.Address
	// A move alone asks nothing new of the row.
	from.wish, to.wish = wish{a.Wanted, a.Declared}, wish{b.Wanted, b.Declared}
	if from.checked, to.checked = to.checked, from.checked; s.checked.has(from) {
		s.checked.add(to)
	}
	if a.Type, b.Type = b.Type, a.Type; a.Type != b.Type {
		retype(b, a.Address)
	}
	s.indexRuns(from)
	s.indexRuns(to)
	s.retied.add(to)
}

// retype marks the objects of a row that has come from an address of another type.
// Each keeps its provider, the only one known to understand it, until it is converted.
func retype(row *model.Resource, from model.Address) {
	mark := func(object *model.Object) {
		object.State, object.Inputs = object.State.MovedTo(row.Type, model.Origin{Address: from, Source: object.Source}), ""
	}
	if row.Current != nil {
		current := *row.Current
		mark(&current)
		row.Current = &current
	}
	row.Deposed, row.PlannedValue = slices.Clone(row.Deposed), nil
	for i := range row.Deposed {
		mark(&row.Deposed[i])
	}
}

// stateLeft returns the state in a result as its row must hold it, since the row may
// have changed type while the action ran. old is the object that the action was given.
func stateLeft(row *model.Resource, run *model.Run, state model.State, old model.Object) model.State {
	switch {
	case run.Task.Kind == model.KindDestroy: // which converts nothing
		state.Origin = old.State.Origin
	case run.Task.Type != row.Type:
		state = state.MovedTo(row.Type, model.Origin{Address: run.Task.Address, Source: run.Source})
	}
	return state
}

// adopt gives a node the object that owns the thing it wants, wherever that object
// is, so that a file which only changed its resource's name is never deleted.
func (s *Scheduler) adopt(n *node) {
	if n.gone || n.stale || len(n.hubs.of(claimant)) == 0 || n.row.Running != nil {
		return
	}
	thing := n.hubs.of(claimant)[0]
	owns := func(object model.Object) bool {
		return object.Agent == thing.key.agent && object.Owns == thing.key.name
	}
	if n.row.Current != nil && owns(*n.row.Current) {
		return
	}
	for _, from := range thing.at(owner).sorted() {
		if from.row.Running != nil || from.row.Type != n.row.Type {
			continue
		}
		var object model.Object
		switch i := slices.IndexFunc(from.row.Deposed, owns); {
		case i >= 0:
			object = from.row.Deposed[i]
			s.edit(from).Deposed = slices.Delete(slices.Clone(from.row.Deposed), i, i+1)
		case from.row.Current == nil || !owns(*from.row.Current) || slices.Contains(from.hubs.of(claimant), thing):
			continue
		case from.want == nil && n.isEmpty():
			s.exchange(from, n)
			return
		default:
			object = *from.row.Current
			s.edit(from).Current, from.row.PlannedValue = nil, nil
		}
		row := s.edit(n)
		if row.Current != nil {
			depose(row, model.ActionID(s.newID()))
			row.Deposed[len(row.Deposed)-1].Unasked = true
		}
		row.Current, row.PlannedValue = &model.Object{State: object.State, Placement: object.Placement}, nil
		row.Revision, row.WakesAt = row.Revision+1, from.row.WakesAt
		return
	}
}

func depose(row *model.Resource, key model.ActionID) {
	old := *row.Current
	old.Key, old.Inputs = key, ""
	row.Deposed, row.Current = append(slices.Clip(row.Deposed), old), nil
}
