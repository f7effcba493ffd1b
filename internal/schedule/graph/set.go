package graph

import (
	"iter"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// Node is a pointer to whatever the graph joins.
type Node interface {
	comparable
	Address() model.Address
}

// ByAddress orders nodes.
func ByAddress[N Node](a, b N) int { return a.Address().Compare(b.Address()) }

// Set is a set of nodes whose zero value is empty. Most sets hold one node, which takes no map.
type Set[N Node] struct {
	one  N
	more map[N]struct{}
}

func (set *Set[N]) hasOne() bool {
	var none N
	return set.one != none
}

// Has reports whether a node is in the set.
func (set *Set[N]) Has(n N) bool {
	_, ok := set.more[n]
	return ok || set.one == n
}

// Add puts a node into the set.
func (set *Set[N]) Add(n N) {
	switch {
	case set.Has(n):
	case !set.hasOne():
		set.one = n
	case set.more == nil:
		set.more = map[N]struct{}{n: {}}
	default:
		set.more[n] = struct{}{}
	}
}

// Remove takes a node out of the set.
func (set *Set[N]) Remove(n N) {
	if set.one == n {
		var none N
		set.one = none
	}
	delete(set.more, n)
}

// Put adds a node or removes it.
func (set *Set[N]) Put(n N, member bool) {
	if member {
		set.Add(n)
	} else {
		set.Remove(n)
	}
}

// Len returns the number of nodes.
func (set *Set[N]) Len() int {
	if set.hasOne() {
		return len(set.more) + 1
	}
	return len(set.more)
}

// All yields the nodes in no particular order.
func (set *Set[N]) All() iter.Seq[N] {
	return func(yield func(N) bool) {
		if set.hasOne() && !yield(set.one) {
			return
		}
		for n := range set.more {
			if !yield(n) {
				return
			}
		}
	}
}

// Sorted returns the nodes by address, for whatever would otherwise depend on chance.
func (set *Set[N]) Sorted() []N {
	nodes := slices.AppendSeq(make([]N, 0, set.Len()), set.All())
	slices.SortFunc(nodes, ByAddress)
	return nodes
}
