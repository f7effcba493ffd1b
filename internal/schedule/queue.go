package schedule

import (
	"cmp"
	"container/heap"
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// queueKey names the slots of an agent's provider configuration.
type queueKey struct {
	agent    string
	provider model.ProviderName
	lane     model.ProviderName // see model.Lane
}

// queue is a number of slots, which the setting parallelism gives, and a heap of the nodes that wait for one.
type queue struct {
	key     queueKey
	taken   int
	waiting []*node
	pace
}

var causeRank = map[model.Cause]int{
	model.CauseOperator: 1, model.CauseRelease: 2, model.CauseRelation: 3, model.CauseAgents: 3, model.CauseData: 4,
	model.CauseEvent: 5, model.CauseRetry: 6, model.CauseDrift: 7,
}

func (q *queue) Len() int { return len(q.waiting) }

func (q *queue) Less(i, j int) bool {
	a, b := q.waiting[i], q.waiting[j]
	if a.next.cause != b.next.cause {
		return causeRank[a.next.cause] < causeRank[b.next.cause]
	}
	if a.next.kind != b.next.kind {
		return a.next.kind < b.next.kind
	}
	if a.urgency != b.urgency {
		return a.urgency > b.urgency
	}
	return graph.ByAddress(a, b) < 0
}

func (q *queue) Swap(i, j int) {
	q.waiting[i], q.waiting[j] = q.waiting[j], q.waiting[i]
	q.waiting[i].position, q.waiting[j].position = i, j
}

func (q *queue) Push(x any) {
	n := x.(*node)
	n.position = len(q.waiting)
	q.waiting = append(q.waiting, n)
}

func (q *queue) Pop() any {
	last := len(q.waiting) - 1
	n := q.waiting[last]
	q.waiting[last] = nil
	q.waiting = q.waiting[:last]
	return n
}

func (s *Scheduler) queue(key queueKey) *queue {
	q := s.queues[key]
	if q == nil {
		q = &queue{key: key}
		s.queues[key] = q
	}
	return q
}

// slotsAt names the slots that a node's running or next action takes, given where it runs.
func (n *node) slotsAt(agent string, provider model.ProviderName) queueKey {
	provisions := n.next.kind == provisionStep || n.row.Running != nil && n.row.Running.Task.Kind == model.KindProvision
	return queueKey{agent, provider, model.Lane(provider, n.row.Type, provisions)}
}

// nextQueueKey names the slots that a node's next step takes.
func (n *node) nextQueueKey() queueKey {
	switch {
	case n.next.kind == forgetStep || n.next.kind == deferStep || n.next.kind == pinStep:
		return queueKey{} // these need no agent
	case n.next.kind == destroyStep:
		return n.slotsAt(n.next.agent, n.objectToDestroy().Provider)
	case n.want == nil && n.next.kind == refreshStep:
		return n.slotsAt(n.next.agent, n.row.Current.Provider)
	case n.want == nil:
		return n.slotsAt(n.next.agent, n.row.UnknownCreate.Provider)
	}
	return n.slotsAt(n.next.agent, n.want.Provider.Name)
}

// objectToDestroy returns the object that a node's next step destroys.
func (n *node) objectToDestroy() model.Object {
	if n.next.deposed != "" {
		return rows.NextDeposed(&n.row)
	}
	return *n.row.Current
}

// place puts a node in the queue, and the slots, that its verdict calls for.
func (s *Scheduler) place(n *node) {
	s.reweigh(n)
	var slot, wait *queue
	if run := n.row.Running; run != nil {
		slot = s.queue(n.slotsAt(run.Agent, run.Provider))
	}
	s.takeSlot(n, slot, s.isSlowCreate(n))
	if n.holdsSlot {
		s.holdSlots(n, n.want.Limits)
	} else {
		s.holdSlots(n, nil)
	}
	if n.next.kind != noStep {
		wait = s.queue(n.nextQueueKey())
	}
	s.unpark(n)
	s.enqueue(n, wait)
	s.withinLimit.Put(n, n.needsDestroyLimit)
	if !n.retryAt.IsZero() && !n.retryAt.Equal(n.alarm) {
		n.alarm = n.retryAt
		s.setAlarm(alarm{at: n.alarm, node: n})
	}
}

// takeSlot makes a node hold a slot of a queue, or none if that is nil. A slow create is counted as such.
func (s *Scheduler) takeSlot(n *node, q *queue, slow bool) {
	if n.slot == q && n.slow == slow {
		return
	}
	count := func(by int) {
		n.slot.taken += by
		if n.slow {
			n.slot.slow += by
		}
	}
	if n.slot != nil {
		count(-1)
		s.ready[n.slot] = struct{}{}
	}
	n.slot, n.slow = q, slow
	if q != nil {
		count(1)
	}
}

// enqueue moves a node to a queue, or out of all if that is nil.
func (s *Scheduler) enqueue(n *node, q *queue) {
	if n.queue != nil {
		heap.Remove(n.queue, n.position)
	}
	n.queue = q
	if q == nil {
		return
	}
	n.urgency = s.urgencyOf(n)
	heap.Push(q, n)
	if isAgentsQueue := s.queues[q.key] == q; isAgentsQueue { // and not a limit's
		s.ready[q] = struct{}{}
	}
}

// dispatch starts what has a free slot. Every start is settled before the next, since
// it can take away another node's reason to start.
func (s *Scheduler) dispatch() {
	for len(s.ready) > 0 {
		queues := slices.SortedFunc(maps.Keys(s.ready), func(a, b *queue) int {
			return cmp.Or(cmp.Compare(a.key.agent, b.key.agent), cmp.Compare(a.key.lane, b.key.lane))
		})
		clear(s.ready)
		for _, q := range queues {
			for q.Len() > 0 && s.advance(q) {
				s.settle()
			}
			if q.Len() == 0 && q.taken == 0 && s.queues[q.key] == q {
				delete(s.queues, q.key)
			}
		}
	}
}

// advance takes the next step of the first node in a queue, and reports whether the queue can go on.
func (s *Scheduler) advance(q *queue) bool {
	n := q.waiting[0]
	refusedAt, refused := s.refusingLimit(n)
	switch kind := n.next.kind; {
	case kind == forgetStep:
		s.deleteNode(n)
	case kind == deferStep:
		s.edit(n).PlannedValue = &model.PlannedValue{Inputs: n.want.Inputs, Planned: codec.WithUnknownResults(n.want.Config), Changes: true}
	case kind == pinStep:
		s.takePin(n)
	case s.draining || !s.hasFreeSlot(q):
		return false
	case refused:
		s.park(n, refusedAt)
	case s.dryRun == nil && s.awaitsInputs(q.key.provider), s.awaitsLargeActions(n):
		s.heldUp[q] = struct{}{}
		return false
	default:
		mustWait := s.renewInputsFor(n, q)
		if !mustWait {
			s.startOnceOpen(n, q.key.provider)
		}
	}
	return true
}
