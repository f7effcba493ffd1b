package daemon

import (
	"context"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/workers"
)

// agentsNode has a child for each environment, under that one's name.
const agentsNode = "agents"

// defaultAgents runs an agent named "default" for each environment. They reach the
// controller through its facade, as any other agent does.
type defaultAgents struct {
	controller *controller
	linked     chan struct{} // closed when the default environment's agent first has a link
	markLinked sync.Once

	mu       sync.Mutex
	running  map[string]*workers.Agent // by path
	draining bool
}

func newDefaultAgents(c *controller) *defaultAgents {
	return &defaultAgents{controller: c, linked: make(chan struct{}), running: map[string]*workers.Agent{}}
}

// start is the Start of agentsNode, which is added once the database is open.
func (d *defaultAgents) start(_ context.Context, node *actors.Node) (actors.Worker, error) {
	db := d.controller.core().db
	return catacomb.Go(func(ctx context.Context) error {
		watcher := db.WatchEnvironments()
		defer watcher.Kill()
		served := map[string]state.EnvironmentID{}
		for wakeup.Await(ctx, watcher.Changes()) {
			// If this worker failed, an outage would stop the agents and their running actions.
			var environments []state.Environment
			err := d.controller.retryOutages(ctx, func() (err error) { environments, err = db.Environments(ctx); return err })
			if err != nil {
				return err
			}
			specs := make([]actors.Spec, len(environments))
			before := served
			served = make(map[string]state.EnvironmentID, len(environments))
			for i, env := range environments {
				if id, ok := before[env.Name]; ok && id != env.ID {
					node.Remove(env.Name) // it serves an earlier environment of this name
				}
				specs[i], served[env.Name] = d.spec(env), env.ID
			}
			node.SetChildren(specs)
		}
		return nil
	}), nil
}

func (d *defaultAgents) spec(env state.Environment) actors.Spec {
	return actors.Spec{Name: env.Name, Start: func(ctx context.Context, node *actors.Node) (actors.Worker, error) {
		agent, err := d.newAgent(ctx, env)
		if errors.Is(err, errors.NotSupported) {
			return nil, actors.Fatal(err)
		} else if err != nil {
			return nil, err
		}
		return catacomb.Go(func(ctx context.Context) error {
			defer context.AfterFunc(ctx, agent.Kill)()
			if !d.register(node.Path(), agent) {
				return catacomb.Stop(agent)
			}
			defer d.unregister(node.Path())
			// What is fatal to an agent, such as the end of its environment, is not to the controller.
			if err := agent.Wait(); err != nil {
				return errors.New(err.Error())
			}
			return nil
		}), nil
	}}
}

func (d *defaultAgents) newAgent(ctx context.Context, env state.Environment) (*workers.Agent, error) {
	c := d.controller
	credential, err := c.core().service.Accounts.EnrolLocalAgent(ctx, env.ID, model.DefaultAgent)
	if err != nil {
		return nil, err
	}
	credential.Addresses = []string{c.facades.local()}
	dir := filepath.Join(c.folder.path(agentsDir), env.UUID)
	logger := c.Logger.Named("agent").With(zap.String("environment", env.Name))
	if logger.Level() == zap.WarnLevel {
		// The agent's warnings are about failed actions, which the user who follows the release sees
		// anyway.
		logger = logger.WithOptions(zap.IncreaseLevel(zap.ErrorLevel))
	}
	dialer, err := facade.NewDialer(facade.DialerConfig{Token: credential.String(), DataDir: dir, Logger: logger})
	if err != nil {
		return nil, err
	}
	return workers.NewAgent(workers.AgentConfig{
		DataDir: dir, Providers: c.Providers, Version: c.Version, Logger: logger,
		Dial: func(ctx context.Context, hello model.Hello) (model.ControllerLink, error) {
			link, err := dialer.Dial(ctx, hello)
			if err == nil && env.Name == model.DefaultEnvironment {
				d.markLinked.Do(func() { close(d.linked) })
			}
			return link, err
		},
	})
}

// register records a running agent. It refuses one that starts after the drain has begun, since that would
// never be drained.
func (d *defaultAgents) register(path string, agent *workers.Agent) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.draining {
		d.running[path] = agent
	}
	return !d.draining
}

func (d *defaultAgents) unregister(path string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.running, path)
}

func (d *defaultAgents) all() map[string]*workers.Agent {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.running)
}

// awaitDefault returns once the default environment's agent has a link, and that is
// on record. The record alone could be left from the last run.
func (d *defaultAgents) awaitDefault(ctx context.Context) error {
	if !wakeup.Await(ctx, d.linked) {
		return ctx.Err()
	}
	db := d.controller.core().db
	env, err := db.EnvironmentNamed(ctx, model.DefaultEnvironment)
	if err != nil {
		return err
	}
	watcher := db.WatchProgress(env.ID)
	defer watcher.Kill()
	for wakeup.Await(ctx, watcher.Changes()) {
		agents, err := agentdb.Agents(ctx, db, agentdb.AgentQuery{Environments: []state.EnvironmentID{env.ID}, Name: state.Glob(model.DefaultAgent)})
		if err != nil || len(agents) == 1 && agents[0].Connected && !agents[0].Draining {
			return err
		}
	}
	return ctx.Err()
}

func (d *defaultAgents) drain(ctx context.Context) {
	d.mu.Lock()
	d.draining = true
	d.mu.Unlock()
	var draining sync.WaitGroup
	for _, agent := range d.all() {
		draining.Go(func() { agent.Drain(ctx) })
	}
	draining.Wait()
}

// report returns the agents' own workers, each below its agent's node.
func (d *defaultAgents) report() (statuses []actors.Status) {
	for path, agent := range d.all() {
		for _, status := range agent.Report() {
			status.Path = path + "/" + status.Path
			statuses = append(statuses, status)
		}
	}
	return statuses
}

func (d *defaultAgents) restart(path string, cause error) error {
	for prefix, agent := range d.all() {
		if inner, ok := strings.CutPrefix(path, prefix+"/"); ok {
			return agent.Restart(inner, cause)
		}
	}
	return errors.NotFoundf("worker %q", path)
}
