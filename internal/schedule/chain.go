package schedule

import "github.com/reeve/reeve/internal/schedule/graph"

// chainAfter returns how many resources in a row wait for a node, at the most. A deploy cannot end before
// its longest chain has, so that starts first.
func (s *Scheduler) chainAfter(n *node) (longest int) {
	for _, h := range n.Hubs(graph.Member) {
		if h.At(graph.Reader).Len() == 0 {
			continue
		}
		length, known := s.chains[h]
		if !known {
			s.chains[h] = 0 // in case the search comes back here
			for reader := range h.At(graph.Reader).All() {
				length = max(length, 1+s.chainAfter(reader))
			}
			s.chains[h] = length
		}
		longest = max(longest, length)
	}
	return longest
}

// urgencyOf returns a node's rank among those that wait for the same kind of step.
func (s *Scheduler) urgencyOf(n *node) int {
	// A rollout under max_parallel goes in the order of its addresses, and destroys go the other way.
	if n.want == nil || len(n.want.Limits) > 0 || n.next.kind == destroyStep {
		return 0
	}
	return s.chainAfter(n)
}
