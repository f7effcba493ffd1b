package inspect

import (
	"context"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// ListResourcesByStanding lists the resources that an address filter selects, in the order in which their statuses are
// given. One that is only being tried or read again counts with the status that it had.
func (s *Service) ListResourcesByStanding(ctx context.Context, caller access.Caller, environment, address string, statuses []model.Status) ([]resourcedb.Summary, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	pattern, err := s.addressPattern(ctx, env.ID, address, "")
	if err != nil {
		return nil, err
	}
	return resourcedb.ResourcesByStanding(ctx, s.db, env.ID, pattern, statuses, listing.MaxPageSize)
}

// CountMarked counts the resources that are paused, or being tried or read again, in those of some environments
// that the caller may see.
func (s *Service) CountMarked(ctx context.Context, caller access.Caller, environments []state.EnvironmentID) (map[state.EnvironmentID]resourcedb.MarkCounts, error) {
	if err := caller.RequireKind(auth.KindUser); err != nil {
		return nil, err
	}
	hidden := func(env state.EnvironmentID) bool { return caller.RoleIn(env) < auth.Viewer }
	return resourcedb.CountMarked(ctx, s.db, slices.DeleteFunc(slices.Clone(environments), hidden))
}
