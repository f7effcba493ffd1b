package service

import (
	"context"
	"maps"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// withDefaults gives an environment every setting, as all use cases return it.
func withDefaults(env state.Environment, err error) (state.Environment, error) {
	if err != nil {
		return state.Environment{}, err
	}
	settings := model.DefaultSettings()
	maps.Copy(settings, env.Settings)
	env.Settings = settings
	return env, nil
}

func environmentIDs(environments []state.Environment) []state.EnvironmentID {
	ids := make([]state.EnvironmentID, len(environments))
	for i, env := range environments {
		ids[i] = env.ID
	}
	return ids
}

// CreateEnvironment makes an empty environment.
func (s *Service) CreateEnvironment(ctx context.Context, caller Caller, name string) (state.Environment, error) {
	if err := caller.may(admin); err != nil {
		return state.Environment{}, err
	}
	return withDefaults(s.db.CreateEnvironment(ctx, name))
}

// ListEnvironments lists environments by name.
func (s *Service) ListEnvironments(ctx context.Context, caller Caller, paging Paging) (Page[state.Environment], error) {
	all, err := s.visible(ctx, caller)
	if err != nil {
		return Page[state.Environment]{}, err
	}
	for i, env := range all {
		all[i], _ = withDefaults(env, nil)
	}
	return paginateAll(environmentCursor, paging, func(env state.Environment) []byte { return []byte(env.Name) }, all)
}

// GetEnvironment returns an environment.
func (s *Service) GetEnvironment(ctx context.Context, caller Caller, name string) (state.Environment, error) {
	return withDefaults(s.enter(ctx, caller, name, viewer))
}

// UpdateEnvironment changes settings, and halts or resumes.
func (s *Service) UpdateEnvironment(ctx context.Context, caller Caller, name string, change state.EnvironmentChange) (state.Environment, error) {
	needed := operator
	if len(change.Settings) > 0 {
		needed = admin
	}
	env, err := s.enter(ctx, caller, name, needed)
	if err != nil {
		return state.Environment{}, err
	}
	return withDefaults(s.db.UpdateEnvironment(ctx, env.ID, change))
}

const logTimeout = 2 * time.Second

// DeleteEnvironment removes an environment with its history, but not its checkpoints. It
// is state.ErrInUse while a resource is left, and for the default environment.
func (s *Service) DeleteEnvironment(ctx context.Context, caller Caller, name string) error {
	env, err := s.enter(ctx, caller, name, admin)
	if err != nil {
		return err
	}
	if err := s.awaitGoodbyes(ctx, env.ID, ""); err != nil {
		return err
	}
	// As a rule the release that destroyed its resources has left nothing more to keep.
	if !env.HasResources() && env.Name != model.DefaultEnvironment {
		if err := s.checkpointBeforeDestroy(ctx, caller, env.ID); err != nil {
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
