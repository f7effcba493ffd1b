package schedule

import (
	"container/heap"
	"slices"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// limit is one max_parallel. Its slots go to units: a block's instances, or a
// module's. A unit has one for as long as any of its nodes holds on to it.
type limit struct {
	group   model.Address
	holders map[model.Address]int // by unit
	// parked holds the nodes that were refused a slot. They go back to their agents'
	// queues when one is free, or their unit has got one.
	parked queue
	byUnit map[model.Address]*nodeSet
}

// unit names a slot of a limit.
type unit struct {
	limit *limit
	name  model.Address
}

func (s *Scheduler) limit(group model.Address) *limit {
	l := s.limits[group]
	if l == nil {
		l = &limit{group: group, holders: map[model.Address]int{}, byUnit: map[model.Address]*nodeSet{}}
		s.limits[group] = l
	}
	return l
}

// holdSlots makes a node hold exactly the slots of the given limits.
func (s *Scheduler) holdSlots(n *node, limits []config.Limit) {
	if slices.EqualFunc(n.units, limits, func(u unit, l config.Limit) bool { return u.limit.group == l.Group && u.name == l.Unit }) {
		return
	}
	// A unit keeps its slot until its next node has had the chance to take it over.
	s.cooling, n.units = append(s.cooling, n.units...), nil
	for _, wanted := range limits {
		l := s.limit(wanted.Group)
		l.holders[wanted.Unit]++
		n.units = append(n.units, unit{l, wanted.Unit})
		if waiting := l.byUnit[wanted.Unit]; waiting != nil {
			s.wakeAll(waiting)
		}
	}
}

// refusingLimit returns a limit that has no slot for a node's next step, if there is one.
func (s *Scheduler) refusingLimit(n *node) (unit, bool) {
	if n.next.limited {
		for _, wanted := range n.want.Limits {
			if l := s.limits[wanted.Group]; l != nil && l.holders[wanted.Unit] == 0 && len(l.holders) >= wanted.Max {
				return unit{l, wanted.Unit}, true
			}
		}
	}
	return unit{}, false
}

func (s *Scheduler) park(n *node, at unit) {
	s.enqueue(n, &at.limit.parked)
	if at.limit.byUnit[at.name] == nil {
		at.limit.byUnit[at.name] = &nodeSet{}
	}
	at.limit.byUnit[at.name].add(n)
	n.parkedAt = at
}

func (s *Scheduler) unpark(n *node) {
	if at := n.parkedAt; at.limit != nil {
		waiting := at.limit.byUnit[at.name]
		if waiting.remove(n); waiting.len() == 0 {
			delete(at.limit.byUnit, at.name)
		}
		n.parkedAt = unit{}
	}
}

// freeSlots lets go of the slots that no node took over, and puts parked nodes back in
// their queues for them. It reports whether there were any such nodes.
func (s *Scheduler) freeSlots() (woke bool) {
	for _, u := range s.cooling {
		if u.limit.holders[u.name]--; u.limit.holders[u.name] == 0 {
			delete(u.limit.holders, u.name)
		}
	}
	s.cooling = nil
	for group, l := range s.limits {
		if l.parked.Len() == 0 && len(l.holders) == 0 {
			delete(s.limits, group)
		} else if l.parked.Len() > 0 {
			// One at a time, so that a slot costs no more than one node's turn.
			n := l.parked.waiting[0]
			if at, refused := s.refusingLimit(n); !refused || at.limit != l {
				s.unpark(n)
				s.enqueue(n, s.queue(n.poolKey()))
				woke = true
			}
		}
	}
	return woke
}

// enqueue moves a node to a queue, or out of all if that is nil.
func (s *Scheduler) enqueue(n *node, q *queue) {
	if n.queue != nil {
		heap.Remove(n.queue, n.position)
	}
	if n.queue = q; q != nil {
		heap.Push(q, n)
		if s.queues[q.key] == q {
			s.ready[q] = struct{}{}
		}
	}
}

// moduleUnit returns the innermost module instance around the node that a max_parallel counts.
func (n *node) moduleUnit() (model.Address, bool) {
	for _, limit := range slices.Backward(n.want.Limits) {
		if limit.Unit != n.row.Address {
			return limit.Unit, true
		}
	}
	return "", false
}

// rolls reports whether the destroy that begins a replacement waits for a slot of
// max_parallel. It cannot when the cause lies outside its unit: that needs all its
// dependents gone before any comes back.
func (j *judgement) rolls(t standing) bool {
	_, inModule := j.n.moduleUnit()
	return len(t.want.Limits) > 0 && (t.clear || inModule && !j.out.has(replacingAbove))
}

// holdsSlotOf reports whether the node counts against max_parallel: while it changes,
// between the halves of a replacement, and after a failure, so that a bad change stops.
func (j *judgement) holdsSlotOf(t standing) bool {
	if len(t.want.Limits) == 0 || t.want.Data || t.want.Agent == "" {
		return false
	}
	if reach, _ := j.s.presenceOf(t.want.Agent); reach == away {
		return false
	}
	if run := j.row.Running; run != nil && run.Deposed == "" && !isProbe(run.Task.Kind) {
		return true
	}
	attempt := j.row.Attempt
	return j.rolls(t) && attempt != nil &&
		(attempt.Failure != nil && !attempt.Failure.Unavailable || attempt.Kind == model.KindDestroy && j.row.Current == nil || t.unprovisioned)
}
