package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
)

// A host resource may manage a part of a thing, such as a line of a file. See model.PartOf. Parts of one
// thing get along, but a part and the whole do not: whichever has its object first keeps the other out.

// linkWholes links a node to the wholes of those of its things that are parts.
func (s *Scheduler) linkWholes(n *node, things []graph.Key) {
	var wholes []graph.Key
	for _, thing := range things {
		if key := graph.ThingKey(thing.Agent, model.WholeOf(thing.Name)); key.Name != "" && !slices.Contains(wholes, key) {
			wholes = append(wholes, key)
		}
	}
	before := n.Hubs(graph.Sharer)
	s.graph.Link(&n.Links, graph.Sharer, wholes)
	for _, whole := range slices.Concat(before, n.Hubs(graph.Sharer)) {
		s.wakeAll(whole.At(graph.Claimant))
	}
}

// overlappingOwners returns, for a node that has yet to get the thing it wants, the nodes whose objects are
// the whole of that thing, or parts of it.
func (n *node) overlappingOwners() (owners []*node) {
	if n.ownsWhatItWants() {
		return nil
	}
	for _, thing := range n.Hubs(graph.Claimant) {
		for _, whole := range n.Hubs(graph.Sharer) {
			if isPart(thing, whole) {
				owners = append(owners, whole.At(graph.Owner).Sorted()...)
			}
		}
		for _, other := range thing.At(graph.Sharer).Sorted() {
			if slices.ContainsFunc(other.Hubs(graph.Owner), func(part *hub) bool { return isPart(part, thing) }) {
				owners = append(owners, other)
			}
		}
	}
	return owners
}

func isPart(part, whole *hub) bool {
	return part.Agent == whole.Agent && model.WholeOf(part.Name) == whole.Name
}

// ownsWhatItWants reports whether one of a node's objects is the thing that it is declared to manage.
func (n *node) ownsWhatItWants() bool {
	return slices.ContainsFunc(n.Hubs(graph.Claimant), func(thing *hub) bool { return slices.Contains(n.Hubs(graph.Owner), thing) })
}
