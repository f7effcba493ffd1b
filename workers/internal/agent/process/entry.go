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
)

const (
	errForgotten  = errors.ConstError("the process was stopped for good")
	errSuperseded = errors.ConstError("another process is this agent's primary")
)

const (
	// A process is down once this many of its lives in a row have been shorter than steadyTime,
	// and until one is not. A single crash is mended by the restart, and is no drift.
	downAfter  = 3
	steadyTime = 5 * time.Second
)

// entry is one resource's process.
type entry struct {
	*Supervisor
	id model.ResourceID
	// turn is held, before mu, to start a child and to change the record. A child starts
	// only when the one before it has ended.
	turn sync.Mutex
	// tried is closed once a start has been attempted, or none ever will be.
	tried     chan struct{}
	markTried func()

	process   command.Process
	kept      bool   // process was ready, and is what the record holds
	child     *child // the latest, which may have ended
	unclaimed bool   // replace started child, and no node's worker has had it yet
	node      string // empty while it has none
	tenure    int    // rises when a node is given up, which tells its worker to leave the child alone
	dismissed bool   // it is to be forgotten by whoever has the next turn, even if the agent is primary again by then
	destroyed bool   // it is dismissed because its object is gone
	forgotten bool
	crashes   int // short lives and failed starts in a row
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
	if e.nodes[e.node] != nil { // its last holder has yet to be destroyed, or to learn of its own move
		e.node += "#" + string(e.id)
	}
	e.nodes[e.node] = e
	tenure := e.tenure
	e.parent.Add(actors.Spec{Name: e.node, Start: func(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
		return e.supervise(ctx, tenure)
	}})
}

func (e *entry) detach() {
	if e.node != "" {
		e.parent.Remove(e.node)
		delete(e.nodes, e.node)
	}
	e.node = ""
	e.tenure++
}

// halt needs turn.
func (e *entry) halt() {
	e.mu.Lock()
	e.detach()
	old := e.child
	e.child, e.kept, e.crashes = nil, false, 0
	e.mu.Unlock()
	if old != nil {
		old.stop()
	}
}

// replace leaves the record as it is, so that the agent starts with the last process that was ready.
func (e *entry) replace(ctx context.Context, process command.Process) (command.Run, error) {
	e.turn.Lock()
	defer e.turn.Unlock()
	defer e.markTried()
	if e.leaveIfDismissed(); e.forgotten {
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
	e.halt()
	e.mu.Lock()
	e.process = process
	e.mu.Unlock()
	started, err := startChild(ctx, process, e.store)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.child, e.unclaimed = started, err == nil
	e.attach()
	if err != nil {
		return nil, err
	}
	return started, nil
}

func (e *entry) keep() error {
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.leaveIfDismissed(); e.forgotten {
		return errForgotten
	}
	if err := e.save(); err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.kept = true
	return nil
}

// conceal is for a process whose arguments have become sensitive while it runs.
func (e *entry) conceal() error {
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.process.Sensitive || !e.kept {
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
	e.turn.Lock()
	defer e.turn.Unlock()
	if !e.kept {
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

// forget erases the record first: should the agent die in between, so does the process.
func (e *entry) forget(object string) error {
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.forgotten || e.process.Object != object {
		return nil
	}
	if err := e.store.erase(e.id); err != nil {
		return errors.Annotate(err, "erasing the record of the process")
	}
	e.halt()
	e.store.sweep(e.id)
	e.leave()
	return nil
}

// leaveIfDismissed needs turn. The process's output is kept, unless its resource was destroyed.
func (e *entry) leaveIfDismissed() {
	e.mu.Lock()
	due, destroyed := e.dismissed && !e.forgotten, e.destroyed
	e.mu.Unlock()
	if !due {
		return
	}
	if err := e.store.erase(e.id); err != nil {
		e.logger.Error("cannot erase the record of a process, so it will start again with the agent", zap.Error(err))
	}
	e.halt()
	if destroyed {
		e.store.sweep(e.id)
	}
	e.leave()
}

// leave needs turn.
func (e *entry) leave() {
	e.markTried()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.forgotten = true
	delete(e.entries, e.id)
}

// supervise returns the worker of one life of the process.
func (e *entry) supervise(ctx context.Context, tenure int) (actors.Worker, error) {
	if err := e.awaitRole(ctx); err != nil {
		return nil, err
	}
	c, err := e.claim(ctx, tenure)
	if err != nil {
		e.noteLife(tenure, false)
		return nil, err
	}
	return catacomb.Go(func(ctx context.Context) error {
		if c == nil {
			<-ctx.Done() // its node is being removed
			return nil
		}
		select {
		case <-c.exited:
			e.noteLife(tenure, false)
		case <-time.After(steadyTime):
			e.noteLife(tenure, true)
		case <-ctx.Done():
		}
		select {
		case <-c.Ended():
		case <-ctx.Done():
		}
		e.mu.Lock()
		current := e.tenure == tenure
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

// noteLife counts crashes, and asks for a drift check while the process is down and when it is back.
func (e *entry) noteLife(tenure int, steady bool) {
	e.mu.Lock()
	before := e.crashes
	switch {
	case e.tenure != tenure:
	case steady:
		e.crashes = 0
	default:
		e.crashes++
	}
	news := e.crashes != before && max(e.crashes, before) >= downAfter
	e.mu.Unlock()
	if news {
		e.recheck(e.id)
	}
}

// claim returns the child that runs, starting one if need be. It returns none to a node that
// was given up, or is about to be.
func (e *entry) claim(ctx context.Context, tenure int) (*child, error) {
	e.turn.Lock()
	defer e.turn.Unlock()
	e.mu.Lock()
	process, last, unclaimed, current := e.process, e.child, e.unclaimed, e.tenure == tenure && !e.dismissed
	e.unclaimed = unclaimed && !current
	e.mu.Unlock()
	if !current {
		return nil, nil
	}
	if last != nil {
		if unclaimed || last.Exit() == "" {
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
