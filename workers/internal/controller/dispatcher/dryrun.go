package dispatcher

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// DryRun is part of a dry run, on its way to an agent's worker. Each of its tasks
// gets exactly one result, if need be one that says it was withdrawn.
type DryRun struct {
	model.DryRun // without its Files
	Draft        *bundle.Bundle
	Inbox        *Inbox
}

// deliveryTimeout is how long a dry run waits for an agent's worker.
const deliveryTimeout = 5 * time.Second

var lastDryRunID atomic.Uint64

// DryRunner sends the tasks of one dry run to the agents, past the scheduler's commits. It belongs to one goroutine.
type DryRunner struct {
	*Inbox
	dispatcher *Dispatcher
	id         uint64
	draft      *bundle.Bundle
	involved   map[string]bool
}

// BeginDryRun begins one on the given files, or on the current release's if those are nil. The caller must end it.
func (d *Dispatcher) BeginDryRun(draft *bundle.Bundle) *DryRunner {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &DryRunner{NewInbox(), d, lastDryRunID.Add(1), cmp.Or(draft, d.files, &bundle.Bundle{}), map[string]bool{}}
}

// Send sends tasks. The inbox gets a result for each.
func (r *DryRunner) Send(ctx context.Context, assignments []schedule.Assignment) {
	tasks := map[string][]model.Task{}
	for _, assignment := range assignments {
		tasks[assignment.Agent] = append(tasks[assignment.Agent], *assignment.Task)
	}
	for agent, list := range tasks {
		r.involved[agent] = true
		if !r.deliver(ctx, agent, model.DryRun{ID: r.id, Tasks: list}) {
			for _, task := range list {
				r.Put(agent, model.Result{Action: task.Action, Outcome: model.Withdrawn})
			}
		}
	}
}

func (r *DryRunner) deliver(ctx context.Context, agent string, part model.DryRun) bool {
	ctx, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	select {
	case r.dispatcher.AgentQueue(agent).DryRuns <- &DryRun{DryRun: part, Draft: r.draft, Inbox: r.Inbox}:
		return true
	case <-ctx.Done():
		return false
	}
}

// End tells the agents that the dry run is over, even if ctx has ended. An agent that is not connected has
// ended it with its link.
func (r *DryRunner) End(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryTimeout)
	defer cancel()
	for _, agent := range r.dispatcher.Connected() {
		if r.involved[agent] {
			r.deliver(ctx, agent, model.DryRun{ID: r.id, Done: true})
		}
	}
}

// Inbox gathers the results of a dry run. Putting one in never blocks.
type Inbox struct {
	arrived wakeup.Signal
	mu      sync.Mutex
	reports []Report
}

// NewInbox returns an empty inbox.
func NewInbox() *Inbox { return &Inbox{arrived: wakeup.NewSignal()} }

// Put adds an agent's result.
func (in *Inbox) Put(agent string, result model.Result) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.reports = append(in.reports, Report{Agent: agent, Results: []model.Result{result}})
	in.arrived.Notify()
}

// Arrived fires when there may be something to Take.
func (in *Inbox) Arrived() <-chan struct{} { return in.arrived }

// Take empties the inbox.
func (in *Inbox) Take() []Report {
	in.mu.Lock()
	defer in.mu.Unlock()
	reports := in.reports
	in.reports = nil
	return reports
}
