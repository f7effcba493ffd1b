package tfstate

import (
	"maps"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
)

// graph holds the dependencies between blocks, each named with no keys. A state file must list an object's
// indirect dependencies too: OpenTofu orders a destroy by the object's own list, and follows no edge
// through a data source or through a resource that the file lacks.
type graph struct {
	needs   map[string]map[string]bool
	omitted map[string]bool // the blocks that are left out of the file, and so out of every list
	// reached remembers answers by their direct edges, which most instances of a block share.
	reached map[string][]string
}

func newGraph(resources []model.Resource) *graph {
	g := &graph{needs: map[string]map[string]bool{}, omitted: map[string]bool{}, reached: map[string][]string{}}
	for _, resource := range resources {
		if resource.Current == nil {
			continue
		}
		name := unkeyed(resource.Address)
		if g.needs[name] == nil {
			g.needs[name] = map[string]bool{}
		}
		for _, dependency := range resource.Current.Dependencies {
			g.needs[name][unkeyed(dependency.On)] = true
		}
	}
	return g
}

// dependencies returns the blocks that an object at an address needs, in order.
func (g *graph) dependencies(address model.Address, direct []model.Dependency) []string {
	self := unkeyed(address)
	var queue []string
	for _, dependency := range direct {
		queue = append(queue, unkeyed(dependency.On))
	}
	queue = slices.Compact(queue)
	key := self + " " + strings.Join(queue, " ")
	if known, ok := g.reached[key]; ok {
		return known
	}
	seen := map[string]bool{self: true}
	var reached []string
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		if !g.omitted[name] && !isModule(model.Address(name)) {
			reached = append(reached, name)
		}
		queue = slices.AppendSeq(queue, maps.Keys(g.needs[name]))
	}
	slices.Sort(reached)
	g.reached[key] = reached
	return reached
}
