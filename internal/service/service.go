// Package service holds the use cases behind the admin and agent facades, and
// decides who may do them.
//
// Every use case takes the Caller that Authenticate returned. An empty environment
// name means the default one. Errors are of the kinds of juju/errors, or of those of
// package state: ErrStale, ErrInUse and ErrUnavailable.
package service

import (
	"context"
	"fmt"
	"net/url"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// Controller is the running tree of workers.
type Controller interface {
	// Attach serves an agent process's link, and blocks until that ends.
	Attach(ctx context.Context, env state.EnvironmentID, agent string, hello model.Hello, link model.AgentLink) error
	// Build returns a stored build that meets a requirement, with its schema. If
	// there is none, the error is errors.NotFound and says why.
	Build(ctx context.Context, env state.EnvironmentID, requirement model.Requirement) (model.ProviderBuild, error)
	// Plan has the agents rehearse a release, and changes nothing. What it returns holds sensitive values.
	Plan(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle, cfg *config.Config, inputs config.Inputs, options model.PlanOptions) (model.Plan, error)
	// SendRequest returns an agent's reply to a request. If the agent cannot give one, the reply's Error says why.
	SendRequest(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest) (model.AgentReply, error)
	// LiveLogs returns the last lines of open actions, which must not be changed. It does not wait.
	LiveLogs(env state.EnvironmentID) map[model.ActionID][]model.LogLine
	// Faults says why nothing can be deployed for now in each of the environments of which that is
	// so. The entry of any other is empty or missing. It makes no query while all is well.
	Faults(ctx context.Context, environments []state.EnvironmentID) map[state.EnvironmentID]string
	// Report describes every worker.
	Report() []actors.Status
	// Restart kills a worker with a cause, for its supervisor to start again.
	Restart(path string, cause error) error
}

// Config holds what a Service needs. All but ID and ConsoleURL is required.
type Config struct {
	ID         string // this controller's, among those that share the database
	DB         *state.DB
	Controller Controller
	// Loader is best shared with the schedulers, so that a release is parsed once.
	Loader *config.Loader
	// Addresses are where this controller's facades are reached. They go into tokens.
	Addresses []string
	// ConsoleURL is where browsers reach the web console. Without it no link is made.
	ConsoleURL *url.URL
}

// Service serves the use cases. It is safe for concurrent use, and keeps no goroutine
// between calls, nor any state that an answer depends on.
type Service struct {
	id         string
	db         *state.DB
	controller Controller
	loader     *config.Loader
	addresses  []string
	consoleURL *url.URL
	turns      turns
	checker    config.Checker[state.EnvironmentID]
}

// New returns a Service.
func New(c Config) (*Service, error) {
	if c.DB == nil || c.Controller == nil || c.Loader == nil || len(c.Addresses) == 0 {
		return nil, invalid("a service needs a DB, a Controller, a Loader and Addresses")
	}
	return &Service{id: c.ID, db: c.DB, controller: c.Controller, loader: c.Loader, addresses: c.Addresses, consoleURL: c.ConsoleURL}, nil
}

// failure returns an error of a kind whose own text it does not repeat.
func failure(kind errors.ConstError, format string, args ...any) error {
	return errors.WithType(fmt.Errorf(format, args...), kind)
}

func invalid(format string, args ...any) error { return failure(errors.NotValid, format, args...) }

// Busy reports whether a new call would have to wait for the database.
func (s *Service) Busy() bool { return s.db.Busy() }
