// Package dispatcher passes an environment's tasks from its scheduler to the workers of its agents, and
// their results back. It outlives both, so either can restart alone. Everything that it holds is also in
// the database or in an agent's journal, except for live log lines, which may be lost.
package dispatcher

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// maxPendingReports bounds the reports that the scheduler has not taken yet.
const maxPendingReports = 1024

// Report is what one agent has to tell the scheduler.
type Report struct {
	Agent   string
	Claims  []model.Claim
	Results []model.Result
	Drifts  []model.Drift
}

// Dispatcher holds an AgentQueue for each agent of one environment. It is safe for concurrent use.
type Dispatcher struct {
	Timeline Timeline

	reports         chan Report
	presenceChanged wakeup.Signal // presence changed
	lessBusy        wakeup.Signal // a task was closed or an agent left
	draining        chan struct{}
	drain           sync.Once

	mu       sync.Mutex
	queues   map[string]*AgentQueue
	refusals map[string]error       // by agent
	changed  map[string]*AgentQueue // whose presence the scheduler has not seen
	// generation counts the calls of Reset, of which each new scheduler makes one.
	generation  int
	parallelism int
	slowCreates int
	files       *bundle.Bundle
	live        map[model.ActionID][]model.LogLine // of open actions only
	fault       error
	forker      func(context.Context) Fork
}

// New returns an empty dispatcher.
func New() *Dispatcher {
	return &Dispatcher{
		reports: make(chan Report, maxPendingReports), presenceChanged: wakeup.NewSignal(), lessBusy: wakeup.NewSignal(), draining: make(chan struct{}),
		refusals: map[string]error{}, queues: map[string]*AgentQueue{}, changed: map[string]*AgentQueue{}, live: map[model.ActionID][]model.LogLine{},
	}
}

// AgentQueue returns an agent's queue, and makes it if there is none. It undoes a RemoveAgent, since the
// name is in use again.
func (d *Dispatcher) AgentQueue(agent string) *AgentQueue {
	d.mu.Lock()
	defer d.mu.Unlock()
	q := d.queue(agent)
	q.removed = false
	return q
}

// RemoveAgent frees a removed agent's queue, as soon as its worker and the scheduler have let go of it.
func (d *Dispatcher) RemoveAgent(agent string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if q := d.queues[agent]; q != nil {
		q.removed = true
		q.freeIfUnused()
	}
}

func (d *Dispatcher) queue(agent string) *AgentQueue {
	q := d.queues[agent]
	if q == nil {
		q = &AgentQueue{
			dispatcher: d, presence: model.Presence{Agent: agent}, open: map[model.ActionID]schedule.Assignment{},
			Links: make(chan *IncomingLink), Requests: make(chan *Request), DryRuns: make(chan *DryRun),
			watches: map[model.ResourceID]func() model.Watch{}, everConnected: make(chan struct{}),
		}
		d.queues[agent] = q
	}
	return q
}

// Reports delivers agents' results to the scheduler.
func (d *Dispatcher) Reports() <-chan Report { return d.reports }

// PresenceChanges fires when Presence has something to return.
func (d *Dispatcher) PresenceChanges() <-chan struct{} { return d.presenceChanged }

// Presence returns the agents that have come or gone since the last call or Reset.
func (d *Dispatcher) Presence() []model.Presence {
	d.mu.Lock()
	defer d.mu.Unlock()
	var changes []model.Presence
	for _, name := range slices.Sorted(maps.Keys(d.changed)) {
		changes = append(changes, d.changed[name].presence)
	}
	clear(d.changed)
	return changes
}

// Connected returns the agents that are connected, in order.
func (d *Dispatcher) Connected() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	var names []string
	for name, q := range d.queues {
		if q.presence.Connected {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// RestorePresence notes which agents were connected when the last controller stopped, so that the same
// processes can become primary again.
func (d *Dispatcher) RestorePresence(saved []model.Presence) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, presence := range saved {
		if !presence.Connected {
			continue
		}
		if q := d.queue(presence.Agent); q.presence.Hello.Journal == "" {
			q.presence.Hello, q.presence.Draining = presence.Hello, presence.Draining
		}
	}
}

// Reset replaces the open tasks with those of a scheduler that has just been rebuilt.
// Results that were on their way to the last one are sent again.
func (d *Dispatcher) Reset(open []schedule.Assignment) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.generation++
	live := d.live
	d.live = map[model.ActionID][]model.LogLine{}
	for name, q := range d.queues {
		clear(q.open)
		clear(q.watches)
		d.changed[name] = q
	}
	for _, assignment := range open {
		d.queue(assignment.Agent).open[assignment.Task.Action] = assignment
		if lines, ok := live[assignment.Task.Action]; ok {
			d.live[assignment.Task.Action] = lines
		}
	}
	for _, q := range d.queues {
		q.resend()
		q.freeIfUnused()
	}
	d.lessBusy.Notify()
}

// Publish hands the agents' workers what a scheduler has committed: tasks, watches, sweeps and
// acknowledgements.
func (d *Dispatcher) Publish(out schedule.Output, acks map[string][]model.Ack) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, assignment := range out.Opened {
		q := d.queue(assignment.Agent)
		q.open[assignment.Task.Action] = assignment
		if q.watcher != nil {
			q.watcher.unsent = append(q.watcher.unsent, assignment.Task.Action)
			q.watcher.changes.Notify()
		}
	}
	for _, assignment := range out.Closed {
		if q := d.queues[assignment.Agent]; q != nil {
			delete(q.open, assignment.Task.Action)
			q.freeIfUnused()
		}
		delete(d.live, assignment.Task.Action)
		d.lessBusy.Notify()
	}
	for _, change := range out.Watches {
		if change.Watch == nil && d.queues[change.Agent] == nil {
			continue
		}
		q := d.queue(change.Agent)
		q.watches[change.Resource] = change.Watch
		if change.Watch == nil {
			delete(q.watches, change.Resource)
			q.freeIfUnused()
		}
		if q.watcher != nil {
			q.watcher.changedWatches = append(q.watcher.changedWatches, change.Resource)
			q.watcher.changes.Notify()
		}
	}
	for _, sweep := range out.Sweeps {
		if q := d.queues[sweep.Agent]; q != nil && q.watcher != nil {
			q.watcher.requestSweep(sweep.Provider)
		}
	}
	for agent, list := range acks {
		if q := d.queues[agent]; q != nil && q.watcher != nil {
			q.watcher.acks = append(q.watcher.acks, list...)
			q.watcher.changes.Notify()
		}
	}
}

// SetParallelism sets how many actions an agent runs at a time on each provider configuration, as in
// model.Role.
func (d *Dispatcher) SetParallelism(parallelism, slowCreates int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.parallelism != parallelism || d.slowCreates != slowCreates {
		d.parallelism, d.slowCreates = parallelism, slowCreates
		for _, q := range d.queues {
			q.wake()
		}
	}
}

// SetFiles sets the files that the default agent must have before its next task or check.
func (d *Dispatcher) SetFiles(files *bundle.Bundle) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files = files
	if q := d.queues[model.DefaultAgent]; q != nil {
		q.wake()
	}
}

// Draining is closed once the controller is stopping.
func (d *Dispatcher) Draining() <-chan struct{} { return d.draining }

// Drain tells the scheduler to start nothing new.
func (d *Dispatcher) Drain() { d.drain.Do(func() { close(d.draining) }) }

// AwaitIdle returns when no connected agent has an open task, or ctx ends.
func (d *Dispatcher) AwaitIdle(ctx context.Context) {
	for d.busy() {
		if !wakeup.Await(ctx, d.lessBusy) {
			return
		}
	}
}

func (d *Dispatcher) busy() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, q := range d.queues {
		if q.presence.Connected && len(q.open) > 0 {
			return true
		}
	}
	return false
}
