package deploy

import (
	"context"
	"fmt"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
)

// A merge is known by its result: the branch comes to declare just what a pull request's proposal does. That
// holds for a squash and a rebase too, and needs no answer from the forge, which learns of a merge after git does.

// mergedPull is a pull request whose files a commit of the branch has.
type mergedPull struct {
	proposaldb.Proposal
	shown bool // its comment showed this revision's plan before the merge
}

// findMergedPull returns the pull request that a commit is the merge of, or nil.
func (s *Service) findMergedPull(ctx context.Context, env state.EnvironmentID, c sourceCommit) (found *mergedPull, _ error) {
	pulls, err := pulldb.List(ctx, s.db, env)
	if err != nil {
		return nil, err
	}
	for _, pull := range pulls {
		p, err := s.proposalOfPull(ctx, env, pull.Number)
		if err != nil {
			return nil, err
		}
		// Of two pull requests that do the same, it makes no difference which was merged.
		if p != nil && c.declaresTheSame(*p.Change.Release) && (found == nil || len(p.Approvers) > len(found.Approvers)) {
			found = &mergedPull{*p, pull.Shown == pulldb.Revision{Proposal: p.Number, Revision: p.Revision}}
		}
	}
	return found, nil
}

// releaseMerge commits the change that was planned for a merge, as its pull request's proposal. It is
// errors.Forbidden if that is not the plan which was reviewed, or if the environment's rules refuse it.
func (s *Service) releaseMerge(ctx context.Context, env state.Environment, merged mergedPull, change releasedb.Change) error {
	switch {
	case !merged.shown && len(merged.Approvers) == 0:
		return errkind.Errorf(errors.Forbidden, "pull request %d was merged before it showed its plan", merged.Pull)
	case !change.Effects.SameChanges(merged.Change.Effects.Plan):
		return errkind.Errorf(errors.Forbidden, "its changes are no longer those that pull request %d showed", merged.Pull)
	}
	release := *change.Release
	release.Author, release.Message = merged.Author, fmt.Sprintf("proposal %d: pull request %d: %s", merged.Number, merged.Pull, merged.Message)
	change.Release = &release
	_, err := s.commit(ctx, env, change, &state.Review{Proposal: merged.Number, Revision: merged.Revision, Merge: true})
	return err
}
