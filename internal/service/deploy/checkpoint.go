package deploy

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
)

const (
	// checkpointsPerPage is small because each carries its list of files.
	checkpointsPerPage = 100
	// catchUpTimeout bounds how long a checkpoint waits for the scheduler to take up
	// what was committed before it.
	catchUpTimeout = 5 * time.Second
)

// findCheckpoint is the only way from a caller's reference to a checkpoint. A caller may see a
// checkpoint if they have a role in its environment, or on a name under which it is
// registered. Any other caller is told that it does not exist.
func (s *Service) findCheckpoint(ctx context.Context, caller access.Caller, reference string) (checkpointdb.Checkpoint, error) {
	if err := caller.Require(auth.NoRole); err != nil {
		return checkpointdb.Checkpoint{}, err
	}
	ref, err := checkpoint.ParseRef(reference)
	if err != nil {
		return checkpointdb.Checkpoint{}, err
	}
	c, err := checkpointdb.Get(ctx, s.db, ref)
	if err != nil {
		return checkpointdb.Checkpoint{}, err
	}
	granted := hasGrantOn(caller, c)
	if ref.Name != "" { // a grant on one name must not reveal the checkpoint's other names
		granted = caller.RoleOnRegistered(ref.Name) >= auth.Viewer
	}
	if caller.RoleIn(c.EnvironmentID) < auth.Viewer && !granted {
		return checkpointdb.Checkpoint{}, checkpointdb.NotFound(ref)
	}
	return c, nil
}

// hasGrantOn reports whether the caller has a grant on a name under which a checkpoint
// is registered, which gives them its configuration. A role over all does not count: a
// viewer may see the registry, but not a release's files.
func hasGrantOn(c access.Caller, found checkpointdb.Checkpoint) bool {
	return slices.ContainsFunc(c.Credential().Grants, func(grant accessdb.Grant) bool {
		return grant.Role >= auth.Viewer && slices.ContainsFunc(found.Registered, func(ref checkpoint.Ref) bool { return ref.Name == grant.Registered })
	})
}

// manageCheckpoint is findCheckpoint for an operator of the checkpoint's environment.
func (s *Service) manageCheckpoint(ctx context.Context, caller access.Caller, reference string) (checkpointdb.Checkpoint, error) {
	c, err := s.findCheckpoint(ctx, caller, reference)
	if err == nil {
		err = caller.RequireOn(accessdb.Scope{Environment: c.EnvironmentID}, "in the environment of the checkpoint "+reference, auth.Operator)
	}
	if err != nil {
		return checkpointdb.Checkpoint{}, err
	}
	return c, nil
}

// checkpointFor leaves out what a caller with only a grant in the registry may not know.
func checkpointFor(caller access.Caller, c checkpointdb.Checkpoint) checkpointdb.Checkpoint {
	if caller.RoleIn(c.EnvironmentID) >= auth.Viewer {
		return c
	}
	c.Environment, c.Release = "", 0
	c.Listing = c.Only(func(path string) bool { return checkpoint.IsConfiguration(path) || path == checkpoint.MetadataFile })
	c.Registered = slices.DeleteFunc(c.Registered, func(ref checkpoint.Ref) bool { return caller.RoleOnRegistered(ref.Name) < auth.Viewer })
	return c
}

// CreateCheckpoint takes a checkpoint, which retention leaves alone.
func (s *Service) CreateCheckpoint(ctx context.Context, caller access.Caller, environment string, metadata map[string]string) (checkpointdb.Checkpoint, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return checkpointdb.Checkpoint{}, err
	}
	// The wait's error is ignored: if the scheduler is stuck, a checkpoint is all the more useful.
	bounded, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	_ = await.TakenUp(bounded, s.db, env.ID, env.LastRelease, env.LastRequest)
	return checkpointdb.Take(ctx, s.db, env.ID, checkpointdb.Options{Cause: checkpointdb.OnRequest, Actor: caller.Name(), Metadata: metadata})
}

// checkpointBeforeDestroy takes a checkpoint before a release that destroys
// everything, or before the environment is removed. It takes none if the environment
// has neither a resource nor a configuration to lose. When the scheduler later asks
// for a checkpoint for that release, it finds this one.
func (s *Service) checkpointBeforeDestroy(ctx context.Context, actor string, id state.EnvironmentID) error {
	env, err := s.db.Environment(ctx, id)
	if err != nil || env.IsEmpty() {
		return err
	}
	if !env.HasResources() {
		if release, err := releasedb.GetRelease(ctx, s.db, id, env.Progress.Release); err != nil || len(release.Manifest.Files) == 0 {
			return err
		}
	}
	err = checkpointdb.TakeBeforeDestroy(ctx, s.db, id, checkpointdb.Destruction{
		Release: env.LastRelease + 1, Request: env.LastRequest, What: "everything", Actor: actor,
	})
	return errors.Annotate(err, "nothing was destroyed")
}

// CheckpointFilter selects checkpoints.
type CheckpointFilter struct {
	// All lists those of every environment that the caller may see, and not of one.
	All   bool
	State checkpointdb.State // empty for all but the deleted
}

// ListCheckpoints lists checkpoints, newest first. Those of a removed environment are
// still listed under its name, for a caller with a role over all.
func (s *Service) ListCheckpoints(ctx context.Context, caller access.Caller, environment string, filter CheckpointFilter, paging listing.Paging) (listing.Page[checkpointdb.Checkpoint], error) {
	q := checkpointdb.Query{State: filter.State}
	var err error
	if q.Environments, err = access.VisibleIDs(ctx, s.db, caller); err != nil {
		return listing.Page[checkpointdb.Checkpoint]{}, err
	}
	if err := listing.NoneOrOneOf("state of a checkpoint", filter.State, checkpointdb.Active, checkpointdb.Completed,
		checkpointdb.Failed, checkpointdb.PartiallyDeleted, checkpointdb.Deleted); err != nil {
		return listing.Page[checkpointdb.Checkpoint]{}, err
	}
	if !filter.All {
		q.EnvironmentName = cmp.Or(environment, model.DefaultEnvironment)
	}
	paging.Size = cmp.Or(paging.Size, checkpointsPerPage)
	page, err := listing.Paginate("checkpoints", paging, func(c checkpointdb.Checkpoint) []byte { return listing.SequenceKey(c.Sequence) },
		func(after []byte, limit int) ([]checkpointdb.Checkpoint, error) {
			q.After, q.Limit = listing.KeySequence(after), limit
			return checkpointdb.List(ctx, s.db, q)
		})
	if err == nil && len(page.Items) == 0 && !filter.All && paging.Cursor == "" {
		_, err = access.Enter(ctx, s.db, caller, environment, auth.Viewer) // the name may be misspelt
	}
	return page, err
}

// GetCheckpoint returns a checkpoint, given as ID, NAME@N or NAME.
func (s *Service) GetCheckpoint(ctx context.Context, caller access.Caller, reference string) (checkpointdb.Checkpoint, error) {
	c, err := s.findCheckpoint(ctx, caller, reference)
	return checkpointFor(caller, c), err
}

// UpdateCheckpoint removes some keys of a checkpoint's metadata, and merges others in.
func (s *Service) UpdateCheckpoint(ctx context.Context, caller access.Caller, reference string, set map[string]string, unset []string) (checkpointdb.Checkpoint, error) {
	c, err := s.manageCheckpoint(ctx, caller, reference)
	if err != nil {
		return checkpointdb.Checkpoint{}, err
	}
	return checkpointdb.SetMetadata(ctx, s.db, c.ID, set, unset)
}

// DeleteCheckpoints deletes checkpoints or, if there are globs, their files that match
// any. One that is registered, missing or forbidden refuses the whole request.
func (s *Service) DeleteCheckpoints(ctx context.Context, caller access.Caller, references, globs []string) ([]checkpointdb.Deletion, error) {
	if err := caller.Require(auth.NoRole); err != nil {
		return nil, err
	}
	if len(references) == 0 || len(references) > listing.MaxPageSize || len(globs) > listing.MaxPageSize {
		return nil, errkind.Invalidf("a deletion takes from 1 to %d checkpoints, and at most as many globs", listing.MaxPageSize)
	}
	ids := make([]string, len(references))
	for i, reference := range references {
		c, err := s.manageCheckpoint(ctx, caller, reference)
		if err != nil {
			return nil, errors.Annotate(err, "nothing was deleted")
		}
		ids[i] = c.ID
	}
	return checkpointdb.Delete(ctx, s.db, ids, globs, caller.Name())
}
