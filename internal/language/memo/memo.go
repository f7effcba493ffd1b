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

import (
	"hash/maphash"
	"slices"
)

// Graph is a set of cells. The cells must not read each other in a cycle.
// It is not safe for concurrent use.
type Graph[K comparable, V any] struct {
	// Forget, if set, is called with each value that is about to be computed again or dropped.
	Forget func(K, V)

	compute func(K) V
	equal   func(a, b V) bool
	// There may be millions of cells and links. They name each other by number, which takes
	// half the room of a pointer and gives the garbage collector nothing to follow.
	cells   []*cell[K, V] // by id; the first is nil
	freeIDs []id          // unused places in cells
	byHash  map[uint32]id // the first cell with each hash of a key
	seed    maphash.Seed

	reading  reading[K, V]
	computes uint64        // how many computations have begun
	last     *cell[K, V]   // the cell that was computed last
	suspects []*cell[K, V] // watched, and not known to be fresh
	changed  []*cell[K, V] // watched, and changed since the last Changes
	unread   []*cell[K, V] // may have lost their last reader
	held     []*cell[K, V] // see Hold
}

type id uint32

// reading is the computation of one cell, while it is under way. The cells that it reads become that
// cell's sources.
type reading[K comparable, V any] struct {
	cell   *cell[K, V]
	number uint64
	// read counts the sources that were read so far. The rest of the cell's list is from its last
	// computation. Most cells read the same sources again in the same order, and then keep their links.
	read int
	// like is the cell that was computed before this one. A new cell mostly reads the same sources as that
	// did, so looking there first saves hashing the key.
	like *cell[K, V]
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
	readBy    uint64 // the number of the last reading that read it, to avoid a second link
	id, next  id     // next is the next cell whose key has the same hash
	freshness freshness
	computed  bool
	watched   bool
	held      bool
	swept     bool
	reported  bool // it is in Graph.changed
	// Each link holds its twin's index in the other cell's list, so that a cell
	// with many readers loses one in constant time.
	sources, readers []link
}

type link struct {
	cell id
	twin uint32
}

// usualSources is the capacity that a cell's list of sources starts with.
const usualSources = 8

// New returns a graph whose cells are made on demand by compute, which reads
// other cells with Get. If it reads anything else, Invalidate must be told.
func New[K comparable, V any](compute func(K) V, equal func(a, b V) bool) *Graph[K, V] {
	return &Graph[K, V]{compute: compute, equal: equal, cells: []*cell[K, V]{nil}, byHash: map[uint32]id{}, seed: maphash.MakeSeed()}
}

// Get returns a cell's current value.
func (g *Graph[K, V]) Get(key K) V {
	r := g.reading.cell
	if r == nil {
		c := g.cell(key)
		g.refresh(c)
		return c.value
	}
	c := g.source(r, key)
	linked := c != nil
	if !linked {
		c = g.source(g.reading.like, key)
		if c == nil {
			c = g.cell(key)
		}
	}
	g.refresh(c)
	if !linked {
		if c.readBy == g.reading.number {
			return c.value
		}
		g.dropSources(r, g.reading.read)
		if r.sources == nil {
			r.sources = make([]link, 0, usualSources)
		}
		r.sources = append(r.sources, link{c.id, uint32(len(c.readers))})
		c.readers = append(c.readers, link{r.id, uint32(g.reading.read)})
	}
	c.readBy = g.reading.number
	g.reading.read++
	return c.value
}

// source is a shortcut to the cell with a key. It returns the source that reader has at the position which
// the current reading has reached, if that has the key, and otherwise nil.
func (g *Graph[K, V]) source(reader *cell[K, V], key K) *cell[K, V] {
	if at := g.reading.read; reader != nil && at < len(reader.sources) {
		if c := g.cells[reader.sources[at].cell]; c.key == key {
			return c
		}
	}
	return nil
}

// Invalidate says that a cell's value may have changed for a reason outside the graph.
func (g *Graph[K, V]) Invalidate(key K) {
	if c, _ := g.find(key); c != nil {
		g.markDirty(c, stale)
	}
}

// RenewReaders computes, right now, each cell that reads the given one. Unlike Invalidate, it does not
// visit the dependents of those that stay the same.
func (g *Graph[K, V]) RenewReaders(key K) {
	if c, _ := g.find(key); c != nil {
		for _, reader := range slices.Clone(c.readers) {
			g.recompute(g.cells[reader.cell])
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
	if c, _ := g.find(key); c != nil {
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

func (g *Graph[K, V]) hash(key K) uint32 { return uint32(maphash.Comparable(g.seed, key)) }

func (g *Graph[K, V]) find(key K) (c *cell[K, V], hash uint32) {
	hash = g.hash(key)
	for c = g.cells[g.byHash[hash]]; c != nil && c.key != key; {
		c = g.cells[c.next]
	}
	return c, hash
}

func (g *Graph[K, V]) remove(c *cell[K, V]) {
	hash := g.hash(c.key)
	first := g.byHash[hash]
	at := &first
	for *at != c.id {
		at = &g.cells[*at].next
	}
	*at, c.swept = c.next, true
	if first == 0 {
		delete(g.byHash, hash)
	} else {
		g.byHash[hash] = first
	}
	g.cells[c.id], g.freeIDs = nil, append(g.freeIDs, c.id)
}

func (g *Graph[K, V]) cell(key K) *cell[K, V] {
	c, hash := g.find(key)
	if c != nil {
		return c
	}
	c = &cell[K, V]{key: key, id: id(len(g.cells)), next: g.byHash[hash], freshness: stale}
	if last := len(g.freeIDs) - 1; last >= 0 {
		c.id, g.freeIDs = g.freeIDs[last], g.freeIDs[:last]
		g.cells[c.id] = c
	} else {
		g.cells = append(g.cells, c)
	}
	g.byHash[hash] = c.id
	if g.reading.cell == nil {
		g.unread = append(g.unread, c)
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
		g.markDirty(g.cells[reader.cell], suspect)
	}
}

func (g *Graph[K, V]) refresh(c *cell[K, V]) {
	// Sources are looked at in the order in which they were read, and only up to the
	// first that changed: the later ones may no longer make sense.
	for i := 0; c.freshness == suspect && i < len(c.sources); i++ {
		g.refresh(g.cells[c.sources[i].cell])
	}
	if c.freshness == stale {
		g.recompute(c)
	}
	c.freshness = fresh
}

func (g *Graph[K, V]) recompute(c *cell[K, V]) {
	g.forget(c)
	g.computes++
	// It stays stale meanwhile, so that the sources which it still has do not mark it again.
	outer := g.reading
	g.reading, c.freshness = reading[K, V]{cell: c, number: g.computes, like: g.last}, stale
	value := g.compute(c.key)
	g.dropSources(c, g.reading.read)
	g.reading, g.last, c.freshness = outer, c, fresh

	same := c.computed && g.equal(c.value, value)
	c.value, c.computed = value, true
	if same {
		return
	}
	for _, reader := range c.readers {
		g.markDirty(g.cells[reader.cell], stale)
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

// dropSources unlinks a cell from all but its first keep sources.
func (g *Graph[K, V]) dropSources(c *cell[K, V], keep int) {
	for i := keep; i < len(c.sources); i++ {
		source, at := g.cells[c.sources[i].cell], c.sources[i].twin
		last := len(source.readers) - 1
		moved := source.readers[last]
		source.readers[at] = moved
		g.cells[moved.cell].sources[moved.twin].twin = at
		source.readers = source.readers[:last]
		if last == 0 {
			g.unread = append(g.unread, source)
		}
	}
	c.sources = c.sources[:keep]
}

// sweep forgets the cells that nothing watches, holds or reads.
func (g *Graph[K, V]) sweep() {
	for len(g.unread) > 0 {
		c := g.unread[len(g.unread)-1]
		g.unread = g.unread[:len(g.unread)-1]
		if !c.watched && !c.held && len(c.readers) == 0 && !c.swept {
			g.dropSources(c, 0)
			g.remove(c)
			g.forget(c)
		}
	}
	g.unread, g.last = nil, nil
}
