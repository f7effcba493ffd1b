package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/reeve/reeve/internal/model/limit"
)

// vertex is a node in the graph of references. It is a symbol or, with contents, everything inside the
// module that the symbol calls.
type vertex struct {
	symbol   *Symbol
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
		for _, inner := range s.Call.Child.Ordered {
			edges = append(edges, edge{vertex{inner, inner.Kind == CallSymbol}, inner.At})
		}
		return append(edges, edge{vertex{symbol: s}, s.At})
	}
	if s.Module.Caller != nil {
		edges = append(edges, edge{vertex{symbol: s.Module.Caller}, s.At})
	}
	if s.Kind == ResourceSymbol {
		edges = append(edges, edge{vertex{symbol: s.Resource.Provider}, s.At})
		for _, block := range s.Resource.Imports {
			edges = append(edges, edge{vertex{symbol: block}, block.At})
		}
	}
	var leader leaderKey
	s.EachReads(func(r *Reads, where Site) {
		for _, ref := range r.References {
			target := where.Module.Symbols[ref.Name]
			switch {
			case IsContextual(ref.Root), target == s && s.Kind == VariableSymbol:
				continue // a validation reads its own variable
			case target == s && where.self && s.Shape() == Single:
				continue // another way to write self
			case target == s && where.provisions && leader.allows(ref):
				continue
			}
			to := vertex{target, target.Kind == CallSymbol}
			if name, ok := ref.output(target); ok && !where.Ordering {
				to = vertex{symbol: cmp.Or(target.Call.Child.Symbols["output."+name], target)}
			}
			edges = append(edges, edge{to, ref.at})
		}
	})
	return edges
}

// leaderKey is the key of the one instance of a block that the provisioners of its other instances name, as
// when the nodes of a cluster join the first. With two such, each would wait for the other.
type leaderKey struct {
	key   string
	found bool
}

// allows reports whether a provisioner's reference to its own block names its own instance or the leader.
func (l *leaderKey) allows(ref Reference) bool {
	if len(ref.Steps) == 0 {
		return false
	}
	step := ref.Steps[0]
	if step.Key != nil {
		_, isPlain := Unwrap(step.Key.Syntax).(*hclsyntax.ScopeTraversalExpr)
		return isPlain && slices.ContainsFunc(step.Key.References, func(own Reference) bool { return own.Name == "count.index" || own.Name == "each.key" })
	}
	if !l.found {
		l.key, l.found = step.Literal, true
	}
	return step.Literal == l.key
}

// checkCycles refuses cycles of references, and chains that are too long.
func (l *loader) checkCycles() {
	// chains holds, for each vertex that was visited, the length of the longest chain of references from
	// it, or open while it is on the stack. Evaluation recurses once for each link, so the length must be
	// bounded.
	const open = -1
	chains := make(map[vertex]int, len(l.config.Root.Ordered))
	var stack []vertex
	var edges []edge // of the vertices on the stack
	var visit func(vertex) int
	visit = func(v vertex) (longest int) {
		chains[v] = open
		stack = append(stack, v)
		first := len(edges)
		edges = v.edges(edges)
		for _, e := range edges[first:] {
			chain, visited := chains[e.to]
			switch {
			case !visited && len(stack) <= limit.ReferenceDepth.Int():
				chain = visit(e.to)
			case chain == open:
				var names []string
				for _, member := range append(slices.Clone(stack[slices.Index(stack, e.to):]), e.to) {
					names = append(names, member.symbol.ID())
				}
				l.problems.Add(e.at, "Cycle", "Each of these needs the next: "+strings.Join(names, " -> ")+".")
			}
			longest = max(longest, chain+1)
			if chain == limit.ReferenceDepth.Int() {
				l.problems.AddRefusal(e.at, limit.ReferenceDepth.Exceeded("too many values in a row each refer to the next"))
			}
		}
		stack, edges, chains[v] = stack[:len(stack)-1], edges[:first], longest
		return longest
	}

	l.config.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			if _, visited := chains[vertex{symbol: s}]; !visited {
				visit(vertex{symbol: s})
			}
		}
	})
}

// spreadCreateBeforeDestroy gives that setting to everything that a resource with it depends on, since
// their old objects must outlast its own.
func (l *loader) spreadCreateBeforeDestroy() {
	forced := map[vertex]bool{}
	var force func(vertex)
	force = func(v vertex) {
		if forced[v] {
			return
		}
		forced[v] = true
		if s := v.symbol; s.Kind == ResourceSymbol && !s.Resource.IsData && !s.Ephemeral {
			s.Resource.CreateBeforeDestroy = true
			s.Fingerprint = append(s.Fingerprint, "create_before_destroy")
		}
		for _, e := range v.edges(nil) {
			force(e.to)
		}
	}

	l.config.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			if s.Kind == ResourceSymbol && s.Resource.CreateBeforeDestroy {
				force(vertex{symbol: s})
			}
		}
	})
}
