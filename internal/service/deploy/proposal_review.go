package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
)

// Approved is a proposal after an approval, with what it became if that was its last.
type Approved struct {
	Proposal Proposal
	Committed
}

// ApproveProposal approves the revision of a proposal that the caller has seen. If it is the last approval
// needed, the proposal is applied in the same transaction. A proposal whose plan may no longer hold is
// first planned again, and the approval is state.ErrStale if its changes then differ.
func (s *Service) ApproveProposal(ctx context.Context, caller access.Caller, environment string, number, revision int, comment string) (Approved, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err := cmp.Or(err, checkMessage("a comment", comment)); err != nil {
		return Approved{}, err
	}
	// Whoever can start jobs on several branches is as many users.
	if accessdb.IsJob(caller.Name()) {
		return Approved{}, errkind.Errorf(errors.Forbidden, "a job that signed in with an ID token may propose, but may not approve")
	}
	p, err := s.openProposal(ctx, env, number)
	// What a request does depends on the state, which changes with no release too.
	if err == nil && (proposalIn(env, p.Summary).Outdated || p.Change.Request != nil) {
		p, err = s.replan(ctx, env, p)
	}
	if err != nil {
		return Approved{}, err
	}
	review := state.Review{Proposal: number, Revision: revision, Reviewer: caller.Name(), Comment: comment}
	if revision > p.Revision { // which p may have by the time of the commit, with another change than was read here
		return Approved{}, errkind.Errorf(errors.NotFound, "proposal %d has no revision %d; its newest is %d", number, revision, p.Revision)
	}
	var approved Approved
	last, err := s.db.Approve(ctx, env.ID, review)
	if last && err == nil {
		approved.Committed, err = s.apply(ctx, env, p, review)
	}
	if err != nil {
		return Approved{}, err
	}
	approved.Proposal, err = s.proposal(ctx, env, number)
	return approved, err
}

// AwaitsApprovalBy reports whether a caller's approval would be taken, and would bring the proposal further.
func (p Proposal) AwaitsApprovalBy(caller access.Caller, env state.Environment) bool {
	settings, _ := model.ParseSettings(env.Settings) // they were checked when they were set
	name := caller.Name()
	isSoleAuthor := name == p.Author && len(p.Coauthors) == 0 && settings.Approvals > 0
	onlyToApply := p.Pull == 0 && len(p.Approvers) >= p.ApprovalsNeeded // as after the setting was lowered
	mayApprove := caller.RoleIn(env.ID) >= auth.Operator && !accessdb.IsJob(name) && !isSoleAuthor
	return p.Status == model.ProposalOpen && mayApprove && (onlyToApply || !slices.Contains(p.Approvers, name))
}

// apply commits a proposal's change in its author's name, together with its last approval.
// A state import and a move are done when it returns, and so leave nothing to follow.
func (s *Service) apply(ctx context.Context, env state.Environment, p proposaldb.Proposal, last state.Review) (_ Committed, err error) {
	change := p.Change
	if release := change.Release; release != nil {
		release.Author, release.Message = p.Author, fmt.Sprintf("proposal %d: %s", p.Number, cmp.Or(p.Message, p.Title))
	}
	if request := change.Request; request != nil {
		switch request.Actor = p.Author; request.Kind {
		case model.RequestAdopt:
			_, err = s.adopt(ctx, env, change, &last)
			return Committed{}, err
		case model.RequestMove:
			_, err = s.move(ctx, env, change, &last)
			return Committed{}, err
		}
	}
	return s.commit(ctx, env, change, &last)
}

// RejectProposal closes a proposal for good. A planner may do that with their own.
func (s *Service) RejectProposal(ctx context.Context, caller access.Caller, environment string, number int, comment string) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err := cmp.Or(err, checkMessage("a comment", comment)); err != nil {
		return err
	}
	p, err := proposaldb.GetSummary(ctx, s.db, env.ID, number)
	if err == nil && p.Author != caller.Name() {
		_, err = access.Enter(ctx, s.db, caller, environment, auth.Operator)
	}
	if err != nil {
		return err
	}
	return proposaldb.Reject(ctx, s.db, env.ID, state.Review{Proposal: number, Reviewer: caller.Name(), Comment: comment})
}

// ReplanProposal plans an open proposal again, whether or not it is outdated. It keeps
// its approvals only if its changes are the same.
func (s *Service) ReplanProposal(ctx context.Context, caller access.Caller, environment string, number int) (Proposal, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return Proposal{}, err
	}
	p, err := s.openProposal(ctx, env, number)
	if err == nil {
		_, err = s.replan(ctx, env, p)
	}
	if err != nil {
		return Proposal{}, err
	}
	return s.proposal(ctx, env, number)
}

// openProposal is state.ErrStale for a proposal that is closed.
func (s *Service) openProposal(ctx context.Context, env state.Environment, number int) (proposaldb.Proposal, error) {
	p, err := proposaldb.Get(ctx, s.db, env.ID, number)
	if err == nil && p.Status != model.ProposalOpen {
		err = errkind.Errorf(state.ErrStale, "proposal %d is already %s", number, p.Status)
	}
	return p, err
}

// replan plans an open proposal against the present state, stores that, and returns the proposal with its
// new Change and Revision. One that can no longer be planned stays as it was.
func (s *Service) replan(ctx context.Context, env state.Environment, p proposaldb.Proposal) (_ proposaldb.Proposal, err error) {
	var change releasedb.Change
	switch p.Change.Act() {
	case state.ActSettings:
		return p, nil
	case state.ActRelease:
		var planned plannedDraft
		planned, err = s.plan(ctx, env, redraft(p.Change), s.anyCheckpoint)
		change, err = planned.change, cmp.Or(err, planned.shown.err())
	default:
		if change, err = s.planRequest(ctx, env, *p.Change.Request); err == nil && len(change.Effects.Changes) == 0 {
			err = errkind.Errorf(state.ErrStale, "it no longer does anything, since %s; reject it", whyNoEffect(*change.Request))
		}
	}
	if err == nil {
		err = s.requirePolicy(ctx, env, change, p.Author)
	}
	if err != nil {
		return p, errors.Annotatef(err, "planning proposal %d again", p.Number)
	}
	change.Commit = p.Change.Commit
	return s.revise(ctx, env.ID, p, change)
}

// revise stores a newer plan of an open proposal, and returns the proposal with its new Change and Revision.
func (s *Service) revise(ctx context.Context, env state.EnvironmentID, p proposaldb.Proposal, change releasedb.Change) (proposaldb.Proposal, error) {
	same := change.Effects.SameChanges(p.Change.Effects.Plan)
	if err := proposaldb.Revise(ctx, s.db, env, p.Summary, change, same); err != nil {
		return p, err
	}
	if p.Change = change; !same {
		p.Revision++
	}
	return p, nil
}

// redraft returns the draft that a release was planned from. It keeps the release's seed, or else
// every uuid() would make the changes differ.
func redraft(change releasedb.Change) Draft {
	texts := func(addresses []model.Address) []string {
		return listing.Map(addresses, func(address model.Address) string { return string(address) })
	}
	was, release, selection := change.Draft, change.Release, change.Release.Selection
	return Draft{
		Manifest: was.Manifest, Variables: was.Variables, Destroy: was.Destroy, Rollback: was.Rollback, Refresh: was.Refresh,
		Checkpoint: release.Checkpoint, Seed: release.Seed,
		Selection: Selection{Targets: texts(selection.Targets), Excludes: texts(selection.Excludes), Replace: texts(selection.Replace)},
	}
}
