package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/schedule/signal"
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
func (s *Scheduler) holdSlots(n *node, limits []eval.ParallelLimit) {
	if slices.EqualFunc(n.units, limits, func(u unit, l eval.ParallelLimit) bool { return u.limit.group == l.Group && u.name == l.Unit }) {
		return
	}
	// A unit keeps its slot until its next node has had the chance to take it over.
	s.releasedSlots, n.units = append(s.releasedSlots, n.units...), nil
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

// park takes a node out of its agent's queue until a limit has a slot for it.
func (s *Scheduler) park(n *node, at unit) {
	s.enqueue(n, &at.limit.parked)
	if at.limit.byUnit[at.name] == nil {
		at.limit.byUnit[at.name] = &nodeSet{}
	}
	at.limit.byUnit[at.name].Add(n)
	n.parkedAt = at
}

func (s *Scheduler) unpark(n *node) {
	if at := n.parkedAt; at.limit != nil {
		waiting := at.limit.byUnit[at.name]
		waiting.Remove(n)
		if waiting.Len() == 0 {
			delete(at.limit.byUnit, at.name)
		}
		n.parkedAt = unit{}
	}
}

// freeSlots lets go of the slots that no node took over, and puts parked nodes back in
// their queues for them. It reports whether there were any such nodes.
func (s *Scheduler) freeSlots() (woke bool) {
	for _, u := range s.releasedSlots {
		u.limit.holders[u.name]--
		if u.limit.holders[u.name] == 0 {
			delete(u.limit.holders, u.name)
		}
	}
	s.releasedSlots = nil
	for group, l := range s.limits {
		if l.parked.Len() == 0 && len(l.holders) == 0 {
			delete(s.limits, group)
		} else if l.parked.Len() > 0 {
			// One at a time, so that a slot costs no more than one node's turn.
			n := l.parked.waiting[0]
			if at, refused := s.refusingLimit(n); !refused || at.limit != l {
				s.unpark(n)
				s.enqueue(n, s.queue(n.nextQueueKey()))
				woke = true
			}
		}
	}
	return woke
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

// isRolling reports whether the destroy that begins a replacement waits for a slot of
// max_parallel. It cannot when the cause lies outside its unit: that needs all its
// dependents gone before any comes back.
func (j *judgement) isRolling(f facts) bool {
	_, inModule := j.n.moduleUnit()
	return len(f.want.Limits) > 0 && (f.ready || inModule && !j.out.Has(signal.ReplacingOutsideUnit))
}

// holdsSlotOf reports whether the node counts against max_parallel: while it changes,
// between the halves of a replacement, and after a failure, so that a bad change stops.
func (j *judgement) holdsSlotOf(f facts) bool {
	if len(f.want.Limits) == 0 || f.want.Data || f.want.Agent == "" {
		return false
	}
	if reach, _ := j.s.presenceOf(f.want.Agent); reach == away {
		return false
	}
	if run := j.row.Running; run != nil && run.Deposed == "" && !rows.IsPreparatory(run.Task.Kind) {
		return true
	}
	attempt := j.row.Attempt
	if attempt == nil || !j.isRolling(f) {
		return false
	}
	failed := attempt.Failure != nil && !attempt.Failure.Unavailable
	halfReplaced := attempt.Kind == model.KindDestroy && j.row.Current == nil
	return failed || halfReplaced || f.unprovisioned
}
