package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// deliverEvents counts the real changes since the last step at their subscribers.
// One that has no object yet needs no event, since its create is still to come,
// unless it is a host's: that may adopt a service which is running already.
func (s *Scheduler) deliverEvents() {
	seen := map[model.Address]bool{}
	for _, address := range s.changed {
		var cause model.Trail
		if changed := s.nodes[address]; changed != nil {
			cause = changed.trail
		}
		for _, name := range address.Names() {
			h := s.hubs[hubKey{address: name}]
			if h == nil || seen[name] {
				continue
			}
			seen[name] = true
			for n := range h.at(reader).all() {
				if n.want != nil && (!n.isEmpty() || n.want.Provider.Source == model.HostProvider) && slices.Contains(n.want.Subscribes, name) {
					s.edit(n).Events++
					n.trail = longer(n.trail, cause)
				}
			}
			// While a subscriber's block is not expanded, its stored edges speak for it.
			for n := range h.at(user).all() {
				if current := n.row.Current; n.want == nil && current != nil {
					if i, ok := findDependency(current.Dependencies, name); ok && current.Dependencies[i].Subscribe {
						s.edit(n).Events++
					}
				}
			}
		}
	}
	s.changed = nil
}
