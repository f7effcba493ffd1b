package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/exchange"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// deliverEvents counts the real changes since the last step as events at their subscribers.
func (s *Scheduler) deliverEvents() {
	seen := map[model.Address]bool{}
	for _, address := range s.changed {
		var cause model.Provenance
		if changed := s.nodes[address]; changed != nil {
			cause = changed.provenance
		}
		for _, name := range address.Names() {
			h := s.graph.Hub(graph.Key{Address: name})
			if h == nil || seen[name] {
				continue
			}
			seen[name] = true
			for n := range h.At(graph.Reader).All() {
				if s.listensTo(n, name, address) {
					s.edit(n).Events++
					s.noteAsker(n)
					n.provenance = exchange.Longer(n.provenance, cause)
				}
			}
			// While a subscriber's block is not expanded, its stored edges speak for it.
			for n := range h.At(graph.User).All() {
				if current := n.row.Current; n.want == nil && current != nil {
					if i, ok := rows.FindDependency(current.Dependencies, name); ok && current.Dependencies[i].Subscribe {
						s.edit(n).Events++
						s.noteAsker(n)
					}
				}
			}
		}
	}
	s.changed = nil
}

// listensTo reports whether the change of a resource, which a node needs under the given name, is an event for it.
func (s *Scheduler) listensTo(n *node, name, changed model.Address) bool {
	w := n.want
	switch {
	case w == nil || !slices.Contains(w.Subscribes, name):
		return false
	case rows.IsEmpty(&n.row):
		// Its create is still to come. But a host's may adopt a service which is running already.
		return w.Provider.Source == model.HostProvider
	case w.Data:
		renewsCredentials := changed.IsData() && slices.Contains(s.providers[w.Provider.Name].Needs, name)
		return !renewsCredentials && !s.keepsPin(n, changed)
	}
	return true
}
