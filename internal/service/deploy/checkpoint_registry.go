package deploy

import (
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/checkpointdb"
)

// RegisterCheckpoint makes a checkpoint the next version of a name. Other environments
// deploy what a name holds. So once a name is in use, only an operator of that name, or of
// the environment that its last version came from, may add to it.
func (s *Service) RegisterCheckpoint(ctx context.Context, caller access.Caller, reference, name string) (checkpoint.Ref, error) {
	c, err := s.manageCheckpoint(ctx, caller, reference)
	if err != nil {
		return checkpoint.Ref{}, err
	}
	return checkpointdb.Register(ctx, s.db, c.ID, name, caller.Name(), func(last state.EnvironmentID) error {
		if caller.RoleIn(last) >= auth.Operator {
			return nil
		}
		return errors.Annotate(requireOnRegistered(caller, name), "the name is in use")
	})
}

func requireOnRegistered(c access.Caller, name string) error {
	return c.RequireOn(accessdb.Scope{Registered: name}, "on "+name+" or in the environment that it comes from", auth.Operator)
}

// UnregisterCheckpoint removes one version, given as NAME@N, from the registry.
func (s *Service) UnregisterCheckpoint(ctx context.Context, caller access.Caller, reference string) error {
	c, err := s.findCheckpoint(ctx, caller, reference)
	if err != nil {
		return err
	}
	ref, _ := checkpoint.ParseRef(reference) // it was found
	if ref.Version == 0 {
		return errkind.Invalidf("name the version to unregister, as NAME@N; `reeve checkpoint registry` shows them")
	}
	caller.NoteEnvironment(c.EnvironmentID)
	if caller.RoleIn(c.EnvironmentID) < auth.Operator {
		if err := requireOnRegistered(caller, ref.Name); err != nil {
			return err
		}
	}
	return checkpointdb.Unregister(ctx, s.db, ref)
}

// ListRegistry lists the versions that the caller may see, by name and version.
func (s *Service) ListRegistry(ctx context.Context, caller access.Caller, paging listing.Paging) (listing.Page[checkpointdb.Registration], error) {
	if err := caller.Require(auth.NoRole); err != nil {
		return listing.Page[checkpointdb.Registration]{}, err
	}
	key := func(r checkpointdb.Registration) []byte { return []byte(r.Ref().String()) }
	return listing.Paginate("the registry", paging, key, listing.Filtered(
		func(after []byte, limit int) ([]checkpointdb.Registration, error) {
			last, _ := checkpoint.ParseRef(string(after)) // zero on the first page
			return checkpointdb.Registrations(ctx, s.db, last, limit)
		}, key,
		func(batch []checkpointdb.Registration) ([]checkpointdb.Registration, error) {
			batch = slices.DeleteFunc(batch, func(r checkpointdb.Registration) bool {
				return max(caller.RoleIn(r.EnvironmentID), caller.RoleOnRegistered(r.Name)) < auth.Viewer
			})
			for i, r := range batch {
				if caller.RoleIn(r.EnvironmentID) < auth.Viewer {
					batch[i].Environment, batch[i].Release = "", 0
				}
			}
			return batch, nil
		}))
}
