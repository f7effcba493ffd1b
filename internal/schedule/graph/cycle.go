package graph

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// StoredEdge is a dependency that one of a node's objects was deployed with.
type StoredEdge[N Node] struct {
	From N
	On   model.Address
}

// FindCycle returns a cycle of stored edges that can be reached from one of the given nodes, or nil.
func FindCycle[N Node](nodes []N, linksOf func(N) *Links[N]) []StoredEdge[N] {
	search := cycleSearch[N]{linksOf: linksOf, open: map[N]bool{}, clean: map[*Hub[N]]bool{}}
	for _, n := range nodes {
		hasUsers := slices.ContainsFunc(linksOf(n).Hubs(Member), func(h *Hub[N]) bool { return h.At(User).Len() > 0 })
		if !hasUsers {
			continue // it lies on no cycle
		}
		if cycle := search.from(n); cycle != nil {
			return cycle
		}
	}
	return nil
}

// cycleSearch is a depth-first search.
type cycleSearch[N Node] struct {
	linksOf func(N) *Links[N]
	path    []StoredEdge[N]
	open    map[N]bool       // the nodes on the path
	clean   map[*Hub[N]]bool // the hubs that lead to no cycle
}

func (c *cycleSearch[N]) from(n N) []StoredEdge[N] {
	if c.open[n] {
		return c.path[slices.IndexFunc(c.path, func(edge StoredEdge[N]) bool { return edge.From == n }):]
	}
	c.open[n] = true
	for _, h := range c.linksOf(n).Hubs(User) {
		if c.clean[h] {
			continue
		}
		c.path = append(c.path, StoredEdge[N]{n, h.Address})
		for _, next := range h.At(Member).Sorted() {
			if cycle := c.from(next); cycle != nil {
				return cycle
			}
		}
		c.path = c.path[:len(c.path)-1]
		c.clean[h] = true
	}
	delete(c.open, n)
	return nil
}
