package config

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// Scope is the part of a configuration that a release works on. The zero Scope is all of it.
type Scope struct {
	partial bool
	named   []model.Address
	// matched holds the resource blocks of which something is named. Related holds the other blocks that come along.
	matched, related map[model.Address]bool
	excludes         bool // the scope is all but those
}

// Scope works out what a selection comes to. As in OpenTofu, whole blocks come along with what is named:
//
//	a target              with all that it depends on
//	a target to destroy   with all that depends on it
//	an exclude            with all that depends on it
//	an exclude to keep    with all that it depends on
func (c *Config) Scope(selection model.Selection) Scope {
	if !selection.IsPartial() {
		return Scope{}
	}
	scope := Scope{
		partial: true, named: slices.Concat(selection.Targets, selection.Excludes), excludes: len(selection.Excludes) > 0,
		matched: map[model.Address]bool{}, related: map[model.Address]bool{},
	}
	neighbours := c.neighbours(scope.excludes != selection.Destroy)
	var reached []vertex
	seen := map[vertex]bool{}
	c.eachResource(func(s *Symbol, block model.Address) {
		if slices.ContainsFunc(scope.named, func(name model.Address) bool { return name.Unkeyed().Contains(block) }) {
			scope.matched[block], seen[vertex{symbol: s}] = true, true
			reached = append(reached, vertex{symbol: s})
		}
	})
	for i := 0; i < len(reached); i++ { // the list grows meanwhile
		for _, v := range neighbours[reached[i]] {
			if seen[v] {
				continue
			}
			seen[v], reached = true, append(reached, v)
			if v.symbol.Kind == ResourceSymbol {
				scope.related[model.Address(v.symbol.ID())] = true
			}
		}
	}
	return scope
}

// neighbours returns what each vertex depends on, or else what depends on each.
func (c *Config) neighbours(dependents bool) map[vertex][]vertex {
	found := map[vertex][]vertex{}
	add := func(v vertex) {
		for _, e := range v.edges(nil) {
			if dependents {
				found[e.to] = append(found[e.to], v)
			} else {
				found[v] = append(found[v], e.to)
			}
		}
	}
	c.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			add(vertex{symbol: s})
			if s.Kind == CallSymbol {
				add(vertex{s, true})
			}
		}
	})
	return found
}

func (c *Config) eachResource(visit func(s *Symbol, block model.Address)) {
	c.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			if s.Kind == ResourceSymbol {
				visit(s, model.Address(s.ID()))
			}
		}
	})
}

// Declares reports whether there is a resource block at or below an address, whatever its keys.
func (c *Config) Declares(address model.Address) (found bool) {
	address = address.Unkeyed()
	c.eachResource(func(_ *Symbol, block model.Address) { found = found || address.Contains(block) })
	return found
}

// Covers reports whether a resource instance is in the scope.
func (s Scope) Covers(address model.Address) bool {
	if !s.partial {
		return true
	}
	selected := s.related[address.Unkeyed()] || slices.ContainsFunc(s.named, func(name model.Address) bool { return name.Contains(address) })
	return selected != s.excludes
}

// CoversPartOf reports whether some instance of a group may be in the scope.
func (s Scope) CoversPartOf(group model.Address) bool {
	block := group.Unkeyed()
	return s.Covers(block) || !s.excludes && s.matched[block]
}
