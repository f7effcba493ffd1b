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

// AgentQueue is one agent's part of a dispatcher.
type AgentQueue struct {
	// The agent's worker receives from these, while it runs.
	Callers  chan *Caller
	Requests chan *Request
	DryRuns  chan *DryRun

	dispatcher *Dispatcher // its mutex guards the rest
	presence   model.Presence
	open       map[model.ActionID]schedule.Assignment
	watches    map[model.ResourceID]func() model.Watch
	watcher    *DeployWatcher
	met        chan struct{} // closed when it first connects
	meet       sync.Once
	dismissed  bool // its agent was removed
}

// vacate frees the queue of a removed agent once nothing is left on it.
func (d *AgentQueue) vacate() {
	name := d.presence.Agent
	if d.dismissed && d.watcher == nil && !d.presence.Connected && len(d.open)+len(d.watches) == 0 && d.dispatcher.queues[name] == d {
		delete(d.dispatcher.queues, name)
	}
}

// Reports is where the agent's results go.
func (d *AgentQueue) Reports() chan<- Report { return d.dispatcher.reports }

// SetPresence tells the scheduler how the agent's primary process stands.
func (d *AgentQueue) SetPresence(presence model.Presence) {
	b := d.dispatcher
	b.mu.Lock()
	defer b.mu.Unlock()
	d.meet.Do(func() { close(d.met) })
	d.presence, b.changed[presence.Agent] = presence, d
	d.vacate()
	b.arrivals.raise()
	b.quieter.raise()
}

// SetCopyHost changes only that field of the agent's presence.
func (d *AgentQueue) SetCopyHost(host string) {
	b := d.dispatcher
	b.mu.Lock()
	defer b.mu.Unlock()
	d.presence.CopyHost, b.changed[d.presence.Agent] = host, d
	b.arrivals.raise()
}

// Presence returns how the agent's primary process stands.
func (d *AgentQueue) Presence() model.Presence {
	d.dispatcher.mu.Lock()
	defer d.dispatcher.mu.Unlock()
	return d.presence
}

// AwaitFirst returns once the agent has ever connected to this dispatcher, or ctx ends.
func (d *AgentQueue) AwaitFirst(ctx context.Context) {
	select {
	case <-d.met:
	case <-ctx.Done():
	}
}

// Awaits reports whether an open task was sent to a process with another journal than this one.
func (d *AgentQueue) Awaits(journal string) (other bool) {
	d.dispatcher.mu.Lock()
	defer d.dispatcher.mu.Unlock()
	for _, assignment := range d.open {
		other = other || assignment.Journal != journal
	}
	return other
}

// Incumbent returns the journal of the process that was primary last, unless it said
// goodbye or there was none.
func (d *AgentQueue) Incumbent() string {
	d.dispatcher.mu.Lock()
	defer d.dispatcher.mu.Unlock()
	if d.presence.Draining {
		return ""
	}
	return d.presence.Hello.Journal
}

// Resend makes every open task and every watch part of the deploy watcher's next event.
func (d *AgentQueue) Resend() {
	d.dispatcher.mu.Lock()
	defer d.dispatcher.mu.Unlock()
	d.resend()
}

func (d *AgentQueue) resend() {
	if d.watcher != nil {
		d.watcher.unsent = slices.Collect(maps.Keys(d.open))
		d.watcher.afresh, d.watcher.rewatch = true, nil
	}
	d.wake()
}

func (d *AgentQueue) wake() {
	if d.watcher != nil {
		d.watcher.changes.raise()
	}
}

// DeployWatcher is a worker that tells of an agent's tasks: first all that are open,
// and then the new ones.
type DeployWatcher struct {
	queue   *AgentQueue
	changes signal
	dead    chan struct{}

	// The dispatcher's mutex guards these.
	unsent  []model.ActionID
	acks    []model.Ack
	afresh  bool               // every watch is to be sent
	rewatch []model.ResourceID // or else these, with repeats
	sweeps  []model.Provider   // one of each name
}

// Deploys is what a DeployWatcher has gathered.
type Deploys struct {
	Tasks   []schedule.Assignment
	Acks    []model.Ack
	Watches model.Watches
	// Generation changes when the scheduler is rebuilt, and so has lost the results
	// that it had not acknowledged.
	Generation  int
	Parallelism int
	Files       *bundle.Bundle // nil before the first release that has any
}

// WatchDeploys returns the queue's one watcher.
func (d *AgentQueue) WatchDeploys() *DeployWatcher {
	d.dispatcher.mu.Lock()
	defer d.dispatcher.mu.Unlock()
	d.watcher = &DeployWatcher{queue: d, changes: newSignal(), dead: make(chan struct{})}
	d.resend()
	return d.watcher
}

// Changes fires when there may be something to Take.
func (w *DeployWatcher) Changes() <-chan struct{} { return w.changes }

// Take returns what has gathered. A task that was closed meanwhile is left out, so
// none follows its own acknowledgement. So are the watches of an agent that is not
// connected, since Resend must follow its arrival, and its sweeps, whose credentials
// would grow stale.
func (w *DeployWatcher) Take() Deploys {
	b := w.queue.dispatcher
	b.mu.Lock()
	defer b.mu.Unlock()
	deploys := Deploys{Acks: w.acks, Generation: b.generation, Parallelism: b.parallelism, Files: b.files}
	if deploys.Tasks = w.tasks(); w.queue.presence.Connected {
		deploys.Watches = w.watches()
		deploys.Watches.Sweeps = w.sweeps
	}
	w.unsent, w.acks, w.rewatch, w.sweeps, w.afresh = nil, nil, nil, nil, false
	return deploys
}

func (w *DeployWatcher) askForSweep(provider model.Provider) {
	w.sweeps = slices.DeleteFunc(w.sweeps, func(earlier model.Provider) bool { return earlier.Name == provider.Name })
	w.sweeps = append(w.sweeps, provider)
	w.changes.raise()
}

func (w *DeployWatcher) tasks() []schedule.Assignment {
	tasks := make([]schedule.Assignment, 0, len(w.unsent))
	for _, id := range w.unsent {
		if assignment, ok := w.queue.open[id]; ok {
			tasks = append(tasks, assignment)
		}
	}
	return tasks
}

func (w *DeployWatcher) watches() model.Watches {
	if w.afresh {
		set := make([]model.Watch, 0, len(w.queue.watches))
		for _, watch := range w.queue.watches {
			set = append(set, watch())
		}
		return model.Watches{Reset: true, Set: set}
	}
	slices.Sort(w.rewatch)
	changed := slices.Compact(w.rewatch)
	watches := model.Watches{Set: make([]model.Watch, 0, len(changed))}
	for _, id := range changed {
		if watch := w.queue.watches[id]; watch != nil {
			watches.Set = append(watches.Set, watch())
		} else {
			watches.Removed = append(watches.Removed, id)
		}
	}
	return watches
}

// Kill stops the watcher.
func (w *DeployWatcher) Kill() {
	w.queue.dispatcher.mu.Lock()
	defer w.queue.dispatcher.mu.Unlock()
	if w.queue.watcher == w {
		w.queue.watcher = nil
		w.queue.vacate()
	}
	select {
	case <-w.dead:
	default:
		close(w.dead)
	}
}

// Wait returns once the watcher is killed.
func (w *DeployWatcher) Wait() error {
	<-w.dead
	return nil
}
