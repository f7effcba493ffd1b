package memo

// Clone returns a graph with the same values, whose cells are computed by another function from now on. The
// two share nothing but what copyValue leaves shared. In the clone no cell is watched, so each is reported
// again once it is, and is forgotten at the end of the first Changes if nothing needs it.
func (g *Graph[K, V]) Clone(compute func(K) V, copyValue func(V) V) *Graph[K, V] {
	clone := &Graph[K, V]{compute: compute, equal: g.equal, cells: make(map[K]*cell[K, V], len(g.cells))}
	cells := make([]cell[K, V], 0, len(g.cells))
	linkCount := 0
	for _, c := range g.cells {
		c.number = int32(len(cells))
		cells = append(cells, *c)
		linkCount += len(c.sources) + len(c.readers)
	}
	links := make([]link[K, V], 0, linkCount)
	relink := func(from []link[K, V]) []link[K, V] {
		start := len(links)
		for _, l := range from {
			links = append(links, link[K, V]{&cells[l.cell.number], l.twin})
		}
		return links[start:len(links):len(links)]
	}
	for i := range cells {
		c := &cells[i]
		c.value, c.sources, c.readers = copyValue(c.value), relink(c.sources), relink(c.readers)
		c.watched, c.reported = false, false
		clone.cells[c.key] = c
		if c.held {
			clone.held = append(clone.held, c)
		} else if len(c.readers) == 0 {
			clone.unread = append(clone.unread, c)
		}
	}
	return clone
}

// InvalidateWhere is Invalidate for each cell whose key matches.
func (g *Graph[K, V]) InvalidateWhere(matches func(K) bool) {
	for key, c := range g.cells {
		if matches(key) {
			g.markDirty(c, stale)
		}
	}
}
