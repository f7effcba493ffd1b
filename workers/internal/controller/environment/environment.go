// Package environment runs one worker for each environment that this controller
// owns. That worker's children are the environment's scheduler, its action log and a
// worker for each of its agents, offers, relations and webhooks, and for its source.
package environment

import (
	"context"
	"maps"
	"path/filepath"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/workers/internal/controller/actionlog"
	"github.com/reeve/reeve/workers/internal/controller/checkpoints"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
	"github.com/reeve/reeve/workers/internal/controller/expiry"
	"github.com/reeve/reeve/workers/internal/controller/remoteagent"
	"github.com/reeve/reeve/workers/internal/controller/scheduler"
)

// timeout is how long a caller waits for a worker that is starting. Agents dial again after it.
const timeout = 5 * time.Second

// Environment is one run of an environment's worker.
type Environment struct {
	db         *state.DB
	Dispatcher *dispatcher.Dispatcher

	tenure    int64 // for which it was started
	node      *actors.Node
	started   time.Time
	addresses []string
	heartbeat *remoteagent.Heartbeat
	logger    *zap.Logger

	mu     sync.Mutex
	agents map[string]bool // that have a worker
}

func (s *Set) startEnvironment(ctx context.Context, node *actors.Node, env state.Owned) (actors.Worker, error) {
	agents, err := agentdb.AgentNames(ctx, s.config.DB, env.ID)
	if err != nil {
		return nil, errors.Annotate(err, "listing the agents")
	}
	e := &Environment{db: s.config.DB,
		Dispatcher: dispatcher.New(), tenure: env.Tenure, node: node, started: time.Now(), agents: map[string]bool{},
		addresses: s.config.Addresses, heartbeat: &s.heartbeat, logger: s.config.Logger.With(zap.String("env", env.Name)),
	}
	// Children stop in reverse order, so the log sees the scheduler's last commit.
	node.Add(actors.Spec{Name: "log", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
		return actionlog.New(actionlog.Config{DB: s.config.DB, Environment: env.ID, File: filepath.Join(s.config.LogDir, env.Name+".log")}), nil
	}})
	node.Add(actors.Spec{Name: "scheduler", Start: func(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
		return scheduler.Start(ctx, scheduler.Config{
			DB: s.config.DB, Environment: env.ID, Controller: s.config.Controller, Dispatcher: e.Dispatcher,
			Loader: s.config.Loader, Expected: s.config.Expected, AgentLease: s.config.AgentLease, Logger: e.logger,
		})
	}})
	node.Add(actors.Spec{Name: "checkpoints", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
		return checkpoints.New(checkpoints.Config{DB: s.config.DB, Environment: env.ID, Controller: s.config.Controller, Logger: e.logger}), nil
	}})
	node.Add(actors.Spec{Name: "expiry", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
		return expiry.New(expiry.Config{DB: s.config.DB, Environment: env.Environment, Controller: s.config.Controller, Logger: e.logger}), nil
	}})
	for _, name := range agents {
		e.addAgent(name)
	}
	s.register(env.ID, e)
	return catacomb.Go(func(ctx context.Context) error {
		defer s.unregister(env.ID, e)
		defer e.watchWebhooks(s.config, env.Environment)()
		defer e.watchSource(s.config, env.Environment)()
		var watching sync.WaitGroup
		defer watching.Wait()
		watching.Go(func() { e.watchOffersAndRelations(ctx, s.config, env.Environment) })
		e.watchRemovals(ctx, s.config.DB, env.ID)
		return nil
	}), nil
}

// follow calls update after each of a watcher's events until ctx ends, and then stops the watcher. It
// retries during a database outage instead of failing, because a restart would drop every agent's link.
func (e *Environment) follow(ctx context.Context, watcher *state.Watcher, what string, update func() error) {
	defer watcher.Kill()
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-watcher.Changes():
		case <-retry:
		}
		if err := update(); err != nil {
			e.logger.Debug("cannot list "+what, zap.Error(err))
			retry = time.After(timeout)
		}
	}
}

// replaceChildren turns one set of children into another, by name. Those that are in both keep running.
func (e *Environment) replaceChildren(children, wanted map[string]actors.Spec) {
	for name := range children {
		if _, ok := wanted[name]; !ok {
			e.node.Remove(name)
		}
	}
	for name, spec := range wanted {
		if _, ok := children[name]; !ok {
			e.node.Add(spec)
		}
	}
}

// watchRemovals stops the workers of agents that are removed, until ctx ends.
func (e *Environment) watchRemovals(ctx context.Context, db *state.DB, id state.EnvironmentID) {
	e.follow(ctx, agentdb.WatchRemovals(db, id), "the agents", func() error {
		// The workers are listed before the query, so that an agent that joins meanwhile is not taken for
		// removed.
		e.mu.Lock()
		gone := maps.Clone(e.agents)
		e.mu.Unlock()
		names, err := agentdb.AgentNames(ctx, db, id)
		if err != nil {
			return err
		}
		for _, name := range names {
			delete(gone, name)
		}
		for name := range gone {
			e.removeAgent(name)
		}
		return nil
	})
}

func (e *Environment) removeAgent(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.agents, name)
	e.node.Remove("agent/" + name)
	e.Dispatcher.RemoveAgent(name)
}

func (e *Environment) addAgent(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.agents[name] = true
	e.node.Add(actors.Spec{Name: "agent/" + name, Start: func(context.Context, *actors.Node) (actors.Worker, error) {
		return remoteagent.New(remoteagent.Config{
			Name: name, AgentQueue: e.Dispatcher.AgentQueue(name), Heartbeat: e.heartbeat, Addresses: e.addresses, Logger: e.logger,
			ReadPiece: func(ctx context.Context, sum string, size int64, n int) ([]byte, error) {
				return releasedb.Piece(ctx, e.db, sum, size, n)
			},
		})
	}})
}

// AwaitAgents waits for the named agents to connect, but only during the first seconds after this worker
// has started.
func (e *Environment) AwaitAgents(ctx context.Context, names []string) {
	ctx, cancel := context.WithDeadline(ctx, e.started.Add(timeout))
	defer cancel()
	for _, name := range names {
		e.Dispatcher.AgentQueue(name).AwaitFirstConnection(ctx)
	}
}

// Attach hands a link to its agent's worker, and returns when that has let go of it.
func (e *Environment) Attach(ctx context.Context, agent string, hello model.Hello, link model.AgentLink) error {
	e.addAgent(agent)
	incoming := dispatcher.NewIncomingLink(hello, link)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	select {
	case e.Dispatcher.AgentQueue(agent).Links <- incoming:
		cancel() // its timer need not last as long as the link
		return incoming.Await()
	case <-ctx.Done():
		return errors.NotYetAvailablef("the worker of agent %s", agent)
	}
}
