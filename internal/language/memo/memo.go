// Package memo keeps the results of a pure computation that is spread over named
// cells, and after a change recomputes only the cells that read what changed.
//
// A cell's dependencies are whatever it read the last time that it was computed.
// If a recomputed cell has the same value as before, its readers are not computed again.
//
// Invalidate only marks cells: the given one as stale, and all that read it, at any depth, as
// suspect. When a suspect cell is read, its sources are brought up to date first, and it is
// computed again only if one of them has changed. A cell that nothing watches, holds or reads
// is forgotten at the end of Changes.
package memo

import "slices"

// Graph is a set of cells. The cells must not read each other in a cycle.
// It is not safe for concurrent use.
type Graph[K comparable, V any] struct {
	// Forget, if set, is called with each value that is about to be computed again or dropped.
	Forget func(K, V)

	compute func(K) V
	equal   func(a, b V) bool
	cells   map[K]*cell[K, V]

	reader   *cell[K, V]   // the cell that is being computed, if any
	suspects []*cell[K, V] // watched, and not known to be fresh
	changed  []*cell[K, V] // watched, and changed since the last Changes
	unread   []*cell[K, V] // may have lost their last reader
	held     []*cell[K, V] // see Hold
}

type freshness uint8

const (
	fresh   freshness = iota
	suspect           // something that it depends on, at some depth, was invalidated
	stale             // a source changed, so it must be computed again
)

type cell[K comparable, V any] struct {
	key       K
	value     V
	freshness freshness
	computed  bool
	watched   bool
	held      bool
	reported  bool  // it is in Graph.changed
	number    int32 // only for Clone
	// Each link holds its twin's index in the other cell's list, so that a cell
	// with many readers loses one in constant time.
	sources, readers []link[K, V]
}

type link[K comparable, V any] struct {
	cell *cell[K, V]
	twin int
}

// New returns a graph whose cells are made on demand by compute, which reads
// other cells with Get. If it reads anything else, Invalidate must be told.
func New[K comparable, V any](compute func(K) V, equal func(a, b V) bool) *Graph[K, V] {
	return &Graph[K, V]{compute: compute, equal: equal, cells: map[K]*cell[K, V]{}}
}

// Get returns a cell's current value. The cell becomes a source of the one that is being computed.
func (g *Graph[K, V]) Get(key K) V {
	c := g.cell(key)
	g.refresh(c)
	justRead := len(c.readers) > 0 && c.readers[len(c.readers)-1].cell == g.reader
	if r := g.reader; r != nil && !justRead {
		r.sources = append(r.sources, link[K, V]{c, len(c.readers)})
		c.readers = append(c.readers, link[K, V]{r, len(r.sources) - 1})
	}
	return c.value
}

// Has reports whether the graph has a cell, and does not make one.
func (g *Graph[K, V]) Has(key K) bool { return g.cells[key] != nil }

// Invalidate says that a cell's value may have changed for a reason outside the graph.
func (g *Graph[K, V]) Invalidate(key K) {
	if c := g.cells[key]; c != nil {
		g.markDirty(c, stale)
	}
}

// RenewReaders computes, right now, each cell that reads the given one. Unlike Invalidate, it does not
// visit the dependents of those that stay the same.
func (g *Graph[K, V]) RenewReaders(key K) {
	if c := g.cells[key]; c != nil {
		for _, reader := range slices.Clone(c.readers) {
			g.recompute(reader.cell)
		}
	}
}

// Watch keeps a cell, and has Changes report its first value and each later one.
func (g *Graph[K, V]) Watch(key K) {
	if c := g.cell(key); !c.watched {
		c.watched = true
		g.suspects = append(g.suspects, c)
		g.report(c)
	}
}

// Unwatch undoes Watch.
func (g *Graph[K, V]) Unwatch(key K) {
	if c := g.cells[key]; c != nil {
		c.watched = false
		g.unread = append(g.unread, c)
	}
}

// Hold keeps these cells, in place of those held before. Unlike watched ones, they
// are brought up to date only when they are read.
func (g *Graph[K, V]) Hold(keys []K) {
	for _, c := range g.held {
		c.held = false
	}
	g.unread, g.held = append(g.unread, g.held...), nil
	for _, key := range keys {
		c := g.cell(key)
		c.held = true
		g.held = append(g.held, c)
	}
}

// Changes brings the watched cells up to date, and calls visit for each that
// changed. Visit may watch and unwatch cells; Changes returns when nothing is left to do.
func (g *Graph[K, V]) Changes(visit func(K, V)) {
	for len(g.suspects) > 0 || len(g.changed) > 0 {
		suspects := g.suspects
		g.suspects = nil
		for _, c := range suspects {
			if c.watched {
				g.refresh(c)
			}
		}
		changed := g.changed
		g.changed = nil
		for _, c := range changed {
			if c.watched {
				g.refresh(c)
				visit(c.key, c.value)
			}
			c.reported = false
		}
	}
	g.sweep()
}

// cell returns the cell with a key, and makes it if there is none.
func (g *Graph[K, V]) cell(key K) *cell[K, V] {
	c := g.cells[key]
	if c == nil {
		c = &cell[K, V]{key: key, freshness: stale}
		g.cells[key] = c
		if g.reader == nil {
			g.unread = append(g.unread, c)
		}
	}
	return c
}

// markDirty marks a cell as stale or suspect, and all its dependents as suspect.
func (g *Graph[K, V]) markDirty(c *cell[K, V], to freshness) {
	was := c.freshness
	c.freshness = max(was, to)
	if was != fresh {
		return
	}
	if c.watched {
		g.suspects = append(g.suspects, c)
	}
	for _, reader := range c.readers {
		g.markDirty(reader.cell, suspect)
	}
}

func (g *Graph[K, V]) refresh(c *cell[K, V]) {
	// Sources are looked at in the order in which they were read, and only up to the
	// first that changed: the later ones may no longer make sense.
	for i := 0; c.freshness == suspect && i < len(c.sources); i++ {
		g.refresh(c.sources[i].cell)
	}
	if c.freshness == stale {
		g.recompute(c)
	}
	c.freshness = fresh
}

func (g *Graph[K, V]) recompute(c *cell[K, V]) {
	g.forget(c)
	g.dropSources(c)
	outer := g.reader
	g.reader = c
	value := g.compute(c.key)
	g.reader, c.freshness = outer, fresh

	same := c.computed && g.equal(c.value, value)
	c.value, c.computed = value, true
	if same {
		return
	}
	for _, reader := range c.readers {
		g.markDirty(reader.cell, stale)
	}
	if c.watched {
		g.report(c)
	}
}

func (g *Graph[K, V]) forget(c *cell[K, V]) {
	if c.computed && g.Forget != nil {
		g.Forget(c.key, c.value)
	}
}

func (g *Graph[K, V]) report(c *cell[K, V]) {
	if !c.reported {
		c.reported = true
		g.changed = append(g.changed, c)
	}
}

// dropSources unlinks a cell from all that it has read.
func (g *Graph[K, V]) dropSources(c *cell[K, V]) {
	for i := range c.sources {
		source, at := c.sources[i].cell, c.sources[i].twin
		last := len(source.readers) - 1
		moved := source.readers[last]
		source.readers[at] = moved
		moved.cell.sources[moved.twin].twin = at
		source.readers = slices.Delete(source.readers, last, last+1)
		if last == 0 {
			g.unread = append(g.unread, source)
		}
	}
	c.sources = slices.Delete(c.sources, 0, len(c.sources))
}

// sweep forgets the cells that nothing watches, holds or reads.
func (g *Graph[K, V]) sweep() {
	for len(g.unread) > 0 {
		c := g.unread[len(g.unread)-1]
		g.unread = g.unread[:len(g.unread)-1]
		if !c.watched && !c.held && len(c.readers) == 0 && g.cells[c.key] == c {
			g.dropSources(c)
			delete(g.cells, c.key)
			g.forget(c)
		}
	}
	g.unread = nil
}
