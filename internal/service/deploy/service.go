// Package deploy holds the use cases that change what an environment should be: releases and
// their plans, rollbacks, checkpoints, state imports, operators' requests, proposals of all
// those, and environments themselves.
//
// A use case checks its input and commits it. The environment's scheduler does the work afterwards.
package deploy

import (
	"context"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/state"
)

// Controller is what these use cases need of the running tree of workers.
type Controller interface {
	// Build returns a stored build that meets a requirement, with its schema. If
	// there is none, the error is errors.NotFound and says why.
	Build(ctx context.Context, env state.EnvironmentID, requirement model.Requirement) (model.ProviderBuild, error)
	// Plan has the agents do a dry run of a release, and changes nothing. What it returns holds sensitive values.
	Plan(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle, cfg *config.Config, inputs eval.Inputs, options model.PlanOptions) (model.Plan, error)
	// LiveLogs returns the last lines of open actions, which must not be changed. It does not wait.
	LiveLogs(env state.EnvironmentID) map[model.ActionID][]model.LogLine
	// Faults says for each of some environments why nothing can be deployed there for now, if that is so.
	Faults(ctx context.Context, environments []state.EnvironmentID) map[state.EnvironmentID]string
}

// Service has a method for each use case. It is safe for concurrent use.
type Service struct {
	db         *state.DB
	controller Controller
	loader     *config.Loader
	checker    check.Checker[state.EnvironmentID]

	// These limit how many heavy calls run at once, so that one environment cannot take what the others
	// need. Checks and plans may wait for agents, so they are limited only within each environment.
	checks, plans, restores, work limit.Turns[state.EnvironmentID]
	waits                         waits
}

// New returns a Service. See service.Config for its arguments.
func New(db *state.DB, controller Controller, loader *config.Loader) *Service {
	return &Service{db: db, controller: controller, loader: loader}
}

// load parses a release's files in a work slot.
func (s *Service) load(ctx context.Context, env state.EnvironmentID, files *bundle.Bundle) (*config.Config, error) {
	return withRoom(ctx, s, env, "parse this configuration", func() (*config.Config, error) {
		return withWorkSlot(ctx, s, env, func() (*config.Config, error) { return s.loader.Load(files) })
	})
}
