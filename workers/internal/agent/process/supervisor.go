// Package process keeps the processes of host_process resources running. Each has a
// node, process/ADDRESS, that fails when it dies and starts it again, and a record in
// the agent's data folder, from which it starts with the agent.
//
// A process belongs to the Supervisor rather than to its node, so that a resource
// can change its address, and so its node, without a restart.
package process

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// A record may be out of date: a standby may have taken over, or the data folder may be an old
// copy. So recorded processes start only when the controller has said so, or has not for a while.
const (
	controllerTimeout = 3 * time.Second
	// electionTimeout holds once the controller has answered that no process is primary yet.
	electionTimeout = liveness.AgentLease + time.Second
)

// Supervisor implements command.Supervisor, and is safe for concurrent use.
type Supervisor struct {
	store      store
	logger     *zap.Logger
	background sync.WaitGroup // work that Deliver starts, and must not wait for

	recheck func(model.ResourceID)
	// decided is closed once this process is known to be primary, or not to be.
	decided     chan struct{}
	markDecided func()

	// mu guards the entries too. It is never held while a process or the disk is waited for.
	mu      sync.Mutex
	parent  *actors.Node
	entries map[model.ResourceID]*entry
	nodes   map[string]*entry
	// superseded holds from when another process is primary until this one is.
	superseded bool
	// startBy is when the recorded processes start, if nothing is decided by then.
	startBy time.Time
}

// Open reads the records in an agent's data folder, which the caller must have locked.
// Nothing runs until Resume. It is errors.NotSupported if a newer agent wrote one.
func Open(dataDir string, key *seal.Key, logger *zap.Logger) (*Supervisor, error) {
	s := &Supervisor{
		store: storeIn(dataDir, key), logger: logger, decided: make(chan struct{}),
		entries: map[model.ResourceID]*entry{}, nodes: map[string]*entry{},
	}
	s.markDecided = sync.OnceFunc(func() { close(s.decided) })
	recorded, err := s.store.load(logger)
	for _, process := range recorded {
		e := s.newEntry(process.Resource)
		e.process, e.recorded = process, true
	}
	return s, errors.Annotate(err, "reading the records of processes")
}

// Resume gives the recorded processes their nodes. Those, and all later ones, go below parent.
// It calls recheck, which must not block, for a process that does not stay up.
func (s *Supervisor) Resume(parent *actors.Node, recheck func(model.ResourceID)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parent, s.recheck, s.startBy = parent, recheck, time.Now().Add(controllerTimeout)
	for _, e := range s.entries {
		e.attach()
	}
}

// awaitRole returns when the recorded processes may start: once the agent knows its role, or has waited
// long enough.
func (s *Supervisor) awaitRole(ctx context.Context) error {
	for {
		s.mu.Lock()
		left := time.Until(s.startBy)
		s.mu.Unlock()
		if left <= 0 {
			return nil
		}
		select {
		case <-time.After(left):
		case <-s.decided:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Resources lists those that have a process here.
func (s *Supervisor) Resources() []model.ResourceID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.entries))
}

// Close stops what still runs, and keeps the records. The nodes must have stopped.
func (s *Supervisor) Close() {
	s.mu.Lock()
	for _, e := range s.entries {
		if e.child != nil {
			s.background.Go(e.child.stop)
		}
	}
	s.mu.Unlock()
	s.background.Wait()
}

// Deliver takes every message of a link, and does not block. It follows resources to their new addresses,
// and stops the processes of destroyed ones.
//
// Once another agent process is primary, it stops all processes and erases their records. Merely not being
// primary stops nothing, because no agent process is primary while its controller starts up.
func (s *Supervisor) Deliver(message model.ControllerMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range message.Destroyed {
		if e := s.entries[id]; e != nil {
			e.destroyed = true
			s.markObsolete(e, "its resource was destroyed")
		}
	}
	if message.Role != nil {
		s.takeRole(*message.Role)
	}
	for _, task := range message.Tasks {
		s.followAddress(task)
	}
	if message.Watches != nil {
		for _, watch := range message.Watches.Set {
			s.followAddress(watch.Task)
		}
	}
}

func (s *Supervisor) takeRole(role model.Role) {
	switch {
	case role.Superseded:
		for _, e := range s.entries {
			s.markObsolete(e, "another agent process is primary")
		}
	case !role.Primary:
		if time.Now().Before(s.startBy) {
			s.startBy = time.Now().Add(electionTimeout)
		}
		return
	}
	s.superseded = role.Superseded
	s.markDecided()
}

// markObsolete has a process stopped and forgotten in the background. The caller holds mu.
func (s *Supervisor) markObsolete(e *entry, why string) {
	if e.obsolete {
		return
	}
	e.obsolete = true
	s.logger.Info("stopping a process, because "+why, zap.String("address", string(e.process.Address)))
	s.background.Go(func() {
		e.changing.Lock()
		defer e.changing.Unlock()
		e.removeIfObsolete()
	})
}

// followAddress renames a process's node if its resource has moved. The caller holds mu.
func (s *Supervisor) followAddress(task model.Task) {
	if e := s.entries[task.Resource]; e != nil && e.node != "" && e.process.Address != task.Address {
		e.detach()
		e.process.Address = task.Address
		e.attach()
		s.background.Go(func() {
			if err := e.rewrite(); err != nil {
				s.logger.Error("cannot record a process's new address", zap.Error(err))
			}
		})
	}
}

// Start implements command.Supervisor.
func (s *Supervisor) Start(ctx context.Context, process command.Process) (command.Run, error) {
	if err := checkID(process.Resource); err != nil {
		return nil, err
	}
	// Imported state gives an object to a resource with another id.
	if e := s.find(process.Object); e != nil && e.id != process.Resource {
		if err := e.forget(process.Object); err != nil {
			return nil, err
		}
	}
	for {
		s.mu.Lock()
		if s.superseded {
			s.mu.Unlock()
			return nil, errSuperseded
		}
		e := s.entries[process.Resource]
		if e == nil {
			e = s.newEntry(process.Resource)
		}
		s.mu.Unlock()
		if run, err := e.replace(ctx, process); !errors.Is(err, errForgotten) {
			return run, err
		}
	}
}

// Keep implements command.Supervisor.
func (s *Supervisor) Keep(object string) error {
	e := s.find(object)
	if e == nil {
		return errForgotten
	}
	return e.keep()
}

// Running implements command.Supervisor. It waits for the first start after the agent's own.
func (s *Supervisor) Running(ctx context.Context, object, inputs string) bool {
	e := s.find(object)
	if e == nil {
		return false
	}
	wakeup.Await(ctx, e.tried)
	s.mu.Lock()
	defer s.mu.Unlock()
	return e.recorded && !e.obsolete && e.crashes < downAfter && e.process.Inputs == inputs && e.child != nil && e.child.Exit() == ""
}

// Conceal implements command.Supervisor.
func (s *Supervisor) Conceal(object string) error {
	if e := s.find(object); e != nil {
		return e.conceal()
	}
	return nil
}

// Stop implements command.Supervisor.
func (s *Supervisor) Stop(object string) error {
	s.mu.Lock()
	if e := s.entries[model.ResourceID(object)]; e != nil {
		object = e.process.Object
	}
	s.mu.Unlock()
	if e := s.find(object); e != nil {
		return e.forget(object)
	}
	return nil
}

func (s *Supervisor) find(object string) *entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		if object != "" && e.process.Object == object {
			return e
		}
	}
	return nil
}
