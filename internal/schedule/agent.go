package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
	"github.com/reeve/reeve/internal/system/liveness"
)

// agent is what the scheduler knows of one.
type agent struct {
	presence model.Presence
	saved    model.Presence // as the last commit had it
	listedAt int            // its place in the last commit that had its presence
	paused   bool
	// expectedUntil is how long it may be gone before its work waits for outside help.
	expectedUntil time.Time
	nodes         nodeSet
	// directories holds those of its nodes that mind their neighbours, and pathChanges counts the changes of
	// the paths that all of them manage.
	directories nodeSet
	pathChanges int
	// asked holds the providers whose schema it was asked for, with why it has none.
	asked map[model.ProviderSource]string
}

func (s *Scheduler) agent(name string) *agent {
	a := s.agents[name]
	if a == nil {
		a = &agent{presence: model.Presence{Agent: name}, saved: model.Presence{Agent: name}}
		s.agents[name] = a
	}
	return a
}

func (s *Scheduler) linkAgents(n *node, names []string) {
	if slices.EqualFunc(n.agents, names, func(a *agent, name string) bool { return a.presence.Agent == name }) {
		return
	}
	for _, a := range n.agents {
		a.nodes.Remove(n)
	}
	n.agents = nil
	for _, name := range names {
		a := s.agent(name)
		a.nodes.Add(n)
		n.agents = append(n.agents, a)
	}
}

// loadAgents takes every agent for disconnected, since links do not outlast a scheduler.
func (s *Scheduler) loadAgents(c Config) {
	for _, presence := range c.Snapshot.Presence {
		a := s.agent(presence.Agent)
		a.presence, a.saved = presence, presence
		a.presence.Connected = false
		// One that was gone already may have been what kept the release deploying.
		awaited := presence.Connected || c.Snapshot.Progress.Status == model.ReleaseDeploying
		if awaited && !presence.Draining {
			s.expect(a, liveness.AgentLease)
		} else {
			s.savePresence(a)
		}
	}
	for _, name := range c.Expected {
		s.expect(s.agent(name), liveness.AgentLease)
	}
}

// expect waits for an agent a little longer than its lease lasts, at whose end a standby takes over.
func (s *Scheduler) expect(a *agent, lease time.Duration) {
	a.expectedUntil = s.now.Add(lease + time.Second)
	s.setAlarm(alarm{at: a.expectedUntil, agent: a})
}

func (s *Scheduler) savePresence(a *agent) {
	if a.saved == a.presence {
		return
	}
	a.saved = a.presence
	if unsaved := s.out.Commit.Presence; a.listedAt < len(unsaved) && unsaved[a.listedAt].Agent == a.saved.Agent {
		unsaved[a.listedAt] = a.saved
	} else {
		a.listedAt = len(unsaved)
		s.out.Commit.Presence = append(s.out.Commit.Presence, a.saved)
	}
}

// SetPresence says that an agent's primary process has come, gone or is stopping.
func (s *Scheduler) SetPresence(now time.Time, presence model.Presence) {
	s.now = now
	a := s.agent(presence.Agent)
	if a.presence.CopyHost != presence.CopyHost { // which is news even while the agent is away
		a.presence.CopyHost = presence.CopyHost
		s.savePresence(a)
	}
	before := a.presence
	if presence == before || !presence.Connected && !before.Connected {
		return
	}
	a.presence, a.expectedUntil = presence, time.Time{}
	if !presence.Connected && !presence.Draining {
		s.expect(a, before.Hello.Lease(s.agentLease))
	}
	// An agent that loses a stopping controller is expected by the next one.
	if presence.Connected || presence.Draining || !s.draining {
		s.savePresence(a)
	}
	s.wakeAll(&a.nodes)
	s.expireEphemerals(presence.Agent) // an agent closes what it has opened when its link ends
	if presence.Connected && (!before.Connected || before.Hello != presence.Hello) {
		s.welcome(a)
	}
}

// welcome deals with an agent's new link. It gives up the actions that were sent to another journal,
// and tries again whatever failed for want of a provider, which the agent may have by now.
func (s *Scheduler) welcome(a *agent) {
	a.asked = nil
	s.reconcile() // a new scheduler has yet to link its nodes to their agents
	s.resumeSweeps(a)
	for _, n := range a.nodes.Sorted() {
		if run := n.row.Running; run != nil && run.Agent == a.presence.Agent && run.Journal != a.presence.Hello.Journal {
			s.abandon(n)
		} else if failure := rows.LastFailure(&n.row); failure != nil && failure.Unavailable {
			attempt := *n.row.Attempt
			attempt.Failure = new(*failure)
			attempt.Failure.RetryAt = s.now
			s.edit(n).Attempt = &attempt
		}
	}
}

// reach says whether work can be given to an agent.
type reach int

const (
	reachable reach = iota
	expected        // not now, but soon and unaided
	away            // not without outside help
)

// presenceOf says whether an agent can be heard from, and if not, why.
func (s *Scheduler) presenceOf(name string) (reach, string) {
	a := s.agent(name)
	switch {
	case a.presence.Connected:
		return reachable, ""
	case a.expectedUntil.After(s.now):
		return expected, fmt.Sprintf("agent %s is not connected", name)
	case a.presence.Hello.Journal == "":
		return away, fmt.Sprintf("agent %s has never connected", name)
	}
	return away, fmt.Sprintf("agent %s is not connected", name)
}

// reachOf says whether an action of a node can start on an agent, and if not, why.
func (s *Scheduler) reachOf(n *node, name string) (reach, string) {
	switch {
	case s.controls.Halted:
		return away, "the environment is halted"
	case n.row.Paused:
		return away, "it is paused"
	case name == "":
		return reachable, ""
	case s.agent(name).paused:
		return away, fmt.Sprintf("agent %s is paused", name)
	case s.agent(name).presence.Connected && s.agent(name).presence.Draining:
		return away, fmt.Sprintf("agent %s is stopping", name)
	}
	return s.presenceOf(name)
}

func (s *Scheduler) isAway(n *node, agent string) bool {
	reach, _ := s.reachOf(n, agent)
	return reach == away
}

// Question asks an agent for the schema of a provider that the release lacks.
type Question struct {
	Agent  string
	Source model.ProviderSource
}

// Questions returns those that came up since the last call. Each is answered with
// SetRelease or with Lacks.
func (s *Scheduler) Questions() []Question {
	questions := s.questions
	s.questions = nil
	slices.SortFunc(questions, func(a, b Question) int {
		return cmp.Or(cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.Source, b.Source))
	})
	return questions
}

func (s *Scheduler) ask(q Question) {
	a := s.agent(q.Agent)
	if _, asked := a.asked[q.Source]; !asked {
		if a.asked == nil {
			a.asked = map[model.ProviderSource]string{}
		}
		a.asked[q.Source] = ""
		s.questions = append(s.questions, q)
	}
}

// Lacks says why an agent could not answer a question. It is asked again when it
// reconnects, and with the next release or deploy request.
func (s *Scheduler) Lacks(q Question, reason string) {
	a := s.agent(q.Agent)
	if _, asked := a.asked[q.Source]; asked {
		a.asked[q.Source] = reason
		s.wakeAll(&a.nodes)
	}
}

// askAgain forgets which schemas the agents could not give.
func (s *Scheduler) askAgain() {
	for _, a := range s.agents {
		if a.asked != nil {
			a.asked = nil
			s.wakeAll(&a.nodes)
		}
	}
}
