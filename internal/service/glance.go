package service

import (
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Abilities says what a caller may do, so that nothing is offered which would be refused.
type Abilities struct {
	Operate    bool // in the environment that was asked about
	SeeWorkers bool
	caller     Caller
}

// Restart reports whether RestartWorker would let the caller restart a worker.
func (a Abilities) Restart(path string) bool {
	name := workerEnvironment(path)
	return a.caller.may(admin) == nil || name != "" && slices.ContainsFunc(a.caller.credential.Grants, func(g accessdb.Grant) bool {
		return g.EnvironmentName == name && g.Role >= admin
	})
}

// GetAbilities says what the caller may do. With no environment, Operate is false.
func (s *Service) GetAbilities(ctx context.Context, caller Caller, environment string) (Abilities, error) {
	if err := caller.holds(auth.KindUser); err != nil {
		return Abilities{}, err
	}
	can := Abilities{SeeWorkers: caller.mayAnywhere(viewer) == nil, caller: caller}
	if environment != "" {
		_, err := s.enter(ctx, caller, environment, operator)
		if can.Operate = err == nil; err != nil && !errors.Is(err, errors.Forbidden) {
			return can, err
		}
	}
	return can, nil
}

// GetGraph returns every resource of an environment with its dependencies, by address.
func (s *Service) GetGraph(ctx context.Context, caller Caller, environment string) ([]resourcedb.Vertex, error) {
	env, err := s.enter(ctx, caller, environment, viewer)
	if err != nil {
		return nil, err
	}
	return resourcedb.Graph(ctx, s.db, env.ID)
}

// ListResourcesByStatus returns the first MaxPageSize resources that an address contains,
// in the order in which their statuses are given. The empty address contains all.
func (s *Service) ListResourcesByStatus(ctx context.Context, caller Caller, environment, address string, statuses []model.Status) ([]resourcedb.Summary, error) {
	env, err := s.enter(ctx, caller, environment, viewer)
	if err != nil {
		return nil, err
	}
	pattern, err := addressPattern(address)
	if err != nil {
		return nil, err
	}
	return resourcedb.ResourcesByStatus(ctx, s.db, env.ID, resourcedb.ResourceFilter{Address: pattern, Statuses: statuses}, MaxPageSize)
}

// GetOpenLogs returns the last lines of an environment's open actions, which must not be changed.
func (s *Service) GetOpenLogs(ctx context.Context, caller Caller, environment string) (map[model.ActionID][]model.LogLine, error) {
	env, err := s.enter(ctx, caller, environment, viewer)
	if err != nil {
		return nil, err
	}
	return s.controller.LiveLogs(env.ID), nil
}

// CompareInputs is CompareReleases without the resources, which cost far more to compare.
func (s *Service) CompareInputs(ctx context.Context, caller Caller, environment string, from, to int) (Comparison, error) {
	env, err := s.enter(ctx, caller, environment, viewer)
	if err != nil {
		return Comparison{}, err
	}
	return s.compareInputs(ctx, env.ID, from, to)
}
