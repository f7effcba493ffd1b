package schedule

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
)

var simFaults = []fault{refuses, botches, diesLate, diesLate}

// simProcess is one process of an agent.
type simProcess struct {
	agent, journalID string
	journal          map[model.ActionID]model.Result // on its disk
	// erasable holds what was acknowledged. A crash may bring it back into the journal.
	erasable map[model.ActionID]model.Result
	queue    []model.Task
	link     *simLink // nil while it has none
	// late is a create that it had begun when another became primary.
	late model.ActionID
}

// simLink holds the messages that are on their way. They are lost with it.
type simLink struct {
	down []simMessage
	up   []model.Result
}

type simMessage struct {
	task *model.Task
	ack  model.ActionID
}

func newSimProcess(agent, journalID string) *simProcess {
	return &simProcess{agent: agent, journalID: journalID, journal: map[model.ActionID]model.Result{}, erasable: map[model.ActionID]model.Result{}}
}

func (p *simProcess) report(ids ...model.ActionID) {
	for _, id := range ids {
		if result, ok := p.journal[id]; ok && p.link != nil {
			p.link.up = append(p.link.up, result)
		}
	}
}

func (p *simProcess) presence(connected bool) model.Presence {
	return model.Presence{Agent: p.agent, Connected: connected, Hello: hello(p.journalID)}
}

func (sim *simulation) connect(p *simProcess) {
	if sim.s == nil {
		sim.start()
	}
	if p.link == nil {
		sim.tell("%s connects", p.journalID)
		p.link = &simLink{}
		p.report(slices.Sorted(maps.Keys(p.journal))...)
	}
	if sim.primary[p.agent] != nil {
		return
	}
	sim.tell("%s is primary", p.journalID)
	for _, other := range sim.machines {
		if other.agent == p.agent && other != p {
			sim.lapse(other)
		}
	}
	sim.primary[p.agent] = p
	sim.s.SetPresence(sim.now, p.presence(true))
	// The worker learns of the presence and publishes what follows before more is sent.
	for id, a := range sim.open {
		if a.Agent == p.agent && a.Journal != p.journalID {
			delete(sim.open, id)
		}
	}
	sim.sendAll(p.agent)
}

// lapse ends a process's lease. It withdraws its tasks, but for a create that may have begun.
func (sim *simulation) lapse(p *simProcess) {
	queue := p.queue
	p.queue = nil
	for _, task := range queue {
		if task.Kind == model.KindDeploy && task.Prior == nil && (p.late == task.Action || p.late == "" && sim.sometimes(2)) {
			p.queue, p.late = append(p.queue, task), task.Action
		} else {
			sim.finish(p, model.Result{Action: task.Action, Outcome: model.Withdrawn, Change: model.Unchanged, State: task.Prior})
		}
	}
}

func (sim *simulation) disconnect(p *simProcess) {
	if p.link == nil {
		return
	}
	sim.tell("%s loses its link, and %d messages", p.journalID, len(p.link.down)+len(p.link.up))
	if p.link = nil; sim.primary[p.agent] == p {
		delete(sim.primary, p.agent)
		sim.s.SetPresence(sim.now, p.presence(false))
	}
}

// kill leaves a process only its journal. It starts again at once.
func (sim *simulation) kill(p *simProcess) {
	sim.tell("%s is killed", p.journalID)
	sim.disconnect(p)
	for _, id := range slices.Sorted(maps.Keys(p.erasable)) {
		if sim.sometimes(4) {
			p.journal[id] = p.erasable[id]
		}
	}
	p.queue, p.late = nil, ""
	if clear(p.erasable); sim.forgetful {
		clear(p.journal)
	}
}

// repeat sends again all that is open, in one direction or the other.
func (sim *simulation) repeat(p *simProcess) {
	sim.tell("messages are repeated for %s", p.journalID)
	if sim.sometimes(2) {
		p.report(slices.Sorted(maps.Keys(p.journal))...)
	} else {
		sim.sendAll(p.agent)
	}
}

// deliver gives a process its next message.
func (sim *simulation) deliver(p *simProcess) bool {
	if p.link == nil || len(p.link.down) == 0 {
		return false
	}
	message := p.link.down[0]
	p.link.down = p.link.down[1:]
	if message.task == nil {
		if result, ok := p.journal[message.ack]; ok {
			p.erasable[message.ack] = result
			delete(p.journal, message.ack)
		}
		return true
	}
	id := message.task.Action
	_, finished := p.journal[id]
	_, acknowledged := p.erasable[id]
	if p.report(id); !finished && !acknowledged && !slices.ContainsFunc(p.queue, func(task model.Task) bool { return task.Action == id }) {
		p.queue = append(p.queue, *message.task)
	}
	return true
}

// work carries out one of a process's tasks. Its provider or the process itself may die
// between the intent and the change, or between the change and the answer.
func (sim *simulation) work(p *simProcess) bool {
	if len(p.queue) == 0 {
		return false
	}
	i := sim.dice.IntN(len(p.queue))
	task := p.queue[i]
	p.queue = slices.Delete(p.queue, i, i+1)
	late := p.late == task.Action
	if late {
		p.late = ""
	}
	fault := noFault
	if sim.sometimes(4) {
		fault = simFaults[sim.dice.IntN(len(simFaults))]
	}

	before := maps.Clone(sim.things)
	result := sim.do(task, fault)
	// Only a remote provider's object can be there without its state.
	undone := result.Outcome == model.Interrupted && (sim.sometimes(2) || !rows.IsRemote(task.Provider.Source))
	for _, id := range slices.Sorted(maps.Keys(sim.things)) {
		if before[id] == nil && undone {
			delete(sim.things, id)
		} else if before[id] == nil {
			sim.noteMade(id, task, late)
		}
	}
	if undone && result.State != nil {
		sim.things = before
	}
	sim.tell("%s does %s: %s %s (undone: %t)", p.journalID, task.Action, result.Outcome, result.Change, undone)
	if sim.finish(p, result); fault == diesLate && sim.sometimes(2) {
		sim.kill(p)
	}
	return true
}

func (sim *simulation) finish(p *simProcess, result model.Result) {
	result.Ended = sim.now
	p.journal[result.Action] = result
	p.report(result.Action)
}
