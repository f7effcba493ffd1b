package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// When a release is made without a plan, nobody reviews what it will do. The
// checks in this file catch the likely mistakes instead. The scheduler has
// one more, for a release from the wrong folder.

// refuseWhileOthersDeploy is state.ErrStale while the newest release is another user's, and is deploying.
func (s *Service) refuseWhileOthersDeploy(ctx context.Context, caller access.Caller, env state.Environment) error {
	if env.LastRelease == 0 {
		return nil
	}
	last, err := releasedb.GetReleaseSummary(ctx, s.db, env.ID, env.LastRelease)
	if err != nil || last.Author == caller.Name() || last.Status != model.ReleaseDeploying {
		return err
	}
	return errkind.Errorf(state.ErrStale, "release %d by %s is still deploying", last.Number, last.Author)
}

// forgottenVariables returns a reason for Approval.Withheld if a draft leaves out variables that
// it declares and that the last release set, as when --var-file is forgotten.
//
// If the last release was itself withheld and never deployed, it compares with the one
// before. Otherwise running a faulty pipeline twice would get past the check.
func (s *Service) forgottenVariables(ctx context.Context, env state.Environment, draft checkedDraft) (string, error) {
	unset := slices.DeleteFunc(slices.Sorted(maps.Keys(draft.config.VariableTypes())), func(name string) bool {
		_, given := draft.inputs.Release.Given(name)
		return given
	})
	for number := env.LastRelease; number > 0 && len(unset) > 0; number-- {
		earlier, err := releasedb.GetRelease(ctx, s.db, env.ID, number)
		if errors.Is(err, errors.NotFound) { // a restored environment lacks its earlier releases
			break
		} else if err != nil {
			return "", err
		}
		forgotten := slices.DeleteFunc(slices.Clone(unset), func(name string) bool {
			_, given := earlier.Variables[name]
			return !given
		})
		switch {
		case len(forgotten) == 1:
			return fmt.Sprintf("it leaves out the variable %s, which release %d set", forgotten[0], number), nil
		case len(forgotten) > 1:
			return fmt.Sprintf("it leaves out the variables %s, which release %d set", tfstate.Enumerate(forgotten), number), nil
		case earlier.Approval.Withheld == "":
			return "", nil
		}
		if summary, err := releasedb.GetReleaseSummary(ctx, s.db, env.ID, number); err != nil || summary.Status == model.ReleaseDeployed {
			return "", err
		}
	}
	return "", nil
}
