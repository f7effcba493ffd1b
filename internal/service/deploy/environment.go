package deploy

import (
	"context"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// CreateEnvironment makes an empty environment.
func (s *Service) CreateEnvironment(ctx context.Context, caller access.Caller, name string) (state.Environment, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return state.Environment{}, err
	}
	env, err := s.db.CreateEnvironment(ctx, name)
	return env.WithDefaults(), err
}

// ListEnvironments lists environments by name.
func (s *Service) ListEnvironments(ctx context.Context, caller access.Caller, paging listing.Paging) (listing.Page[state.Environment], error) {
	all, err := access.Visible(ctx, s.db, caller)
	if err != nil {
		return listing.Page[state.Environment]{}, err
	}
	all = listing.Map(all, state.Environment.WithDefaults)
	return listing.PaginateAll("environments", paging, func(env state.Environment) []byte { return []byte(env.Name) }, all)
}

// GetEnvironment returns an environment.
func (s *Service) GetEnvironment(ctx context.Context, caller access.Caller, name string) (state.Environment, error) {
	env, err := access.Enter(ctx, s.db, caller, name, auth.Viewer)
	return env.WithDefaults(), err
}

// UpdateEnvironment changes settings, and halts or resumes.
func (s *Service) UpdateEnvironment(ctx context.Context, caller access.Caller, name string, change state.EnvironmentChange) (state.Environment, error) {
	needed := auth.Operator
	if len(change.Settings) > 0 {
		needed = auth.Admin
	}
	env, err := access.Enter(ctx, s.db, caller, name, needed)
	if err != nil {
		return state.Environment{}, err
	}
	change.Actor = caller.Name()
	env, err = s.db.UpdateEnvironment(ctx, env.ID, change)
	return env.WithDefaults(), err
}

const logTimeout = 2 * time.Second

// DeleteEnvironment removes an environment with its history, but not its checkpoints. It
// is state.ErrInUse while a resource is left, and for the default environment.
func (s *Service) DeleteEnvironment(ctx context.Context, caller access.Caller, name string) error {
	env, err := access.Enter(ctx, s.db, caller, name, auth.Admin)
	if err != nil {
		return err
	}
	if err := s.db.CheckRules(ctx, env.ID, state.ActDiscard, state.Clearance{}); err != nil {
		return err
	}
	if err := relate.AwaitGoodbyes(ctx, s.db, env.ID, ""); err != nil {
		return err
	}
	// Usually the release that destroyed the resources has left nothing to keep, and this takes no checkpoint.
	if !env.HasResources() && env.Name != model.DefaultEnvironment {
		if err := s.checkpointBeforeDestroy(ctx, caller.Name(), env.ID); err != nil {
			return err
		}
	}
	// The log file is the only record of the last destroys that outlives the environment.
	// One that cannot be written must not keep that from being removed.
	bounded, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	_ = resourcedb.AwaitLog(bounded, s.db, env.ID)
	return s.db.RemoveEnvironment(ctx, env.ID)
}
