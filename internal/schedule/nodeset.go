package schedule

import (
	"iter"
	"slices"
)

// nodeSet is small in the common case of one node, and quick in the rare case of
// very many. Its order means nothing.
type nodeSet struct {
	one  *node
	more map[*node]struct{}
}

func (set *nodeSet) has(n *node) bool {
	_, ok := set.more[n]
	return ok || set.one == n
}

func (set *nodeSet) add(n *node) {
	if set.has(n) {
		return
	}
	if set.one == nil {
		set.one = n
		return
	}
	if set.more == nil {
		set.more = map[*node]struct{}{}
	}
	set.more[n] = struct{}{}
}

func (set *nodeSet) remove(n *node) {
	if set.one == n {
		set.one = nil
	}
	delete(set.more, n)
}

// put adds a node or removes it.
func (set *nodeSet) put(n *node, member bool) {
	if member {
		set.add(n)
	} else {
		set.remove(n)
	}
}

func (set nodeSet) len() int {
	if set.one != nil {
		return len(set.more) + 1
	}
	return len(set.more)
}

func (set *nodeSet) all() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if set.one != nil && !yield(set.one) {
			return
		}
		for n := range set.more {
			if !yield(n) {
				return
			}
		}
	}
}

// sorted returns the nodes by address, for whatever would otherwise depend on chance.
func (set *nodeSet) sorted() []*node {
	nodes := slices.AppendSeq(make([]*node, 0, set.len()), set.all())
	slices.SortFunc(nodes, byAddress)
	return nodes
}

func byAddress(a, b *node) int { return a.row.Address.Compare(b.row.Address) }
