package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/forge"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/sourcedb"
)

// PullPlan is what a pull request would do to an environment.
type PullPlan struct {
	Plan            *Plan // nil if it changes none of the environment's files or variables
	pulldb.Revision       // of the open proposal that has the plan
}

// PlanPull plans what merging a pull request would declare, and makes that the pull request's proposal. It
// runs the commit's code on an agent and judges nobody, so its caller must trust the commit. Its errors may
// be shown to a viewer. A plan that cannot be released is returned along with the error.
//
// The commit is merged into the last one that the source has answered, and not into the branch's newest. That
// may be this pull request's own merge, whose answer needs the proposal as it was reviewed.
func (s *Service) PlanPull(ctx context.Context, source sourcedb.Source, pull forge.Pull) (PullPlan, error) {
	env, err := s.db.Environment(ctx, source.Environment)
	if err != nil {
		return PullPlan{}, err
	}
	earlier, err := s.proposalOfPull(ctx, env.ID, pull.Number)
	if err != nil {
		return PullPlan{}, err
	}
	planned, err := s.planPull(ctx, env, source, pull, earlier)
	// A failure at the same commit may be an outage, which must cost the proposal no approval.
	if earlier != nil && (err == nil && planned.Plan == nil || err != nil && earlier.Change.Commit.ID != pull.Head) {
		err = cmp.Or(s.WithdrawPull(ctx, env.ID, pull.Number, "the pull request no longer has this plan"), err)
	}
	return planned, err
}

func (s *Service) planPull(ctx context.Context, env state.Environment, source sourcedb.Source, pull forge.Pull, earlier *proposaldb.Proposal) (PullPlan, error) {
	merged, err := s.readCommit(ctx, env.ID, source, modules.Wanted{Ref: pull.Head, Since: source.Commit.ID, Merged: true})
	if err != nil {
		return PullPlan{}, err
	}
	var branch sourceCommit // which stays empty if the branch has nothing that loads
	if source.Commit.ID != "" {
		if branch, err = s.readCommit(ctx, env.ID, source, modules.Wanted{Ref: source.Commit.ID}); err != nil && !errors.Is(err, errors.NotValid) {
			return PullPlan{}, err
		}
	}
	if merged.declaresTheSame(model.Release{Manifest: branch.draft.Manifest, Variables: branch.draft.Variables}) {
		return PullPlan{}, nil
	}
	if earlier != nil {
		merged.draft.Seed = earlier.Change.Release.Seed // or else every uuid() would make the changes differ
	}
	change, plan, err := s.planCommit(ctx, env, merged)
	if err != nil {
		return PullPlan{}, err
	}
	heading, err := s.headingOfPull(ctx, source, pull, merged)
	if err != nil {
		return PullPlan{}, err
	}
	refusal := plan.err()
	if refusal == nil {
		refusal = s.requirePolicy(ctx, env, change, heading.Author)
	}
	// The repository's readers get no more than a viewer, so no text of a file that may be from elsewhere.
	if plan, err = s.showStored(ctx, access.Caller{}, env, *change.Base, change.Effects); err != nil {
		return PullPlan{}, err
	}
	planned := PullPlan{Plan: &plan}
	if refusal != nil {
		return planned, refusal
	}
	continues, err := s.continues(ctx, env.ID, earlier, merged, branch)
	switch {
	case err != nil:
	case continues:
		planned.Revision, err = s.revisePull(ctx, env.ID, *earlier, change)
	default:
		planned.Revision, err = s.proposePull(ctx, env.ID, heading, change)
	}
	return planned, err
}

// proposalOfPull returns a pull request's open proposal, or nil.
func (s *Service) proposalOfPull(ctx context.Context, env state.EnvironmentID, pull int) (*proposaldb.Proposal, error) {
	number, err := proposaldb.OfPull(ctx, s.db, env, pull)
	if err != nil || number == 0 {
		return nil, err
	}
	p, err := s.openProposal(ctx, state.Environment{ID: env}, number)
	return &p, err
}

// continues reports whether a pull request's proposal may take its new plan, and so keep its approvals if the
// changes are the same. A plan does not show all that files say, such as a provisioner. So the files must be the
// same too, or differ only by what others have merged and released since.
func (s *Service) continues(ctx context.Context, env state.EnvironmentID, earlier *proposaldb.Proposal, merged, branch sourceCommit) (bool, error) {
	switch {
	case earlier == nil:
		return false, nil
	case merged.declaresTheSame(*earlier.Change.Release):
		return true, nil
	case merged.ID != earlier.Change.Commit.ID:
		return false, nil
	}
	newest, err := releasedb.LatestRelease(ctx, s.db, env)
	if errors.Is(err, errors.NotFound) {
		return false, nil
	}
	return err == nil && branch.declaresTheSame(newest), err
}

func (s *Service) revisePull(ctx context.Context, env state.EnvironmentID, p proposaldb.Proposal, change releasedb.Change) (pulldb.Revision, error) {
	p, err := s.revise(ctx, env, p, change)
	return pulldb.Revision{Proposal: p.Number, Revision: p.Revision}, err
}

// headingOfPull is headingOf in the name of the pull request's author.
func (s *Service) headingOfPull(ctx context.Context, source sourcedb.Source, pull forge.Pull, c sourceCommit) (proposaldb.Heading, error) {
	heading, err := s.headingOf(ctx, source, c)
	if err != nil {
		return heading, err
	}
	// Anyone can write any name into a commit, but the forge knows who opened the pull request.
	users, err := sourcedb.UsersCalled(ctx, s.db, []string{pull.Author})
	author := append(users, pull.Author)[0]
	everyone := slices.Compact(slices.Sorted(slices.Values(slices.Concat(users, heading.Coauthors, []string{heading.Author}))))
	return proposaldb.Heading{
		Author: author, Coauthors: slices.DeleteFunc(everyone, func(name string) bool { return name == author }),
		Title: fmt.Sprintf("pull request %d", pull.Number), Message: pull.Title, Pull: pull.Number,
	}, err
}

// proposePull opens a proposal in place of any that its pull request had.
func (s *Service) proposePull(ctx context.Context, env state.EnvironmentID, heading proposaldb.Heading, change releasedb.Change) (pulldb.Revision, error) {
	if err := s.WithdrawPull(ctx, env, heading.Pull, "superseded by a newer plan of the pull request"); err != nil {
		return pulldb.Revision{}, err
	}
	number, err := proposaldb.Add(ctx, s.db, env, heading, change)
	return pulldb.Revision{Proposal: number, Revision: 1}, err
}

// WithdrawPull rejects a pull request's open proposal, if it has one. It judges no caller.
func (s *Service) WithdrawPull(ctx context.Context, env state.EnvironmentID, pull int, why string) error {
	number, err := proposaldb.OfPull(ctx, s.db, env, pull)
	if err != nil || number == 0 {
		return err
	}
	return proposaldb.Reject(ctx, s.db, env, state.Review{Proposal: number, Reviewer: sourceActor, Comment: why})
}

// dropPulls forgets the pull requests of an environment that is to follow them no longer.
func (s *Service) dropPulls(ctx context.Context, env state.EnvironmentID) error {
	pulls, err := pulldb.List(ctx, s.db, env)
	for _, pull := range pulls {
		if err := s.WithdrawPull(ctx, env, pull.Number, "the environment no longer follows pull requests"); err != nil {
			return err
		}
		if err := pulldb.Forget(ctx, s.db, env, pull.Number); err != nil {
			return err
		}
	}
	return err
}
