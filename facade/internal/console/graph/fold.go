// Package graph prepares an environment's dependencies for drawing. It groups resources into boxes, lays
// those out, and traces a waiting resource to its root cause. It does no I/O.
package graph

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/resourcedb"
)

// Grain says what one box stands for.
type Grain string

// The grains, finest first.
const (
	ByBlock  Grain = "block"
	ByModule Grain = "module" // a block outside any module stays a block
	ByType   Grain = "type"
)

// Box is some resources, drawn as one.
type Box struct {
	Grain Grain
	// Name is the address of a block or a module without any keys, or else a type.
	Name string
	// Pattern selects a block's instances, as a filter of addresses does.
	Pattern string
	First   model.Address
	Counts  map[model.Status]int
	Total   int
	// Matches says that a search found one of its resources.
	Matches bool
	members []model.Address
}

// Worst returns the status in the box that most needs an operator.
func (b Box) Worst() model.Status {
	return slices.MinFunc(slices.Collect(maps.Keys(b.Counts)), byUrgency)
}

var urgency = model.Statuses()

func byUrgency(a, b model.Status) int { return slices.Index(urgency, a) - slices.Index(urgency, b) }

// Edge says that something in the box To needs something in the box From.
type Edge struct{ From, To int }

// Folded is a graph of boxes. Folding by module or type can leave cycles in it.
type Folded struct {
	Boxes []Box
	Edges []Edge
}

// Fold folds the resources inside a module, which is named without keys and is empty for all.
func Fold(vertices []resourcedb.Vertex, grain Grain, module string) Folded {
	var f Folded
	byName, byBlock := map[string]int{}, map[model.Address]int{}
	boxes := make([]int, len(vertices))
	for i, v := range vertices {
		block := v.Address.Unkeyed()
		box, known := byBlock[block]
		if !known {
			box = -1
			if model.Address(module).Contains(block) {
				fresh := boxFor(v, string(block), grain, module)
				box, known = byName[fresh.Name]
				if !known {
					box = len(f.Boxes)
					byName[fresh.Name], f.Boxes = box, append(f.Boxes, fresh)
				}
			}
			byBlock[block] = box
		}
		boxes[i] = box
		if box >= 0 {
			f.Boxes[box].Counts[v.Status]++
			f.Boxes[box].Total++
			f.Boxes[box].members = append(f.Boxes[box].members, v.Address)
		}
	}
	edges := map[Edge]bool{}
	for i, v := range vertices {
		for _, need := range v.Needs {
			if from, ok := byBlock[need.Unkeyed()]; ok && from >= 0 && boxes[i] >= 0 && from != boxes[i] {
				edges[Edge{from, boxes[i]}] = true
			}
		}
	}
	f.Edges = slices.SortedFunc(maps.Keys(edges), func(a, b Edge) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	return f
}

func boxFor(v resourcedb.Vertex, block string, grain Grain, module string) Box {
	box := Box{Grain: ByBlock, Name: block, First: v.Address, Counts: map[model.Status]int{}}
	steps, depth := v.Address.Steps(), len(model.Address(module).Steps())
	switch {
	case grain == ByType:
		box.Grain, box.Name = ByType, v.Type
	case grain == ByModule && len(steps) > depth+1:
		box.Grain, box.Name = ByModule, string(model.Address(module).Child(steps[depth].Name, model.NoKey))
	default:
		box.Pattern = Pattern(v.Address)
	}
	return box
}

// Pattern returns the filter of addresses that selects every instance of a resource's block.
func Pattern(address model.Address) string {
	steps := address.Steps()
	if len(steps) == 1 {
		return steps[0].Name
	}
	return anyInstance(steps)
}

// ModulePattern returns the filter of addresses that selects all in a module, given one of its resources.
func ModulePattern(inside model.Address, module string) string {
	return anyInstance(inside.Steps()[:len(model.Address(module).Steps())]) + ".*"
}

func anyInstance(steps []model.Step) string {
	var pattern model.Address
	for _, step := range steps {
		if step.Key != model.NoKey {
			step.Key = model.AnyKey
		}
		pattern = pattern.Child(step.Name, step.Key)
	}
	return string(pattern)
}

// Around keeps the boxes with a resource that matches, which it counts, and their direct neighbours.
func (f Folded) Around(matches func(model.Address) bool) (_ Folded, found int) {
	f.Boxes = slices.Clone(f.Boxes)
	kept := map[int]bool{}
	for i := range f.Boxes {
		if slices.ContainsFunc(f.Boxes[i].members, matches) {
			f.Boxes[i].Matches, kept[i] = true, true
		}
	}
	found = len(kept)
	for _, e := range f.Edges {
		if f.Boxes[e.From].Matches || f.Boxes[e.To].Matches {
			kept[e.From], kept[e.To] = true, true
		}
	}
	return f.only(slices.Collect(maps.Keys(kept))), found
}

// Limit keeps at most n boxes: those that a search found, and then those that most need an operator.
func (f Folded) Limit(n int) Folded {
	if len(f.Boxes) <= n {
		return f
	}
	order := make([]int, len(f.Boxes))
	for i := range order {
		order[i] = i
	}
	rank := func(i int) int {
		if f.Boxes[i].Matches {
			return slices.Index(urgency, f.Boxes[i].Worst()) - len(urgency)
		}
		return slices.Index(urgency, f.Boxes[i].Worst())
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank(a) - rank(b) })
	return f.only(order[:n])
}

// only keeps some boxes, in their order, and the edges between them.
func (f Folded) only(boxes []int) (kept Folded) {
	index := map[int]int{}
	for _, old := range slices.Sorted(slices.Values(boxes)) {
		index[old], kept.Boxes = len(kept.Boxes), append(kept.Boxes, f.Boxes[old])
	}
	for _, e := range f.Edges {
		from, hasFrom := index[e.From]
		if to, hasTo := index[e.To]; hasFrom && hasTo {
			kept.Edges = append(kept.Edges, Edge{from, to})
		}
	}
	return kept
}
