package actors

import (
	"context"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/juju/errors"
	"go.uber.org/zap"
)

// phase says how far a host is in stopping. It only moves forward.
type phase int

const (
	live phase = iota
	stoppingChildren
	stoppingWorker
	over // the parent has been told, and will stop or restart the actor
)

const errInterrupted = errors.ConstError("interrupted")

// failure is the value that a host panics with. A panic is how Proto.Actor lets a child reach its parent's
// HandleFailure.
type failure struct {
	err    error
	ranFor time.Duration
}

// host is the actor of one node, from a start to the next restart. Each such period is called an
// incarnation. This file is about the host's own worker, and children.go about its children.
//
// Proto.Actor's own stop and restart signal all children at once, and can revive a
// stopping actor. So a host winds down by itself, and is stopped or restarted only
// afterwards, when it has neither a worker nor children, and only by its parent.
type host struct {
	tree *Tree
	// self is the parent's record of this node, of which only the fixed fields may be
	// read here. The root has none, and no worker.
	self    *child
	address address

	spawner    actor.Context
	supervisor actor.Supervisor

	phase    phase
	failure  failure     // why it winds down, unless it was only told to halt
	deadline *time.Timer // of the present phase

	kill      context.CancelFunc
	working   chan struct{} // closed when the worker has ended; nil once that is known
	startedAt time.Time

	children   map[string]*child
	byPID      map[string]*child
	declared   int        // children so far
	leaving    int        // children that were told to go, and are still here
	stopGroups [][]*child // the children that have yet to be stopped, during stoppingChildren
}

// Receive implements actor.Actor.
func (h *host) Receive(ctx actor.Context) {
	switch m := ctx.Message().(type) {
	case *actor.Started:
		h.begin(ctx)
	case envelope:
		if m.incarnation == h.address.incarnation && h.phase != over {
			m.body(h)
			h.advance()
		}
	case *actor.Terminated:
		h.childGone(h.byPID[m.Who.Id])
		h.advance()
	case *actor.Stopped:
		if h.self == nil {
			h.tree.finish(h.failure.err)
		}
	}
}

func (h *host) path() string {
	if h.self == nil {
		return ""
	}
	return h.self.entry.path
}

func (h *host) begin(ctx actor.Context) {
	h.spawner, h.supervisor = ctx, ctx.(actor.Supervisor)
	h.address.system, h.address.pid = ctx.ActorSystem(), ctx.Self()
	if h.self == nil {
		return
	}
	h.tree.registry.set(h.self.entry, Starting)
	workerCtx, kill := context.WithCancel(context.Background())
	h.kill, h.working = kill, make(chan struct{})
	node := &Node{address: h.address, path: h.path()}
	go func(working chan struct{}) {
		err := run(workerCtx, h.self.spec, node, h.tree.registry.straggler(h.self.entry))
		close(working)
		node.address.send(func(h *host) { h.workerEnded(err) })
	}(h.working)
}

func (h *host) workerStarted() {
	h.startedAt = time.Now()
	if h.phase == live {
		h.tree.registry.set(h.self.entry, Running)
	}
}

func (h *host) workerEnded(err error) {
	h.working = nil
	h.kill()
	switch {
	case IsFatal(err):
		h.tree.config.Logger.Debug("a worker failed for good", describe(h.path(), err)...) // Wait's caller reports it
		h.windDown(err)
	case err == nil && h.phase == live:
		self, incarnation := h.self, h.address.incarnation
		self.entry.parent.send(func(parent *host) { parent.childFinished(self, incarnation) })
	case err != nil && h.phase == live:
		h.tree.registry.failed(h.self.entry, err)
		h.windDown(err)
	case err != nil:
		h.tree.config.Logger.Warn("a worker failed as it stopped", describe(h.path(), err)...)
	}
}

func (h *host) workerOverdue() {
	if h.working == nil {
		return
	}
	timeout := h.tree.config.StopTimeout
	h.tree.config.Logger.Error("a worker did not stop, and is left behind", zap.String("worker", h.path()), zap.Duration("waited", timeout))
	h.tree.registry.abandon(h.path(), h.working, "a worker here did not stop within "+timeout.String())
	h.working = nil
}

// halt winds the node down, so that it can be stopped.
func (h *host) halt() { h.windDown(nil) }

// interrupt winds the node down and makes it fail, so that it is restarted.
func (h *host) interrupt() { h.windDown(errInterrupted) }

// windDown begins to stop the node: first its children, then its worker. It keeps the first cause that it
// is given, unless a fatal one follows.
func (h *host) windDown(cause error) {
	firstCause := cause != nil && h.failure.err == nil
	firstFatal := IsFatal(cause) && !IsFatal(h.failure.err)
	if firstCause || firstFatal {
		h.failure = failure{err: cause}
		if !h.startedAt.IsZero() {
			h.failure.ranFor = time.Since(h.startedAt)
		}
	}
	if h.phase != live {
		return
	}
	h.phase = stoppingChildren
	h.stopGroups = stopOrder(h.children)
	h.deadline = h.address.sendAfter(h.tree.config.StopTimeout, (*host).childrenOverdue)
	if h.self != nil {
		h.tree.registry.set(h.self.entry, Stopping)
	}
}

// advance takes every step of winding down that has become possible.
func (h *host) advance() {
	if h.phase == stoppingChildren {
		for h.leaving == 0 && len(h.stopGroups) > 0 {
			h.stopNextGroup()
		}
		if len(h.children) > 0 {
			return
		}
		h.phase = stoppingWorker
		h.deadline.Stop()
		if h.working != nil {
			h.kill()
			h.deadline = h.address.sendAfter(h.tree.config.StopTimeout, (*host).workerOverdue)
		}
	}
	if h.phase != stoppingWorker || h.working != nil {
		return
	}
	h.phase = over
	h.deadline.Stop()
	switch {
	case h.self == nil:
		h.spawner.Stop(h.address.pid)
	case h.failure.err == nil:
		self := h.self
		self.entry.parent.send(func(parent *host) { parent.supervisor.StopChildren(self.address.pid) })
	default:
		// This also suspends the mailbox, so that nothing meant for the next
		// incarnation can arrive before the restart does.
		panic(h.failure)
	}
}
