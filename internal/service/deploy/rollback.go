package deploy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// GetRollbackInputs refuses a release that cannot be rolled back to, and otherwise returns its
// root module's variables, with cty.NilType for those that declare no type.
func (s *Service) GetRollbackInputs(ctx context.Context, caller access.Caller, environment string, number int) (map[string]cty.Type, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return nil, err
	}
	earlier, err := s.rollbackTarget(ctx, env.ID, number)
	if err != nil {
		return nil, err
	}
	loaded, err := s.configOf(ctx, env.ID, earlier)
	if err != nil {
		return nil, err
	}
	return loaded.VariableTypes(), nil
}

// rolledBack turns a rollback into an ordinary draft, and leaves any other as it is.
func (s *Service) rolledBack(ctx context.Context, env state.EnvironmentID, draft Draft) (Draft, error) {
	if draft.Rollback == 0 {
		return draft, nil
	}
	if draft.Destroy || len(draft.Manifest.Files) > 0 {
		return Draft{}, errkind.Invalidf("a rollback takes its files from release %d, and none of its own", draft.Rollback)
	}
	earlier, err := s.rollbackTarget(ctx, env, draft.Rollback)
	if err != nil {
		return Draft{}, err
	}
	variables := map[string]model.Value{}
	maps.Copy(variables, earlier.Variables)
	maps.Copy(variables, draft.Variables)
	earlier.Variables, earlier.Message = variables, cmp.Or(draft.Message, fmt.Sprintf("rollback to release %d", earlier.Number))
	return draftOf(earlier), nil
}

func (s *Service) rollbackTarget(ctx context.Context, env state.EnvironmentID, number int) (model.Release, error) {
	earlier, err := releasedb.GetRelease(ctx, s.db, env, number)
	// One mistyped number must not empty an environment.
	if err == nil && len(earlier.Manifest.Files) == 0 {
		err = errkind.Invalidf("release %d declares nothing; to destroy every resource, use `reeve destroy`", earlier.Number)
	}
	return earlier, err
}

func (s *Service) configOf(ctx context.Context, env state.EnvironmentID, release model.Release) (*config.Config, error) {
	files, err := releasedb.Bundle(ctx, s.db, release.Manifest)
	if err != nil {
		return nil, err
	}
	return s.load(ctx, env, files)
}

// secretsGoingBack returns a note if a rollback gives sensitive variables other values than the
// newest release did. A plan masks both values, so its reader could not tell that a password
// which was rotated is about to return. Given holds the values that the caller chose.
func (s *Service) secretsGoingBack(ctx context.Context, env state.Environment, draft checkedDraft, given map[string]model.Value) (notes []string, _ error) {
	newest, err := releasedb.GetRelease(ctx, s.db, env.ID, env.LastRelease)
	if errors.Is(err, errors.NotFound) || err == nil && len(newest.Manifest.Files) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	current, err := s.configOf(ctx, env.ID, newest)
	if errors.Is(err, errors.NotValid) { // a release that no longer loads is a good reason to roll back
		current = draft.config
	} else if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(draft.config.VariableTypes())), func(name string) bool {
		_, chosen := given[name]
		return chosen || draft.inputs.Release.Variables[name].Equal(newest.Variables[name]) ||
			!draft.config.IsSensitive(name) && !current.IsSensitive(name)
	})
	switch len(names) {
	case 0:
		return nil, nil
	case 1:
		return []string{fmt.Sprintf("the sensitive variable %s goes back to its earlier value; to keep today's, give it with --var or --var-file", names[0])}, nil
	}
	return []string{fmt.Sprintf("the sensitive variables %s go back to their earlier values; to keep today's, give them with --var or --var-file",
		tfstate.Enumerate(names))}, nil
}
