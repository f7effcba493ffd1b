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

// AgentQueue holds what is to be sent to one agent, and whether that agent is connected.
type AgentQueue struct {
	// The agent's worker receives from these, while it runs.
	Links    chan *IncomingLink
	Requests chan *Request
	DryRuns  chan *DryRun

	dispatcher    *Dispatcher // its mutex guards the rest
	presence      model.Presence
	open          map[model.ActionID]schedule.Assignment
	watches       map[model.ResourceID]func() model.Watch
	watcher       *DeployWatcher
	everConnected chan struct{} // closed when the agent first connects
	markConnected sync.Once
	removed       bool // its agent was removed
}

// freeIfUnused deletes the queue of a removed agent once nothing refers to it. The caller holds the mutex.
func (q *AgentQueue) freeIfUnused() {
	name := q.presence.Agent
	if q.removed && q.watcher == nil && !q.presence.Connected && len(q.open)+len(q.watches) == 0 && q.dispatcher.queues[name] == q {
		delete(q.dispatcher.queues, name)
	}
}

// Reports is where the agent's results go.
func (q *AgentQueue) Reports() chan<- Report { return q.dispatcher.reports }

// SetPresence tells the scheduler whether the agent's primary process is connected, and which it is.
func (q *AgentQueue) SetPresence(presence model.Presence) {
	d := q.dispatcher
	d.mu.Lock()
	defer d.mu.Unlock()
	q.markConnected.Do(func() { close(q.everConnected) })
	q.presence, d.changed[presence.Agent] = presence, q
	q.freeIfUnused()
	d.presenceChanged.Notify()
	d.lessBusy.Notify()
}

// SetCopyHost changes only that field of the agent's presence.
func (q *AgentQueue) SetCopyHost(host string) {
	d := q.dispatcher
	d.mu.Lock()
	defer d.mu.Unlock()
	q.presence.CopyHost, d.changed[q.presence.Agent] = host, q
	d.presenceChanged.Notify()
}

// Presence returns what SetPresence was last given.
func (q *AgentQueue) Presence() model.Presence {
	q.dispatcher.mu.Lock()
	defer q.dispatcher.mu.Unlock()
	return q.presence
}

// AwaitFirstConnection returns once the agent has connected to this dispatcher for the first time, or ctx
// ends.
func (q *AgentQueue) AwaitFirstConnection(ctx context.Context) {
	wakeup.Await(ctx, q.everConnected)
}

// HasTasksForOtherJournal reports whether an open task was sent to a process with a different journal.
func (q *AgentQueue) HasTasksForOtherJournal(journal string) (other bool) {
	q.dispatcher.mu.Lock()
	defer q.dispatcher.mu.Unlock()
	for _, assignment := range q.open {
		other = other || assignment.Journal != journal
	}
	return other
}

// SizeOfNeeded returns the size of the file with a SHA-256 if an open task has it as a source, or if it belongs
// in the agent's work folder. Otherwise it returns 0.
func (q *AgentQueue) SizeOfNeeded(sum string) (size int64) {
	q.dispatcher.mu.Lock()
	defer q.dispatcher.mu.Unlock()
	if files := q.dispatcher.files; files != nil && q.presence.Agent == model.DefaultAgent {
		size = files.Size(sum)
	}
	for _, assignment := range q.open {
		if source := assignment.Task.Source; source != nil && size == 0 {
			if i := slices.IndexFunc(source.Files, func(file model.SourceFile) bool { return file.SHA256 == sum }); i >= 0 {
				size = source.Files[i].Size
			}
		}
	}
	return size
}

// LastPrimary returns the journal of the process that was primary last. It returns "" if there was none,
// or if that process said that it was stopping.
func (q *AgentQueue) LastPrimary() string {
	if presence := q.Presence(); !presence.Draining {
		return presence.Hello.Journal
	}
	return ""
}

// Resend makes every open task and every watch part of the deploy watcher's next event.
func (q *AgentQueue) Resend() {
	q.dispatcher.mu.Lock()
	defer q.dispatcher.mu.Unlock()
	q.resend()
}

func (q *AgentQueue) resend() {
	if q.watcher != nil {
		q.watcher.unsent = slices.Collect(maps.Keys(q.open))
		q.watcher.allWatches, q.watcher.changedWatches = true, nil
	}
	q.wake()
}

func (q *AgentQueue) wake() {
	if q.watcher != nil {
		q.watcher.changes.Notify()
	}
}

// DeployWatcher reports an agent's tasks: first all that are open, and then each new one.
type DeployWatcher struct {
	queue   *AgentQueue
	changes wakeup.Signal

	// The dispatcher's mutex guards these.
	unsent         []model.ActionID
	acks           []model.Ack
	allWatches     bool               // every watch is to be sent
	changedWatches []model.ResourceID // otherwise only these, which may hold repeats
	sweeps         []model.Provider   // at most one for each provider configuration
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
	SlowCreates int
	Files       *bundle.Bundle // nil before the first release that has any
}

// WatchDeploys returns the queue's one watcher.
func (q *AgentQueue) WatchDeploys() *DeployWatcher {
	q.dispatcher.mu.Lock()
	defer q.dispatcher.mu.Unlock()
	q.watcher = &DeployWatcher{queue: q, changes: wakeup.NewSignal()}
	q.resend()
	return q.watcher
}

// Changes fires when there may be something to Take.
func (w *DeployWatcher) Changes() <-chan struct{} { return w.changes }

// Take returns what has gathered since the last call. It leaves out a task that was closed meanwhile, so
// that no task is sent after its own acknowledgement.
//
// While the agent is not connected, it drops watches and sweeps. Resend brings the watches back when the
// agent connects, and the credentials in a sweep would be stale by then.
func (w *DeployWatcher) Take() Deploys {
	d := w.queue.dispatcher
	d.mu.Lock()
	defer d.mu.Unlock()
	deploys := Deploys{Acks: w.acks, Generation: d.generation, Parallelism: d.parallelism, SlowCreates: d.slowCreates, Files: d.files}
	deploys.Tasks = w.tasks()
	if w.queue.presence.Connected {
		deploys.Watches = w.watches()
		deploys.Watches.Sweeps = w.sweeps
	}
	w.unsent, w.acks, w.changedWatches, w.sweeps, w.allWatches = nil, nil, nil, nil, false
	return deploys
}

func (w *DeployWatcher) requestSweep(provider model.Provider) {
	w.sweeps = slices.DeleteFunc(w.sweeps, func(earlier model.Provider) bool { return earlier.Name == provider.Name })
	w.sweeps = append(w.sweeps, provider)
	w.changes.Notify()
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
	if w.allWatches {
		set := make([]model.Watch, 0, len(w.queue.watches))
		for _, watch := range w.queue.watches {
			set = append(set, watch())
		}
		return model.Watches{Reset: true, Set: set}
	}
	slices.Sort(w.changedWatches)
	changed := slices.Compact(w.changedWatches)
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
		w.queue.freeIfUnused()
	}
}
