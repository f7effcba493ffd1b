package environment

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/workers/internal/controller/remoteagent"
)

// Config is what the environments' workers need.
type Config struct {
	DB         *state.DB
	Controller string
	Addresses  []string
	Local      []string // where this process reaches its own facades
	Loader     *config.Loader
	Deploy     *deploy.Service // for the commits of sources
	LogDir     string
	Expected   []string      // agents that this process starts in every environment
	AgentLease time.Duration // 0 for the default
	ConsoleURL *url.URL      // optional
	Logger     *zap.Logger
}

// Set knows the environments' workers that are running. It is safe for concurrent use.
type Set struct {
	config    Config
	heartbeat remoteagent.Heartbeat // run by the worker that Start starts

	mu       sync.Mutex
	running  map[state.EnvironmentID]*Environment
	added    chan struct{} // closed and replaced when running gains one
	draining bool
}

// NewSet returns a set that is empty until Start runs.
func NewSet(c Config) *Set {
	return &Set{
		config: c, heartbeat: remoteagent.Heartbeat{Lease: c.AgentLease},
		running: map[state.EnvironmentID]*Environment{}, added: make(chan struct{}),
	}
}

// register makes Running and Await return a worker that has started.
func (s *Set) register(id state.EnvironmentID, e *Environment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running[id] = e
	if s.draining {
		e.Dispatcher.Drain()
	}
	close(s.added)
	s.added = make(chan struct{})
}

func (s *Set) unregister(id state.EnvironmentID, e *Environment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running[id] == e {
		delete(s.running, id)
	}
}

// Running returns an environment's worker, or nil if it does not run here now.
func (s *Set) Running(id state.EnvironmentID) *Environment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.running[id]
}

var errElsewhere = errors.NewNotYetAvailable(nil, "this controller does not run that environment")

// Await returns an environment's worker, allowing it a moment to start. It asks the database who owns the
// environment first. A worker that has not yet noticed the loss of its environment would hand an agent
// tasks that have ended since.
func (s *Set) Await(ctx context.Context, id state.EnvironmentID) (*Environment, error) {
	placement, err := s.config.DB.Placement(ctx, id)
	if err != nil {
		return nil, err
	}
	if placement.Owner != s.config.Controller {
		return nil, errElsewhere
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for {
		s.mu.Lock()
		e, added := s.running[id], s.added
		s.mu.Unlock()
		if e != nil && e.tenure >= placement.Tenure {
			return e, nil
		}
		if !wakeup.Await(ctx, added) {
			return nil, errElsewhere
		}
	}
}

// Drain starts nothing new, and returns when the running actions' results are saved or ctx ends.
func (s *Set) Drain(ctx context.Context) {
	s.mu.Lock()
	s.draining = true
	running := slices.Collect(maps.Values(s.running))
	s.mu.Unlock()
	for _, e := range running {
		e.Dispatcher.Drain()
	}
	for _, e := range running {
		e.Dispatcher.AwaitIdle(ctx)
	}
}
