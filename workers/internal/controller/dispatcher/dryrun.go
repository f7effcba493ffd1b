package dispatcher

import (
	"sync"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// DryRun is part of a dry run, on its way to an agent's worker. Each of its tasks
// gets exactly one result, if need be one that says it was withdrawn.
type DryRun struct {
	model.DryRun // without its Files
	Draft        *bundle.Bundle
	Inbox        *Inbox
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
