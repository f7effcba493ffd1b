package schedule

import (
	"cmp"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/ephemeral"
)

// This file gives drift checks their ephemeral values. An agent's watch lacks them, so it is sent again
// right before each sweep.

// revealedCheck is the check of a resource that needs ephemeral values.
type revealedCheck struct {
	node      *node
	arguments model.Value
	err       error // why it cannot be made
}

// revealSweep returns a sweep's provider, and its checks that need ephemeral values. It is not ready while
// something is being opened for those.
func (s *Scheduler) revealSweep(sw *sweep) (provider model.Provider, checks []revealedCheck, ready bool) {
	provider = s.providers[sw.provider].Provider
	if !sw.ephemeral {
		return provider, nil, true
	}
	providerErr := s.checkCanOpen(sw.agent)
	if providerErr == nil && s.providers[sw.provider].Ephemeral {
		provider, providerErr = s.revealProvider(sw.provider)
	}
	ready = true
	for _, n := range s.agent(sw.agent).nodes.Sorted() {
		if key, ok := sweepOf(n.watch); !ok || key != sw.sweepKey || !n.watch.want.Ephemeral {
			continue
		}
		arguments := s.session().Arguments(n.row.Address)
		err := cmp.Or(providerErr, s.awaitOpen(arguments.Opens, arguments.Err))
		ready = ready && !errors.HasType[*ephemeral.Wait](err)
		checks = append(checks, revealedCheck{n, arguments.Value, err})
	}
	return provider, checks, ready
}

// sendChecks sends the watches of those checks again, or takes away the ones that cannot be made and counts
// them as failed. It reports whether the sweep has anything left to check.
func (s *Scheduler) sendChecks(sw *sweep, checks []revealedCheck) bool {
	left := sw.watches
	sw.unreported = 0
	for _, c := range checks {
		watch := Watch{Agent: sw.agent, Resource: c.node.row.ID}
		if c.err != nil {
			left--
			s.noteFailedCheck(c.node, c.err.Error())
			s.setAlarm(alarm{at: s.now}) // the round is over, and its row must be judged
		} else {
			watch.Watch = s.watchOf(c.node, c.arguments)
			sw.unreported++
		}
		s.out.Watches = append(s.out.Watches, watch)
	}
	if sw.unreported > 0 {
		s.setAlarm(alarm{at: s.now.Add(freshAtWork)})
	}
	return left > 0
}

// noteReported notes that the check of a node has ended.
func (s *Scheduler) noteReported(n *node, failed bool) {
	if key, ok := sweepOf(n.watch); ok && n.watch.want.Ephemeral {
		s.sweeps[key].unreported--
		if failed {
			s.expireEphemerals("")
		}
	}
}

// isSweepingWithEphemerals reports whether a sweep waits for ephemeral values or still uses them. An agent may
// drop a check without a word, so a sweep counts only for a while.
func (s *Scheduler) isSweepingWithEphemerals() bool {
	for _, sw := range s.sweeps {
		_, due := s.dueSweeps[sw]
		if sw.ephemeral && (due || sw.unreported > 0 && s.now.Before(sw.from.Add(freshAtWork))) {
			return true
		}
	}
	return false
}
