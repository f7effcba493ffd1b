// Package deploy holds the use cases that change what an environment should be: releases and
// their plans, rollbacks, checkpoints, state imports, operators' requests, and environments themselves.
//
// A use case checks its input and commits it. The environment's scheduler does the work afterwards.
package deploy

import (
	"context"
	"math"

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
}

// Service has a method for each use case. It is safe for concurrent use.
type Service struct {
	db         *state.DB
	controller Controller
	loader     *config.Loader
	quotas     quotas
	checker    check.Checker[state.EnvironmentID]
}

// New returns a Service. See service.Config for its arguments.
func New(db *state.DB, controller Controller, loader *config.Loader) *Service {
	return &Service{db: db, controller: controller, loader: loader}
}

// quotas limits how many heavy calls run at once, so that one environment cannot take what the others need.
type quotas struct {
	// Checks and plans may wait for agents, so they are limited only within each environment.
	checks, plans limit.Turns[state.EnvironmentID]
	work          limit.Turns[state.EnvironmentID]
}

func (t *quotas) check(ctx context.Context, env state.EnvironmentID) (done func(), err error) {
	return t.checks.Take(ctx, env, limit.Plans.Int(), math.MaxInt)
}

func (t *quotas) plan(ctx context.Context, env state.EnvironmentID) (done func(), err error) {
	return t.plans.Take(ctx, env, limit.Plans.Int(), math.MaxInt)
}

// withWorkSlot runs work that needs a core and much memory, and that waits for no agent.
// Each environment gets one slot at a time, however many calls it makes.
func withWorkSlot[T any](ctx context.Context, t *quotas, env state.EnvironmentID, work func() (T, error)) (none T, err error) {
	done, err := t.work.Take(ctx, env, 1, limit.Checks.Int())
	if err != nil {
		return none, err
	}
	defer done()
	return work()
}
