package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model/limit"
)

// vertex is a symbol in the static graph of references, or all that a module call holds.
type vertex struct {
	symbol   *symbol
	contents bool
}

type edge struct {
	to vertex
	at hcl.Range
}

// edges appends all that a vertex can depend on. Evaluation reads no more than
// this, so a static graph without a cycle rules one out among cells and instances.
func (v vertex) edges(edges []edge) []edge {
	s := v.symbol
	if v.contents {
		for _, inner := range s.call.child.ordered {
			edges = append(edges, edge{vertex{inner, inner.kind == callSymbol}, inner.at})
		}
		return append(edges, edge{vertex{symbol: s}, s.at})
	}
	if s.module.call != nil {
		edges = append(edges, edge{vertex{symbol: s.module.call}, s.at})
	}
	if s.kind == resourceSymbol {
		edges = append(edges, edge{vertex{symbol: s.resource.provider}, s.at})
		for _, block := range s.resource.imports {
			edges = append(edges, edge{vertex{symbol: block}, block.at})
		}
	}
	s.eachReading(func(r *reads, where site) {
		for _, ref := range r.references {
			target := where.module.symbols[ref.name]
			if isContextual(ref.root) || target == s && s.kind == variableSymbol {
				continue // a validation reads its own variable
			} else if target == s && where.self && s.shape() == single {
				continue // another way to write self
			}
			to := vertex{target, target.kind == callSymbol}
			if name, ok := ref.output(target); ok && !where.ordering {
				to = vertex{symbol: cmp.Or(target.call.child.symbols["output."+name], target)}
			}
			edges = append(edges, edge{to, ref.at})
		}
	})
	return edges
}

// order refuses cycles, and hands create_before_destroy on to all that a resource
// with it depends on: their old objects must outlast its own.
func (l *loader) order() {
	// chains holds the length of the longest chain of references from each vertex that was visited.
	// Evaluation calls itself for each link.
	const open = -1
	chains := make(map[vertex]int, len(l.config.root.ordered))
	var trail []vertex
	var edges []edge // of the trail's vertices
	var visit func(vertex) int
	visit = func(v vertex) (longest int) {
		chains[v] = open
		trail = append(trail, v)
		first := len(edges)
		edges = v.edges(edges)
		for _, e := range edges[first:] {
			chain, visited := chains[e.to]
			switch {
			case !visited && len(trail) <= limit.ReferenceDepth.Int():
				chain = visit(e.to)
			case chain == open:
				var names []string
				for _, member := range append(slices.Clone(trail[slices.Index(trail, e.to):]), e.to) {
					names = append(names, member.symbol.id())
				}
				l.problems.add(e.at, "Cycle", "Each of these needs the next: "+strings.Join(names, " -> ")+".")
			}
			if longest = max(longest, chain+1); chain == limit.ReferenceDepth.Int() {
				l.problems.refuse(e.at, limit.ReferenceDepth.Exceeded("too many values in a row each refer to the next"))
			}
		}
		trail, edges, chains[v] = trail[:len(trail)-1], edges[:first], longest
		return longest
	}

	forced := map[vertex]bool{}
	var force func(vertex)
	force = func(v vertex) {
		if forced[v] {
			return
		}
		forced[v] = true
		if s := v.symbol; s.kind == resourceSymbol && !s.resource.data {
			s.resource.createBeforeDestroy = true
			s.text = append(s.text, "create_before_destroy")
		}
		for _, e := range v.edges(nil) {
			force(e.to)
		}
	}

	l.config.root.walk(func(m *module) {
		for _, s := range m.ordered {
			v := vertex{symbol: s}
			if _, visited := chains[v]; !visited {
				visit(v)
			}
			if s.kind == resourceSymbol && s.resource.createBeforeDestroy && len(l.problems) == 0 {
				force(v)
			}
		}
	})
}
