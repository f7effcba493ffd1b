package workers

import (
	"cmp"
	"context"
	"net/url"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/workers/internal/controller/environment"
	"github.com/reeve/reeve/workers/internal/controller/janitor"
	"github.com/reeve/reeve/workers/internal/controller/lease"
	"github.com/reeve/reeve/workers/internal/controller/planner"
	"github.com/reeve/reeve/workers/internal/controller/schemas"
)

// ControllerConfig is what a controller's workers need.
type ControllerConfig struct {
	DB *state.DB
	// ID names this controller in the database. With the same ID, a controller that
	// was killed takes its environments back without waiting for its lease to end.
	ID        string
	Addresses []string // where agents reach it
	Local     []string // where this process reaches its own facades; Addresses if empty
	Version   string
	Loader    *config.Loader
	LogDir    string // gets each environment's action log
	// ConsoleURL, if set, is where browsers reach the web console. Notifications link to it.
	ConsoleURL *url.URL
	// Lease is this controller's, and AgentLease that of its agents. 0 stands for the default.
	Lease, AgentLease time.Duration
	// ExpectDefaultAgent says that this process starts each environment's default agent.
	ExpectDefaultAgent bool
	Logger             *zap.Logger
}

// Controller passes calls to a controller's workers. It stays valid while they restart.
type Controller struct {
	config       ControllerConfig
	environments *environment.Set
	lease        *lease.Lease
	expected     []string // agents that this process starts
}

// NewController returns a controller whose workers run once its Specs are in a tree.
func NewController(c ControllerConfig) *Controller {
	held := lease.New(lease.Config{
		DB: c.DB, Controller: c.ID, Addresses: c.Addresses, Version: c.Version,
		Term: cmp.Or(c.Lease, liveness.DefaultControllerLease), Logger: c.Logger,
	})
	if len(c.Local) == 0 {
		c.Local = c.Addresses
	}
	var expected []string
	if c.ExpectDefaultAgent {
		expected = []string{model.DefaultAgent}
	}
	controller := &Controller{config: c, lease: held, expected: expected}
	controller.environments = environment.NewSet(environment.Config{
		DB: c.DB, Controller: c.ID, Addresses: c.Addresses, Local: c.Local, Loader: c.Loader, LogDir: c.LogDir,
		Expected: expected, AgentLease: c.AgentLease, ConsoleURL: c.ConsoleURL, Deploy: deploy.New(c.DB, controller, c.Loader), Logger: c.Logger,
	})
	return controller
}

// Specs returns the nodes to add, in this order, to the root of a tree.
func (c *Controller) Specs() []actors.Spec {
	return []actors.Spec{
		{Name: "leases", Start: c.lease.Start},
		{Name: "janitor", Start: func(context.Context, *actors.Node) (actors.Worker, error) {
			return janitor.New(janitor.Config{DB: c.config.DB, Logger: c.config.Logger}), nil
		}},
		{Name: "env", Start: c.environments.Start},
	}
}

// Attach hands an agent process's link to that agent's worker, and blocks until the link ends.
func (c *Controller) Attach(ctx context.Context, env state.EnvironmentID, agent string, hello model.Hello, link model.AgentLink) error {
	running, err := c.environments.Await(ctx, env)
	if err != nil {
		return err
	}
	return running.Attach(ctx, agent, hello, link)
}

// Build returns the build of a provider that a release should use. It asks the
// connected agents, and falls back on what they said before.
func (c *Controller) Build(ctx context.Context, env state.EnvironmentID, requirement model.Requirement) (model.ProviderBuild, error) {
	source := schemas.Source{DB: c.config.DB, Environment: env}
	if running, err := c.environments.Await(ctx, env); err == nil {
		source.Dispatcher = running.Dispatcher
		running.AwaitAgents(ctx, c.expected)
	}
	return source.Choose(ctx, requirement)
}

// Plan returns what a release would change, from a dry run on the agents.
func (c *Controller) Plan(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle, cfg *config.Config, inputs eval.Inputs, options model.PlanOptions) (model.Plan, error) {
	running, err := c.environments.Await(ctx, env)
	if err != nil {
		return model.Plan{}, err
	}
	return planner.Plan(ctx, planner.Request{
		DB: c.config.DB, Environment: env, Worker: running, Expected: c.expected,
		Files: files, Config: cfg, Inputs: inputs, PlanOptions: options,
	})
}

// SendRequest returns an agent's reply to a request. If the agent cannot give one, the reply's Error says why.
func (c *Controller) SendRequest(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest) (model.AgentReply, error) {
	running, err := c.environments.Await(ctx, env)
	if err != nil {
		return model.AgentReply{}, err
	}
	return running.Dispatcher.AgentQueue(agent).SendRequest(ctx, request)
}

// LiveLogs returns the last lines of an environment's open actions, which must not be changed.
func (c *Controller) LiveLogs(env state.EnvironmentID) map[model.ActionID][]model.LogLine {
	if running := c.environments.Running(env); running != nil {
		return running.Dispatcher.LiveLogs()
	}
	return nil
}

// Faults has an entry for each of the environments that runs here, and for all of them while the
// database takes no writes. It says why nothing can be deployed there for now, or is empty.
func (c *Controller) Faults(ctx context.Context, environments []state.EnvironmentID) map[state.EnvironmentID]string {
	faults, refusal := map[state.EnvironmentID]string{}, c.config.DB.WriteRefusal(ctx)
	for _, env := range environments {
		switch running := c.environments.Running(env); {
		case refusal != nil:
			faults[env] = refusal.Error()
		case running != nil:
			faults[env] = ""
			if cause := running.Dispatcher.Fault(); errors.HasType[*memory.Shortage](cause) {
				faults[env] = "it is parked until its controller has room for it: " + cause.Error()
			} else if cause != nil {
				faults[env] = "its scheduler has failed, and is started again: " + cause.Error()
			} else if refused := running.Dispatcher.Refusal(); refused != nil {
				faults[env] = refused.Error()
			}
		}
	}
	return faults
}

// Admission returns the context of a new connection, which is served until that ends. It has ended already
// if the caller should use another controller.
func (c *Controller) Admission() context.Context { return c.lease.Admission() }

// Drain invites the other controllers to take the environments, and starts nothing new. It returns when
// each is taken over or has its running actions' results saved, or ctx ends.
func (c *Controller) Drain(ctx context.Context) {
	var leaving sync.WaitGroup
	defer leaving.Wait()
	leaving.Go(func() { c.lease.Leave(ctx) })
	c.environments.Drain(ctx)
}
