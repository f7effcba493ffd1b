// Package process keeps the processes of host_process resources running. Each has a
// node, process/ADDRESS, that fails when it dies and starts it again, and a record in
// the agent's data folder, from which it starts with the agent.
//
// A process belongs to the Supervisor rather than to its node, so that a resource
// can change its address, and so its node, without a restart.
package process

import (
	"context"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/model"
)

// Supervisor implements host.Supervisor, and is safe for concurrent use.
type Supervisor struct {
	store  store
	logger *zap.Logger
	chores sync.WaitGroup // what Deliver may not wait for

	// mu guards the entries too. It is never held while a process or the disk is waited for.
	mu      sync.Mutex
	parent  *actors.Node
	entries map[model.ResourceID]*entry
	nodes   map[string]*entry
	// superseded holds from when another process is primary until this one is.
	superseded bool
}

// Open reads the records in an agent's data folder, which the caller must have locked.
// Nothing runs until Resume. It is errors.NotSupported if a newer agent wrote one.
func Open(dataDir string, logger *zap.Logger) (*Supervisor, error) {
	s := &Supervisor{store: storeIn(dataDir), logger: logger, entries: map[model.ResourceID]*entry{}, nodes: map[string]*entry{}}
	kept, err := s.store.load(logger)
	for _, process := range kept {
		e := s.newEntry(process.Resource)
		e.process, e.kept = process, true
	}
	return s, errors.Annotate(err, "reading the records of processes")
}

// Resume starts the recorded processes. Their nodes, and all later ones, go below parent.
func (s *Supervisor) Resume(parent *actors.Node) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parent = parent
	for _, e := range s.entries {
		e.attach()
	}
}

// Close stops what still runs, and keeps the records. The nodes must have stopped.
func (s *Supervisor) Close() {
	s.mu.Lock()
	for _, e := range s.entries {
		if e.child != nil {
			s.chores.Go(e.child.stop)
		}
	}
	s.mu.Unlock()
	s.chores.Wait()
}

// Deliver takes every message of a link, and does not block. It follows resources to
// their new addresses. Once another process is primary, it stops all processes and erases
// their records. Merely not being primary stops nothing: no process is while its
// controller starts up.
func (s *Supervisor) Deliver(message model.ControllerMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if role := message.Role; role != nil && role.Superseded {
		s.standDown()
	} else if role != nil && role.Primary {
		s.superseded = false
	}
	for _, task := range message.Tasks {
		s.follow(task)
	}
	if message.Watches != nil {
		for _, watch := range message.Watches.Set {
			s.follow(watch.Task)
		}
	}
}

func (s *Supervisor) standDown() {
	s.superseded = true
	for _, e := range s.entries {
		if e.dismissed {
			continue
		}
		e.dismissed = true
		s.logger.Info("stopping a process, because another agent process is primary", zap.String("address", string(e.process.Address)))
		s.chores.Go(func() {
			e.turn.Lock()
			defer e.turn.Unlock()
			e.leaveIfDismissed()
		})
	}
}

func (s *Supervisor) follow(task model.Task) {
	if e := s.entries[task.Resource]; e != nil && e.node != "" && e.process.Address != task.Address {
		e.detach()
		e.process.Address = task.Address
		e.attach()
		s.chores.Go(func() {
			if err := e.rewrite(); err != nil {
				s.logger.Error("cannot record a process's new address", zap.Error(err))
			}
		})
	}
}

// Start implements host.Supervisor.
func (s *Supervisor) Start(ctx context.Context, process host.Process) (host.Run, error) {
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

// Keep implements host.Supervisor.
func (s *Supervisor) Keep(object string) error {
	e := s.find(object)
	if e == nil {
		return errForgotten
	}
	return e.keep()
}

// Running implements host.Supervisor. It waits for the first start after the agent's own.
func (s *Supervisor) Running(ctx context.Context, object, inputs string) bool {
	e := s.find(object)
	if e == nil {
		return false
	}
	select {
	case <-e.tried:
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return e.kept && !e.dismissed && e.process.Inputs == inputs && e.child != nil && e.child.Exit() == ""
}

// Stop implements host.Supervisor.
func (s *Supervisor) Stop(object string) error {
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
