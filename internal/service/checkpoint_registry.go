package service

import (
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/checkpointdb"
)

const registryCursor cursorKind = "the registry"

// RegisterCheckpoint makes a checkpoint the next version of a name. Others promote what
// a name holds, so one that is in use takes versions only from an operator of it, or of
// the environment that its last version came from.
func (s *Service) RegisterCheckpoint(ctx context.Context, caller Caller, reference, name string) (checkpoint.Ref, error) {
	c, err := s.manageCheckpoint(ctx, caller, reference)
	if err != nil {
		return checkpoint.Ref{}, err
	}
	return checkpointdb.Register(ctx, s.db, c.ID, name, caller.Name(), func(last state.EnvironmentID) error {
		if caller.roleIn(last) >= operator {
			return nil
		}
		return errors.Annotate(caller.mayOnRegistered(name), "the name is in use")
	})
}

func (c Caller) mayOnRegistered(name string) error {
	return c.permit(accessdb.Scope{Registered: name}, "on "+name+" or in the environment that it comes from", operator)
}

// UnregisterCheckpoint removes one version, given as NAME@N, from the registry.
func (s *Service) UnregisterCheckpoint(ctx context.Context, caller Caller, reference string) error {
	c, err := s.findCheckpoint(ctx, caller, reference)
	if err != nil {
		return err
	}
	ref, _ := checkpoint.ParseRef(reference) // it was found
	if ref.Version == 0 {
		return invalid("name the version to unregister, as NAME@N; `reeve checkpoint registry` shows them")
	}
	caller.judged.note(c.EnvironmentID)
	if caller.roleIn(c.EnvironmentID) < operator {
		if err := caller.mayOnRegistered(ref.Name); err != nil {
			return err
		}
	}
	return checkpointdb.Unregister(ctx, s.db, ref)
}

// ListRegistry lists the versions that the caller may see, by name and version.
func (s *Service) ListRegistry(ctx context.Context, caller Caller, paging Paging) (Page[checkpointdb.Registration], error) {
	if err := caller.may(noRole); err != nil {
		return Page[checkpointdb.Registration]{}, err
	}
	key := func(r checkpointdb.Registration) []byte { return []byte(r.Ref().String()) }
	return paginate(registryCursor, paging, key, sifted(
		func(after []byte, limit int) ([]checkpointdb.Registration, error) {
			last, _ := checkpoint.ParseRef(string(after)) // zero on the first page
			return checkpointdb.Registrations(ctx, s.db, last, limit)
		}, key,
		func(batch []checkpointdb.Registration) ([]checkpointdb.Registration, error) {
			batch = slices.DeleteFunc(batch, func(r checkpointdb.Registration) bool {
				return max(caller.roleIn(r.EnvironmentID), caller.roleOnRegistered(r.Name)) < viewer
			})
			for i, r := range batch {
				if caller.roleIn(r.EnvironmentID) < viewer {
					batch[i].Environment, batch[i].Release = "", 0
				}
			}
			return batch, nil
		}))
}
