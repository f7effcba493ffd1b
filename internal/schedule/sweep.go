package schedule

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// Sweep asks an agent to check, once, every resource that it watches through a provider.
type Sweep struct {
	Agent    string
	Provider model.Provider
}

type sweepKey struct {
	agent    string
	provider model.ProviderName
}

// sweep is the timetable of the checks that one agent makes through one provider. The scheduler
// keeps it, and not the agent, because the provider's credentials may have to be renewed first.
type sweep struct {
	sweepKey
	watches int
	// ephemeral says that one of its resources has needed ephemeral values.
	ephemeral bool
	// from is when it was last asked for. Until then it is the oldest read among its resources.
	from  time.Time
	asked bool
	// alarm is when it will be looked at next.
	alarm time.Time
	// renewed says that the provider's inputs were told to read again for it.
	renewed bool
	// unreported counts the checks that were sent ephemeral values, and have not been heard of.
	unreported int
}

func sweepOf(key watchKey) (sweepKey, bool) {
	if key.agent == "" || key.want.Provider.Source.IsBuiltIn() {
		return sweepKey{}, false
	}
	return sweepKey{key.agent, key.want.Provider.Name}, true
}

func (s *Scheduler) joinSweep(n *node, watch watchKey) {
	key, ok := sweepOf(watch)
	if !ok {
		return
	}
	sw := s.sweeps[key]
	if sw == nil {
		sw = &sweep{sweepKey: key, from: s.now}
		s.sweeps[key] = sw
	}
	sw.watches++
	sw.ephemeral = sw.ephemeral || watch.want.Ephemeral
	if !sw.asked && n.lastRead().Before(sw.from) {
		sw.from = n.lastRead()
	}
	s.planSweep(sw)
}

func (s *Scheduler) leaveSweep(watch watchKey) {
	if key, ok := sweepOf(watch); ok {
		s.sweeps[key].watches--
		if s.sweeps[key].watches == 0 {
			delete(s.sweeps, key)
		}
	}
}

// planSweep sets a sweep's alarm, unless an earlier one is set.
func (s *Scheduler) planSweep(sw *sweep) {
	if at := later(sw.from.Add(s.controls.Settings.RepairInterval), s.now); sw.alarm.IsZero() || at.Before(sw.alarm) {
		sw.alarm = at
		s.setAlarm(alarm{at: at, sweep: sw})
	}
}

// resumeSweeps goes by the reads that were really made, since an agent that has just connected
// may never have heard of the last sweep.
func (s *Scheduler) resumeSweeps(a *agent) {
	for n := range a.nodes.All() {
		if key, ok := sweepOf(n.watch); ok && key.agent == a.presence.Agent {
			sw := s.sweeps[key]
			if n.lastRead().Before(sw.from) {
				sw.from = n.lastRead()
			}
			s.planSweep(sw)
		}
	}
}

// sweepsToAsk returns the sweeps whose alarm has fired, and that are still wanted now.
func (s *Scheduler) sweepsToAsk() []*sweep {
	for sw := range s.dueSweeps {
		switch {
		case s.sweeps[sw.sweepKey] != sw || !s.agent(sw.agent).presence.Connected || s.draining:
			delete(s.dueSweeps, sw)
		case sw.from.Add(s.controls.Settings.RepairInterval).After(s.now):
			delete(s.dueSweeps, sw)
			s.planSweep(sw)
		}
	}
	return slices.SortedFunc(maps.Keys(s.dueSweeps), func(a, b *sweep) int {
		return cmp.Or(cmp.Compare(a.agent, b.agent), cmp.Compare(a.provider, b.provider))
	})
}

// prepareSweeps renews the inputs of the providers whose sweeps are due.
func (s *Scheduler) prepareSweeps() {
	for _, sw := range s.sweepsToAsk() {
		if !sw.renewed {
			sw.renewed = true
			s.renewInputs(sw.provider, s.now.Add(-min(freshAtRest, s.controls.Settings.RepairInterval/2)))
		}
		if sw.ephemeral && !s.awaitsInputs(sw.provider) {
			s.revealSweep(sw) // which may call for reads, and those must be known before the dispatch
		}
	}
}

// askSweeps asks for the sweeps that are due, and whose providers' credentials are ready.
func (s *Scheduler) askSweeps() {
	for _, sw := range s.sweepsToAsk() {
		if s.awaitsInputs(sw.provider) {
			continue
		}
		provider, checks, ready := s.revealSweep(sw)
		if !ready {
			continue
		}
		delete(s.dueSweeps, sw)
		sw.from, sw.asked, sw.renewed = s.now, true, false
		s.planSweep(sw)
		if s.sendChecks(sw, checks) {
			s.out.Sweeps = append(s.out.Sweeps, Sweep{sw.agent, provider})
		}
	}
}
