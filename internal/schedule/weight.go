package schedule

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// This file keeps large values from taking all of a controller's memory, or an agent's.

// Memory returns about how many bytes the scheduler holds, with room for its running actions.
func (s *Scheduler) Memory() int64 { return s.footprint.Bytes() + s.evaluator.Memory() }

// RowMemory is Memory without the evaluator's.
func (s *Scheduler) RowMemory() int64 { return s.footprint.Bytes() }

// Memory is that of the dry run's scheduler.
func (r *DryRun) Memory() int64 { return r.s.Memory() }

// reweigh brings a node's part of the footprint up to date.
func (s *Scheduler) reweigh(n *node) {
	s.footprint.Remove(n.weight)
	n.weight = n.row.Weight()
	if n.want != nil {
		n.weight = n.weight.Plus(n.want.Weight())
	}
	s.footprint.Add(n.weight)
	s.runningLarge.Put(n, n.weight.Whole() >= model.LargeValue && n.row.Running != nil)
}

// awaitsLargeActions reports whether a node's step must wait until others with large values have ended. Those of an
// agent that is away do not count, so that it holds up no other.
func (s *Scheduler) awaitsLargeActions(n *node) bool {
	if n.weight.Whole() < model.LargeValue {
		return false
	}
	var running int64
	for other := range s.runningLarge.All() {
		if run := other.row.Running; run != nil && s.agent(run.Agent).presence.Connected {
			running += other.weight.Whole()
		}
	}
	return running > 0 && running+n.weight.Whole() > model.LargeAtOnce
}

// checkCanHold refuses a task that is so large that merely receiving it might end its agent.
func (s *Scheduler) checkCanHold(agent string, task *model.Task) error {
	if hello := s.agent(agent).presence.Hello; !hello.CanHold(task) {
		return errors.Errorf("its values need about %d MiB of memory, and agent %s has a cap of %d MiB; "+
			"give that more memory and raise its GOMEMLIMIT, or make the values smaller", task.WorkingMemory()>>20, agent, hello.MemoryCap>>20)
	}
	return nil
}
