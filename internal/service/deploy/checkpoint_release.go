package deploy

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
)

// checkpointSource is what a release to one environment takes from a checkpoint.
type checkpointSource struct {
	id    string
	name  string // the reference as it was given, with the version added to a bare name
	files *bundle.Bundle
	// rollback says that it was taken of that environment. Only then has it variables.
	rollback  bool
	variables map[string]model.Value
	release   int
}

// checkpointFinder returns the checkpoint that a draft names, if that may be released.
type checkpointFinder func(ctx context.Context, reference string) (checkpointdb.Checkpoint, error)

// checkpointsFor finds the checkpoints whose configuration a caller may have.
func (s *Service) checkpointsFor(caller access.Caller) checkpointFinder {
	return func(ctx context.Context, reference string) (checkpointdb.Checkpoint, error) {
		c, err := s.findCheckpoint(ctx, caller, reference)
		if err == nil && !hasGrantOn(caller, c) {
			where := "in the environment of the checkpoint " + reference + ", or a grant on a name under which that is registered"
			err = caller.RequireOn(accessdb.Scope{Environment: c.EnvironmentID}, where, auth.Operator)
		}
		return c, err
	}
}

// anyCheckpoint is the checkpointFinder for a proposal that is planned again. Its author was judged when it was made.
func (s *Service) anyCheckpoint(ctx context.Context, id string) (checkpointdb.Checkpoint, error) {
	return checkpointdb.Get(ctx, s.db, checkpoint.Ref{ID: id})
}

// openSource reads a checkpoint's configuration for a release to an environment.
func (s *Service) openSource(ctx context.Context, env state.EnvironmentID, reference string, find checkpointFinder) (checkpointSource, error) {
	c, err := find(ctx, reference)
	if err != nil {
		return checkpointSource{}, err
	}
	found := checkpointSource{id: c.ID, name: reference, rollback: c.EnvironmentID == env, release: c.Release}
	for _, ref := range c.Registered {
		if ref.Name == reference {
			found.name = ref.String()
		}
	}
	opened, err := checkpointdb.Open(ctx, s.db, c, func(path string) bool {
		return checkpoint.IsConfiguration(path) || found.rollback && path == checkpoint.VariablesFile
	})
	if err != nil {
		return checkpointSource{}, err
	}
	if found.files, err = opened.Bundle(); err != nil {
		return checkpointSource{}, err
	}
	// One mistaken id must not empty an environment.
	if len(found.files.Manifest.Files) == 0 {
		return checkpointSource{}, errkind.Invalidf("the checkpoint %s holds no configuration; to destroy every resource, use `reeve destroy`", reference)
	}
	if found.rollback {
		found.variables, err = opened.Variables()
	}
	return found, err
}

// fromCheckpoint fills a draft that names a checkpoint with the checkpoint's files, and stores
// those for the environment. It returns any other draft as it is. If the checkpoint was taken of
// this environment, backTo is the number of the release that it holds.
func (s *Service) fromCheckpoint(ctx context.Context, env state.EnvironmentID, draft Draft, find checkpointFinder) (_ Draft, backTo int, _ error) {
	if draft.Checkpoint == "" {
		return draft, 0, nil
	}
	if draft.Destroy || draft.Rollback != 0 || len(draft.Manifest.Files) > 0 {
		return Draft{}, 0, errkind.Invalidf("a release of a checkpoint takes its files from that, and is no other kind of release")
	}
	from, err := s.openSource(ctx, env, draft.Checkpoint, find)
	if err != nil {
		return Draft{}, 0, err
	}
	missing, err := releasedb.MissingFiles(ctx, s.db, env, slices.Collect(maps.Keys(from.files.Contents)))
	if err != nil {
		return Draft{}, 0, err
	}
	contents := listing.Map(missing, func(sum string) []byte { return from.files.Contents[sum] })
	if err := releasedb.AddFiles(ctx, s.db, env, contents); err != nil {
		return Draft{}, 0, err
	}
	for sum, large := range from.files.Large {
		if err := releasedb.AddLarge(ctx, s.db, env, sum, large); err != nil {
			return Draft{}, 0, err
		}
	}
	variables, message := map[string]model.Value{}, "promotion of checkpoint "
	if from.rollback {
		message, backTo = "rollback to checkpoint ", from.release
	}
	maps.Copy(variables, from.variables)
	maps.Copy(variables, draft.Variables)
	return Draft{
		Manifest: from.files.Manifest, Variables: variables, Checkpoint: from.id, Message: cmp.Or(draft.Message, message+from.name),
	}, backTo, nil
}

// CheckpointInputs is what a release of a checkpoint can be given.
type CheckpointInputs struct {
	ID string
	// Rollback says that the checkpoint was taken of this environment, and brings its variables.
	Rollback bool
	// Variables holds the root module's, with cty.NilType for those that declare no type.
	Variables map[string]cty.Type
}

// GetCheckpointInputs refuses a checkpoint that the caller could not release to an
// environment, and otherwise says which variables it takes.
func (s *Service) GetCheckpointInputs(ctx context.Context, caller access.Caller, environment, reference string) (CheckpointInputs, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return CheckpointInputs{}, err
	}
	from, err := s.openSource(ctx, env.ID, reference, s.checkpointsFor(caller))
	if err != nil {
		return CheckpointInputs{}, err
	}
	loaded, err := s.load(ctx, env.ID, from.files)
	if err != nil {
		return CheckpointInputs{}, err
	}
	return CheckpointInputs{from.id, from.rollback, loaded.VariableTypes()}, nil
}

// ListCheckpointReleases lists, newest first, the releases that were made from a checkpoint
// in the environments that the caller may see. Of the query, only EnvironmentName and Result count.
func (s *Service) ListCheckpointReleases(ctx context.Context, caller access.Caller, reference string, q checkpointdb.ReleaseQuery, paging listing.Paging) (listing.Page[checkpointdb.Release], error) {
	c, err := s.findCheckpoint(ctx, caller, reference)
	if err == nil {
		err = listing.NoneOrOneOf("result of a release", q.Result, inspect.ReleaseStatuses...)
	}
	q.Checkpoint = c.ID
	if err == nil {
		q.Environments, err = access.VisibleIDs(ctx, s.db, caller)
	}
	if err != nil {
		return listing.Page[checkpointdb.Release]{}, err
	}
	return listing.Paginate("a checkpoint's releases", paging, func(r checkpointdb.Release) []byte { return listing.SequenceKey(r.Sequence) },
		func(after []byte, limit int) ([]checkpointdb.Release, error) {
			q.After, q.Limit = listing.KeySequence(after), limit
			return checkpointdb.Releases(ctx, s.db, q)
		})
}
