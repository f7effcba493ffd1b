// Package deployer runs the tasks that an agent is sent: each at most once, one at
// a time for each resource, and a bounded number for each provider configuration.
//
// A change that is cut off may leave an object that nobody knows of. So running
// actions belong to the Deployer, which lasts as long as the agent, and not to its
// worker, which only takes in new messages and can be restarted at any moment.
package deployer

import (
	"context"
	"slices"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/workers/internal/agent/journal"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

// maxLiveBatches bounds the batches of log lines that wait for the link. Further ones are dropped.
const maxLiveBatches = 64

// Config is what a Deployer needs.
type Config struct {
	Work    *workfolder.Folder // which only the Deployer's worker changes
	Journal *journal.Journal
	Cache   handler.Cache
	// Run carries out a task in a folder, as handler.Run does.
	Run func(ctx context.Context, task model.Task, dir string, hooks handler.Hooks) model.Result
	// CheckLease returns why no change may begin now, or nil.
	CheckLease func() error
	Logger     *zap.Logger
}

// Deployer is safe for concurrent use.
type Deployer struct {
	config Config
	wake   wakeup.Signal
	live   chan model.LiveLog
	claims chan model.Claim

	actions context.Context
	abort   context.CancelFunc

	mu    sync.Mutex
	inbox []model.ControllerMessage // a message leaves only once it is handled
	// preparing is closed once the files of the inbox's messages are in the work folder, or folderErr says
	// why they cannot be put there. It is nil while the inbox has no files.
	preparing   chan struct{}
	folderErr   error
	parallelism int
	// An operation is in open from its admission until the journal has its result. So a task that is sent
	// again is always recognised, by one of the two.
	open      map[model.ActionID]*operation
	resources map[model.ResourceID]resourceQueue
	lanes     map[model.ProviderName]*lane
	draining  bool
	idle      chan struct{} // closed when draining, with nothing open
}

// New returns a Deployer that runs nothing until its worker is started.
func New(config Config) *Deployer {
	d := &Deployer{
		config: config, wake: wakeup.NewSignal(), parallelism: 1, idle: make(chan struct{}), live: make(chan model.LiveLog, maxLiveBatches),
		claims: make(chan model.Claim),
		open:   map[model.ActionID]*operation{}, resources: map[model.ResourceID]resourceQueue{}, lanes: map[model.ProviderName]*lane{},
	}
	d.actions, d.abort = context.WithCancel(context.Background())
	return d
}

// Deliver hands over a message's role, files and tasks, and does not block.
func (d *Deployer) Deliver(message model.ControllerMessage) {
	if message.Role == nil && message.Files == nil && len(message.Tasks) == 0 {
		return
	}
	message = model.ControllerMessage{Role: message.Role, Files: message.Files, Tasks: message.Tasks}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		d.admit(message.Tasks, "", nil)
		return
	}
	d.enqueue(message)
}

// enqueue needs d.mu.
func (d *Deployer) enqueue(message model.ControllerMessage) {
	d.inbox = append(d.inbox, message)
	if d.preparing == nil && (message.Files != nil || d.folderErr != nil) {
		d.preparing = make(chan struct{})
	}
	d.wake.Notify()
}

// Dir returns the folder to run in, once it has the files that were delivered so far.
func (d *Deployer) Dir(ctx context.Context) (string, error) {
	d.mu.Lock()
	if d.folderErr != nil && len(d.inbox) == 0 && !d.draining {
		d.enqueue(model.ControllerMessage{}) // this makes the worker try again
	}
	preparing := d.preparing
	d.mu.Unlock()
	if preparing != nil && !wakeup.Await(ctx, preparing) {
		return "", ctx.Err()
	}
	d.mu.Lock()
	folderErr := d.folderErr
	d.mu.Unlock()
	if folderErr != nil {
		return "", folderErr
	}
	return d.config.Work.Dir()
}

// Live delivers what running actions log.
func (d *Deployer) Live() <-chan model.LiveLog { return d.live }

// Acting reports whether a task for the resource was delivered and has not ended.
func (d *Deployer) Acting(resource model.ResourceID) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.resources[resource] != nil || slices.ContainsFunc(d.inbox, func(message model.ControllerMessage) bool {
		return slices.ContainsFunc(message.Tasks, func(task model.Task) bool { return task.Resource == resource })
	})
}

// Running counts the actions that were admitted and have not ended.
func (d *Deployer) Running() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.open)
}

// Using reports whether an action runs on the provider configuration.
func (d *Deployer) Using(provider model.ProviderName) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.lanes[provider] != nil
}

// Start starts the worker that takes in what was delivered.
func (d *Deployer) Start(context.Context, *actors.Node) (actors.Worker, error) {
	return catacomb.Go(func(ctx context.Context) error {
		for ctx.Err() == nil {
			if message, ok := d.peek(); ok {
				d.handle(ctx, message)
				continue
			}
			wakeup.Await(ctx, d.wake)
		}
		return nil
	}), nil
}

func (d *Deployer) peek() (model.ControllerMessage, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.inbox) == 0 {
		return model.ControllerMessage{}, false
	}
	return d.inbox[0], true
}

func (d *Deployer) handle(ctx context.Context, message model.ControllerMessage) {
	if message.Files != nil {
		d.config.Work.Want(*message.Files)
	}
	dir, err := d.config.Work.Prepare(ctx)
	if err != nil && ctx.Err() != nil {
		return // the next worker takes the same message
	}
	err = errors.Annotate(err, "preparing the agent's work folder")
	if err != nil && !errors.Is(err, handler.ErrWithdrawn) {
		d.config.Logger.Error("no action can run", zap.Error(err))
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		return // Drain has emptied the inbox
	}
	if message.Role != nil {
		d.parallelism = max(1, message.Role.Parallelism+message.Role.SlowCreates)
		for name := range d.lanes {
			d.fillLane(name)
		}
	}
	d.admit(message.Tasks, dir, err)
	d.inbox[0] = model.ControllerMessage{}
	d.inbox, d.folderErr = d.inbox[1:], err
	if d.preparing != nil && !slices.ContainsFunc(d.inbox, func(next model.ControllerMessage) bool { return next.Files != nil }) {
		close(d.preparing)
		d.preparing = nil
	}
}

// Drain withdraws every task that has not begun, and all that come later. The
// channel is closed once the journal has the results of all the others.
func (d *Deployer) Drain() <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		return d.idle
	}
	d.draining = true
	for _, op := range d.open {
		if !op.begun {
			d.finish(op, op.untouched(model.Withdrawn, errStopping))
		}
	}
	for _, message := range d.inbox {
		d.admit(message.Tasks, "", nil)
	}
	d.inbox = nil
	if len(d.open) == 0 {
		close(d.idle)
	}
	return d.idle
}

// Abort is like Drain, and also asks the running actions to stop where they are. Their results are
// journaled as usual.
func (d *Deployer) Abort() <-chan struct{} {
	defer d.abort()
	return d.Drain()
}
