package process

import (
	"context"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

const (
	errForgotten  = errors.ConstError("the process was stopped for good")
	errSuperseded = errors.ConstError("another process is this agent's primary")
)

const (
	// A process counts as down once downAfter runs in a row have been shorter than steadyTime, and until
	// one lasts longer. A single crash is cured by the restart, and is not drift.
	downAfter  = 3
	steadyTime = 5 * time.Second
)

// entry is one resource's process.
type entry struct {
	*Supervisor
	id model.ResourceID
	// changing is held while a child is started or the record is changed. It is locked before mu. A child
	// starts only when the one before it has ended.
	changing sync.Mutex
	// tried is closed once a start has been attempted, or none ever will be.
	tried     chan struct{}
	markTried func()

	process    command.Process
	recorded   bool   // process became ready, and is what the record on disk holds
	child      *child // the latest, which may have ended
	untaken    bool   // replace has started child, and no node's worker has taken it yet
	node       string // empty while it has none
	generation int    // rises when a node is given up, which tells its worker to leave the child alone
	obsolete   bool   // whoever next holds changing removes it, even if the agent is primary again by then
	destroyed  bool   // it is obsolete because its object was destroyed
	forgotten  bool
	crashes    int // short runs and failed starts in a row
}

// newEntry, attach and detach need mu.

func (s *Supervisor) newEntry(id model.ResourceID) *entry {
	e := &entry{Supervisor: s, id: id, tried: make(chan struct{})}
	e.markTried = sync.OnceFunc(func() { close(e.tried) })
	s.entries[id] = e
	return e
}

func (e *entry) attach() {
	e.node = "process/" + string(e.process.Address)
	if e.nodes[e.node] != nil { // another resource had this address, and has yet to be destroyed or moved
		e.node += "#" + string(e.id)
	}
	e.nodes[e.node] = e
	generation := e.generation
	e.parent.Add(actors.Spec{Name: e.node, Start: func(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
		return e.supervise(ctx, generation)
	}})
}

func (e *entry) detach() {
	if e.node != "" {
		e.parent.Remove(e.node)
		delete(e.nodes, e.node)
	}
	e.node = ""
	e.generation++
}

// stopChild gives up the node and stops the process. The caller holds changing.
func (e *entry) stopChild() {
	e.mu.Lock()
	e.detach()
	old := e.child
	e.child, e.recorded, e.crashes = nil, false, 0
	e.mu.Unlock()
	if old != nil {
		old.stop()
	}
}

// replace stops the running child and starts a new one. It leaves the record as it is, so that after a
// restart the agent starts the last process that became ready.
func (e *entry) replace(ctx context.Context, process command.Process) (command.Run, error) {
	e.changing.Lock()
	defer e.changing.Unlock()
	defer e.markTried()
	e.removeIfObsolete()
	if e.forgotten {
		return nil, errForgotten
	}
	// A program that cannot even be found is no reason to stop the one that runs.
	if _, err := process.Command(); err != nil {
		e.mu.Lock()
		defer e.mu.Unlock()
		if e.process.Object == "" {
			e.forgotten = true
			delete(e.entries, e.id)
		}
		return nil, err
	}
	e.stopChild()
	e.mu.Lock()
	e.process = process
	e.mu.Unlock()
	started, err := startChild(ctx, process, e.store)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.child, e.untaken = started, err == nil
	e.attach()
	if err != nil {
		return nil, err
	}
	return started, nil
}

// keep records the process, which has become ready, so that it starts with the agent.
func (e *entry) keep() error {
	e.changing.Lock()
	defer e.changing.Unlock()
	e.removeIfObsolete()
	if e.forgotten {
		return errForgotten
	}
	if err := e.save(); err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.recorded = true
	return nil
}

// conceal seals the output of a process whose arguments have become sensitive while it runs.
func (e *entry) conceal() error {
	e.changing.Lock()
	defer e.changing.Unlock()
	if e.process.Sensitive || !e.recorded {
		return nil
	}
	if e.child != nil {
		e.child.seal()
	}
	e.mu.Lock()
	e.process.Sensitive = true
	e.mu.Unlock()
	return e.save()
}

func (e *entry) rewrite() error {
	e.changing.Lock()
	defer e.changing.Unlock()
	if !e.recorded {
		return nil
	}
	return e.save()
}

func (e *entry) save() error {
	e.mu.Lock()
	process := e.process
	e.mu.Unlock()
	return errors.Annotate(e.store.save(process), "recording the process")
}

// forget stops the process for good. It erases the record first: if the agent dies in between, the process
// dies with it and does not start again.
func (e *entry) forget(object string) error {
	e.changing.Lock()
	defer e.changing.Unlock()
	if e.forgotten || e.process.Object != object {
		return nil
	}
	if err := e.store.erase(e.id); err != nil {
		return errors.Annotate(err, "erasing the record of the process")
	}
	e.stopChild()
	e.store.removeFiles(e.id)
	e.unregister()
	return nil
}

// removeIfObsolete stops and forgets a process that is obsolete. Its output is kept, unless its resource
// was destroyed. The caller holds changing.
func (e *entry) removeIfObsolete() {
	e.mu.Lock()
	due, destroyed := e.obsolete && !e.forgotten, e.destroyed
	e.mu.Unlock()
	if !due {
		return
	}
	if err := e.store.erase(e.id); err != nil {
		e.logger.Error("cannot erase the record of a process, so it will start again with the agent", zap.Error(err))
	}
	e.stopChild()
	if destroyed {
		e.store.removeFiles(e.id)
	}
	e.unregister()
}

// unregister removes the entry from the Supervisor. The caller holds changing.
func (e *entry) unregister() {
	e.markTried()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.forgotten = true
	delete(e.entries, e.id)
}

// supervise returns the worker for one run of the process. The worker fails when the process ends.
func (e *entry) supervise(ctx context.Context, generation int) (actors.Worker, error) {
	if err := e.awaitRole(ctx); err != nil {
		return nil, err
	}
	c, err := e.takeChild(ctx, generation)
	if err != nil {
		e.noteRun(generation, false)
		return nil, err
	}
	return catacomb.Go(func(ctx context.Context) error {
		if c == nil {
			<-ctx.Done() // its node is being removed
			return nil
		}
		select {
		case <-c.exited:
			e.noteRun(generation, false)
		case <-time.After(steadyTime):
			e.noteRun(generation, true)
		case <-ctx.Done():
		}
		wakeup.Await(ctx, c.Ended())
		e.mu.Lock()
		current := e.generation == generation
		e.mu.Unlock()
		switch {
		case !current:
			<-ctx.Done()
		case ctx.Err() != nil:
			c.stop()
		default:
			return errors.Errorf("the process ended with %s; its output is in %s", c.Exit(), c.LogFile())
		}
		return nil
	}), nil
}

// noteRun counts crashes. It asks for a drift check at each crash while the process is down, and when it
// is back.
func (e *entry) noteRun(generation int, steady bool) {
	e.mu.Lock()
	before := e.crashes
	switch {
	case e.generation != generation:
	case steady:
		e.crashes = 0
	default:
		e.crashes++
	}
	report := e.crashes != before && max(e.crashes, before) >= downAfter
	e.mu.Unlock()
	if report {
		e.recheck(e.id)
	}
}

// takeChild returns the running child, and starts one if there is none. It returns nil to a node that was
// given up, or is about to be.
func (e *entry) takeChild(ctx context.Context, generation int) (*child, error) {
	e.changing.Lock()
	defer e.changing.Unlock()
	e.mu.Lock()
	process, last, untaken, current := e.process, e.child, e.untaken, e.generation == generation && !e.obsolete
	e.untaken = untaken && !current
	e.mu.Unlock()
	if !current {
		return nil, nil
	}
	if last != nil {
		if untaken || last.Exit() == "" {
			return last, nil
		}
		last.stop()
	}
	defer e.markTried()
	started, err := startChild(ctx, process, e.store)
	if err != nil && process.Sensitive {
		return nil, errors.New("cannot start the process, which has sensitive arguments; `reeve repair` shows why")
	} else if err != nil {
		return nil, errors.Annotate(err, "starting the process")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.child = started
	return started, nil
}
