package graph

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/resourcedb"
)

// causes holds, for each status that a dependency can bring about, the statuses that do so.
var causes = map[model.Status][]model.Status{
	model.Skipped: {model.Failed, model.Unavailable},
	model.Blocked: {model.Uncertain, model.Held, model.Undefined, model.Failed},
	model.Pending: {
		model.Failed, model.Uncertain, model.Held, model.Unavailable, model.Undefined, model.Deploying,
		model.Pending, // for its agent, say
	},
}

// MayWait reports whether a dependency can be the cause of a status.
func MayWait(status model.Status) bool { return causes[status] != nil }

// Chain returns a shortest path from a resource to the root cause of its waiting, each
// needing the next. It passes through what is deployed too, since that holds up its
// dependents while its own dependencies are not. It is nil if no dependency is to blame.
func Chain(vertices []resourcedb.Vertex, address model.Address) []resourcedb.Summary {
	start := slices.IndexFunc(vertices, func(v resourcedb.Vertex) bool { return v.Address == address })
	if start < 0 || !MayWait(vertices[start].Status) || !vertices[start].Declared && vertices[start].Status == model.Pending {
		return nil
	}
	members := map[model.Address][]int{}
	unexpanded := map[model.Address]int{} // the blocks whose instances are not known
	for i, v := range vertices {
		if v.Address.IsGroup() {
			unexpanded[v.Address] = i
		}
		for _, name := range v.Address.Names() {
			members[name] = append(members[name], i)
		}
	}
	// Each group is entered once, so two large blocks cost their sum and not their product.
	reached, neededBy := []int{start}, map[int]int{start: -1}
	for i := 0; i < len(reached); i++ {
		reach := func(other int) {
			if _, seen := neededBy[other]; !seen {
				neededBy[other], reached = reached[i], append(reached, other)
			}
		}
		if v := vertices[reached[i]]; v.Status == model.Blocked && len(unexpanded) > 0 {
			for _, name := range v.Address.Names() {
				if block, ok := unexpanded[name]; ok {
					reach(block)
				}
			}
		}
		for _, need := range vertices[reached[i]].Needs {
			for _, member := range members[need] {
				reach(member)
			}
			delete(members, need)
		}
	}
	for _, status := range causes[vertices[start].Status] {
		candidates := slices.Clone(reached[1:])
		if status == model.Pending {
			slices.Reverse(candidates) // the nearer ones may only be waiting for it
		}
		if i := slices.IndexFunc(candidates, func(i int) bool { return vertices[i].Status == status }); i >= 0 {
			var chain []resourcedb.Summary
			for at := candidates[i]; at >= 0; at = neededBy[at] {
				chain = append(chain, vertices[at].Summary)
			}
			slices.Reverse(chain)
			return chain
		}
	}
	return nil
}
