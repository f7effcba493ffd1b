package schedule

import (
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// mustClaim reports whether it would do harm if an agent forgot that it had begun an action,
// as one does whose data folder is replaced by an older copy. Any other action can simply run
// again, and is spared the commit that a claim costs.
func (s *Scheduler) mustClaim(n *node, run *model.Run) bool {
	if run.Task.Kind.IsReadOnly() {
		return false
	}
	unrepeatable := rows.MayCreate(run) && !run.Repeatable || run.Task.Kind == model.KindProvision
	// A second run would find nothing to change, and so would tell no subscriber.
	return unrepeatable || slices.ContainsFunc(n.row.Address.Names(), s.hasSubscribers)
}

// hasSubscribers keeps its answers for the rest of the step, since a block's instances share a name.
func (s *Scheduler) hasSubscribers(name model.Address) bool {
	h := s.graph.Hub(graph.Key{Address: name})
	if h == nil {
		return false
	}
	found, known := s.hasSubscriber[h]
	if !known {
		for n := range h.At(graph.Reader).All() {
			if n.want != nil && !n.want.Data && slices.Contains(n.want.Subscribes, name) {
				found = true
				break
			}
		}
		s.hasSubscriber[h] = found
	}
	return found
}

// Claim grants an agent's claim, unless the action has one already. Either way its task is
// opened again, which tells the agent who has it. A claim of an action that is not running
// gets no answer.
func (s *Scheduler) Claim(now time.Time, agent string, claim model.Claim) {
	s.now = now
	n := s.runs[claim.Action]
	if n == nil || !n.isRunning(claim.Action) || n.row.Running.Agent != agent {
		return
	}
	if n.row.Running.Task.Claim == "" {
		claimed := *n.row.Running
		claimed.Task.Claim, n.row.Running = claim.Token, &claimed
		s.markUnsaved(n)
		n.claimedAt = now
		s.isSlowCreate(n) // for its alarm
	}
	s.out.Opened = append(s.out.Opened, s.reassign(n))
}
