package schedule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
)

// tie is a stored dependency of a node.
type tie struct {
	from *node
	on   model.Address
}

// breakCycles keeps the stored dependencies free of cycles, which arise when one
// object is deployed with new edges while another still has its old ones.
func (s *Scheduler) breakCycles() {
	search := cycleSearch{open: map[*node]bool{}, clean: map[*hub]bool{}}
	for _, n := range s.retied.sorted() {
		if n.gone || !slices.ContainsFunc(n.hubs.of(member), func(h *hub) bool { return h.at(user).len() > 0 }) {
			continue
		}
		if cycle := search.from(n); cycle != nil {
			oldest := slices.MinFunc(cycle, compareTies)
			s.edit(oldest.from)
			oldest.from.editDependencies(func(edges []model.Dependency) []model.Dependency {
				return slices.DeleteFunc(edges, func(edge model.Dependency) bool { return edge.On == oldest.on })
			})
			return // the node is stale now, so there will be another round
		}
	}
	s.retied = nodeSet{}
}

// compareTies puts first the edge that matters least: one that today's release
// lacks, and the oldest of those.
func compareTies(a, b tie) int {
	rank := func(t tie) (today, since int) {
		if w := t.from.want; w != nil && slices.Contains(w.Needs, t.on) {
			today = 1
		}
		for _, p := range t.from.placements() {
			if i, ok := findDependency(p.Dependencies, t.on); ok {
				since = max(since, p.Dependencies[i].Since)
			}
		}
		return today, since
	}
	aToday, aSince := rank(a)
	bToday, bSince := rank(b)
	return cmp.Or(aToday-bToday, aSince-bSince, byAddress(a.from, b.from), strings.Compare(string(a.on), string(b.on)))
}

type cycleSearch struct {
	path  []tie
	open  map[*node]bool
	clean map[*hub]bool
}

func (c *cycleSearch) from(n *node) []tie {
	if c.open[n] {
		return c.path[slices.IndexFunc(c.path, func(t tie) bool { return t.from == n }):]
	}
	c.open[n] = true
	for _, h := range n.hubs.of(user) {
		if c.clean[h] {
			continue
		}
		c.path = append(c.path, tie{n, h.key.address})
		for _, next := range h.at(member).sorted() {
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
