// Package dispatcher is where an environment's scheduler and its remote agents' workers
// meet. It outlives both, so either can restart alone. It holds nothing that is not
// also in the database or an agent's journal, but for log lines that may be lost.
package dispatcher

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

// reportRoom bounds the reports on their way to the scheduler.
const reportRoom = 1024

// Report is what one agent has to tell the scheduler.
type Report struct {
	Agent   string
	Claims  []model.Claim
	Results []model.Result
	Drifts  []model.Drift
}

// Dispatcher is safe for concurrent use.
type Dispatcher struct {
	Timeline Timeline

	reports  chan Report
	arrivals signal // presence changed
	quieter  signal // a task was closed or an agent left
	draining chan struct{}
	drain    sync.Once

	mu      sync.Mutex
	queues  map[string]*AgentQueue
	changed map[string]*AgentQueue // whose presence the scheduler has not seen
	// generation counts the schedulers that have published a baseline.
	generation  int
	parallelism int
	files       *bundle.Bundle
	live        map[model.ActionID][]model.LogLine // of open actions only
	fault       error
}

// New returns an empty dispatcher.
func New() *Dispatcher {
	return &Dispatcher{
		reports: make(chan Report, reportRoom), arrivals: newSignal(), quieter: newSignal(), draining: make(chan struct{}),
		queues: map[string]*AgentQueue{}, changed: map[string]*AgentQueue{}, live: map[model.ActionID][]model.LogLine{},
	}
}

// signal wakes one waiter, however often it is raised.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// AgentQueue returns an agent's part of the dispatcher. It undoes a Dismiss, since the name is in use again.
func (b *Dispatcher) AgentQueue(agent string) *AgentQueue {
	b.mu.Lock()
	defer b.mu.Unlock()
	d := b.queue(agent)
	d.dismissed = false
	return d
}

// Dismiss frees a removed agent's queue, as soon as its worker and the scheduler have let go of it.
func (b *Dispatcher) Dismiss(agent string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if d := b.queues[agent]; d != nil {
		d.dismissed = true
		d.vacate()
	}
}

func (b *Dispatcher) queue(agent string) *AgentQueue {
	d := b.queues[agent]
	if d == nil {
		d = &AgentQueue{
			dispatcher: b, presence: model.Presence{Agent: agent}, open: map[model.ActionID]schedule.Assignment{},
			Callers: make(chan *Caller), Requests: make(chan *Request), DryRuns: make(chan *DryRun),
			watches: map[model.ResourceID]func() model.Watch{}, met: make(chan struct{}),
		}
		b.queues[agent] = d
	}
	return d
}

// Reports delivers agents' results to the scheduler.
func (b *Dispatcher) Reports() <-chan Report { return b.reports }

// Arrivals fires when Presence has something to tell.
func (b *Dispatcher) Arrivals() <-chan struct{} { return b.arrivals }

// Presence returns the agents that have come or gone since the last call or Reset.
func (b *Dispatcher) Presence() []model.Presence {
	b.mu.Lock()
	defer b.mu.Unlock()
	var changes []model.Presence
	for _, name := range slices.Sorted(maps.Keys(b.changed)) {
		changes = append(changes, b.changed[name].presence)
	}
	clear(b.changed)
	return changes
}

// Connected returns the agents that are connected, in order.
func (b *Dispatcher) Connected() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	var names []string
	for name, d := range b.queues {
		if d.presence.Connected {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Recall notes who was connected when the last controller stopped.
func (b *Dispatcher) Recall(saved []model.Presence) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, presence := range saved {
		if !presence.Connected {
			continue
		}
		if d := b.queue(presence.Agent); d.presence.Hello.Journal == "" {
			d.presence.Hello, d.presence.Draining = presence.Hello, presence.Draining
		}
	}
}

// Reset replaces the open tasks with those of a scheduler that has just been rebuilt.
// Results that were on their way to the last one are sent again.
func (b *Dispatcher) Reset(open []schedule.Assignment) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.generation++
	live := b.live
	b.live = map[model.ActionID][]model.LogLine{}
	for name, d := range b.queues {
		clear(d.open)
		clear(d.watches)
		b.changed[name] = d
	}
	for _, assignment := range open {
		b.queue(assignment.Agent).open[assignment.Task.Action] = assignment
		if lines, ok := live[assignment.Task.Action]; ok {
			b.live[assignment.Task.Action] = lines
		}
	}
	for _, d := range b.queues {
		d.resend()
		d.vacate()
	}
	b.quieter.raise()
}

// Publish passes on what a scheduler has committed.
func (b *Dispatcher) Publish(out schedule.Output, acks map[string][]model.Ack) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, assignment := range out.Opened {
		d := b.queue(assignment.Agent)
		d.open[assignment.Task.Action] = assignment
		if d.watcher != nil {
			d.watcher.unsent = append(d.watcher.unsent, assignment.Task.Action)
			d.watcher.changes.raise()
		}
	}
	for _, assignment := range out.Closed {
		if d := b.queues[assignment.Agent]; d != nil {
			delete(d.open, assignment.Task.Action)
			d.vacate()
		}
		delete(b.live, assignment.Task.Action)
		b.quieter.raise()
	}
	for _, change := range out.Watches {
		if change.Watch == nil && b.queues[change.Agent] == nil {
			continue
		}
		d := b.queue(change.Agent)
		if d.watches[change.Resource] = change.Watch; change.Watch == nil {
			delete(d.watches, change.Resource)
			d.vacate()
		}
		if d.watcher != nil {
			d.watcher.rewatch = append(d.watcher.rewatch, change.Resource)
			d.watcher.changes.raise()
		}
	}
	for _, sweep := range out.Sweeps {
		if d := b.queues[sweep.Agent]; d != nil && d.watcher != nil {
			d.watcher.askForSweep(sweep.Provider)
		}
	}
	for agent, list := range acks {
		if d := b.queues[agent]; d != nil && d.watcher != nil {
			d.watcher.acks = append(d.watcher.acks, list...)
			d.watcher.changes.raise()
		}
	}
}

// SetParallelism sets how many actions an agent runs at a time on each provider configuration.
func (b *Dispatcher) SetParallelism(parallelism int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.parallelism != parallelism {
		b.parallelism = parallelism
		for _, d := range b.queues {
			d.wake()
		}
	}
}

// SetFiles sets the files that the default agent must have before its next task or check.
func (b *Dispatcher) SetFiles(files *bundle.Bundle) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.files = files
	if d := b.queues[model.DefaultAgent]; d != nil {
		d.wake()
	}
}

// Draining is closed once the controller is stopping.
func (b *Dispatcher) Draining() <-chan struct{} { return b.draining }

// Drain tells the scheduler to start nothing new.
func (b *Dispatcher) Drain() { b.drain.Do(func() { close(b.draining) }) }

// AwaitQuiet returns when no connected agent has an open task, or ctx ends.
func (b *Dispatcher) AwaitQuiet(ctx context.Context) {
	for b.busy() {
		select {
		case <-b.quieter:
		case <-ctx.Done():
			return
		}
	}
}

func (b *Dispatcher) busy() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, d := range b.queues {
		if d.presence.Connected && len(d.open) > 0 {
			return true
		}
	}
	return false
}
