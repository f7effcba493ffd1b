// Package graph carries signals between the scheduler's nodes.
//
// Nodes are not joined to each other, but to hubs. There is a hub for each name that something
// goes by or depends on, so to depend on a block of 10,000 instances takes one link. A hub counts
// the signals that it is told. It wakes the nodes that listen only when a signal first appears or
// finally disappears, which keeps the work for an event in proportion to what really changes.
package graph

import (
	"math/bits"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// Graph holds the hubs that have a node.
type Graph[N Node] struct {
	hubs     map[Key]*Hub[N]
	wake     func(N)
	deployed func(model.Address)
}

// New returns an empty graph. It calls wake for a node when what that hears may have changed,
// and deployed for an address when the last of its members stops telling NotDeployed.
func New[N Node](wake func(N), deployed func(model.Address)) *Graph[N] {
	return &Graph[N]{hubs: map[Key]*Hub[N]{}, wake: wake, deployed: deployed}
}

// Len returns the number of hubs.
func (g *Graph[N]) Len() int { return len(g.hubs) }

// Hub returns a hub, or nil if no node is linked to it.
func (g *Graph[N]) Hub(key Key) *Hub[N] { return g.hubs[key] }

// Signals returns all that is told at the hubs of some addresses.
func (g *Graph[N]) Signals(addresses ...model.Address) (told signal.Set) {
	for _, address := range addresses {
		if h := g.hubs[Key{Address: address}]; h != nil {
			told |= h.Signals
		}
	}
	return told
}

// Hub is where the nodes that go by a name meet those that depend on it.
type Hub[N Node] struct {
	Key
	// Signals holds those that at least one node tells it.
	Signals signal.Set
	counts  *[signal.Count]int32 // nil while there is no signal, as at most hubs
	nodes   [3]Set[N]            // for each role of its kind
}

// At returns the nodes that have a role here.
func (h *Hub[N]) At(r Role) *Set[N] { return &h.nodes[r-h.first] }

// Links is one node's place in a graph. The node embeds it.
type Links[N Node] struct {
	node N
	told signal.Set
	// hubs is in the order of the roles, and starts says where each role's begin. Most roles have none.
	hubs   []*Hub[N]
	starts [roleCount + 1]int32
}

// NewLinks returns the links of a node that has none yet.
func NewLinks[N Node](n N) Links[N] { return Links[N]{node: n} }

// Told returns what the node tells its hubs.
func (l *Links[N]) Told() signal.Set { return l.told }

// Hubs returns the hubs at which the node has a role. A later Link does not change the slice.
func (l *Links[N]) Hubs(r Role) []*Hub[N] { return l.hubs[l.starts[r]:l.starts[r+1]:l.starts[r+1]] }

// resize returns a role's new hubs, to be filled in.
func (l *Links[N]) resize(r Role, n int) []*Hub[N] {
	growth := int32(n - len(l.Hubs(r)))
	hubs := make([]*Hub[N], len(l.hubs)+int(growth))
	copy(hubs, l.hubs[:l.starts[r]])
	copy(hubs[l.starts[r+1]+growth:], l.hubs[l.starts[r+1]:])
	for later := r + 1; later <= roleCount; later++ {
		l.starts[later] += growth
	}
	l.hubs = hubs
	return l.Hubs(r)
}

// Hear returns the signals that reach the node in one role.
func (l *Links[N]) Hear(r Role) signal.Set {
	var heard signal.Set
	for _, h := range l.Hubs(r) {
		heard |= h.Signals
	}
	if r == Reader {
		return heard & signal.ToReaders
	}
	return heard & roles[r].hears
}

// FirstNeed returns the first address that the node needs and hears one of the signals from. There must be one.
func (l *Links[N]) FirstNeed(anyOf signal.Set) model.Address {
	hubs := l.Hubs(Reader)
	return hubs[slices.IndexFunc(hubs, func(h *Hub[N]) bool { return h.Signals.Has(anyOf) })].Address
}

// Tell replaces what a node tells its hubs.
func (g *Graph[N]) Tell(l *Links[N], now signal.Set) {
	before := l.told
	l.told = now
	for r := range roleCount {
		if tells := roles[r].tells; (before ^ now).Has(tells) {
			for _, h := range l.Hubs(r) {
				g.count(h, before&tells, now&tells)
			}
		}
	}
}

// count replaces one node's share of a hub's signals, and wakes the nodes for which that is news.
func (g *Graph[N]) count(h *Hub[N], before, now signal.Set) {
	old := h.Signals
	if h.counts == nil && now != 0 {
		h.counts = new([signal.Count]int32)
	}
	for changed := before ^ now; changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(uint32(changed))
		if now.Has(1 << i) {
			h.counts[i]++
		} else {
			h.counts[i]--
		}
		h.Signals &^= 1 << i
		h.Signals.AddIf(1<<i, h.counts[i] > 0)
	}
	if h.Signals == 0 {
		h.counts = nil
	}
	if (old &^ h.Signals).Has(signal.NotDeployed) {
		g.deployed(h.Address)
	}
	for r := h.first; r < roleCount && roles[r].first == h.first; r++ {
		if (old ^ h.Signals).Has(roles[r].hears) {
			for n := range h.At(r).All() {
				g.wake(n)
			}
		}
	}
}

// Link makes the named hubs the ones at which a node has a role, and reports whether they
// are others than before.
func (g *Graph[N]) Link(l *Links[N], r Role, keys []Key) bool {
	before := l.Hubs(r)
	if slices.EqualFunc(before, keys, func(h *Hub[N], key Key) bool { return h.Key == key }) {
		return false
	}
	told := l.told & roles[r].tells
	for _, h := range before {
		h.At(r).Remove(l.node)
	}
	// The new hubs are counted first, so that a signal does not flicker at one that stays.
	hubs := l.resize(r, len(keys))
	for i, key := range keys {
		h := g.hubs[key]
		if h == nil {
			h = &Hub[N]{Key: key}
			g.hubs[key] = h
		}
		hubs[i] = h
		h.At(r).Add(l.node)
		g.count(h, 0, told)
	}
	for _, h := range before {
		g.count(h, told, 0)
		if !slices.ContainsFunc(h.nodes[:], func(set Set[N]) bool { return set.Len() > 0 }) {
			delete(g.hubs, h.Key)
		}
	}
	g.wake(l.node)
	return true
}

// Remove takes a node out of the graph.
func (g *Graph[N]) Remove(l *Links[N]) {
	g.Tell(l, 0)
	for r := range roleCount {
		g.Link(l, r, nil)
	}
}
