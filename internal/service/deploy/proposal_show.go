package deploy

import (
	"context"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/opa"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
)

// ListProposals lists the proposals with a status, or all if that is empty, newest first.
func (s *Service) ListProposals(ctx context.Context, caller access.Caller, environment string, status model.ProposalStatus, paging listing.Paging) (listing.Page[Proposal], error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err == nil {
		err = listing.NoneOrOneOf("status of a proposal", status, model.ProposalOpen, model.ProposalApplied, model.ProposalRejected)
	}
	if err != nil {
		return listing.Page[Proposal]{}, err
	}
	return listing.Paginate("proposals", paging, func(p Proposal) []byte { return listing.SequenceKey(int64(p.Number)) },
		func(after []byte, limit int) ([]Proposal, error) {
			found, err := proposaldb.List(ctx, s.db, env.ID, proposaldb.Query{Status: status, After: int(listing.KeySequence(after)), Limit: limit})
			return listing.Map(found, func(p proposaldb.Summary) Proposal { return proposalIn(env, p) }), err
		})
}

// ProposalDetail is a proposal with all that a reviewer needs.
type ProposalDetail struct {
	Proposal
	Plan    *Plan // nil for settings
	Reviews []proposaldb.Review
	Commit  releasedb.Commit // zero unless it is open, and comes from a source
	// Inputs is how a release that is still open differs from the one that it was planned against. A plan
	// does not show all of that: not a provisioner, a data source or a lifecycle block.
	Inputs inspect.Comparison
	// FilesDiff is a unified diff of Inputs.Files, in which nothing is masked.
	FilesDiff string
}

// GetProposal returns one proposal. Only an operator may ask for its FilesDiff.
func (s *Service) GetProposal(ctx context.Context, caller access.Caller, environment string, number int, withFilesDiff bool) (ProposalDetail, error) {
	needed := auth.Viewer
	if withFilesDiff {
		needed = auth.Operator
	}
	env, err := access.Enter(ctx, s.db, caller, environment, needed)
	if err != nil {
		return ProposalDetail{}, err
	}
	stored, err := proposaldb.Get(ctx, s.db, env.ID, number)
	if err != nil {
		return ProposalDetail{}, err
	}
	detail := ProposalDetail{Proposal: proposalIn(env, stored.Summary), Reviews: stored.Reviews, Commit: stored.Change.Commit}
	if effects := stored.Change.Effects; effects != nil {
		plan, err := s.showStored(ctx, caller, env, *stored.Base, effects)
		if err != nil {
			return ProposalDetail{}, err
		}
		detail.Plan = &plan
	}
	proposed := stored.Change.Release
	if proposed == nil {
		return detail, nil
	}
	base, err := s.releaseOrNone(ctx, env.ID, stored.Base.Release)
	if err != nil {
		return ProposalDetail{}, err
	}
	detail.Inputs = inspect.CompareInputsOf(withEphemeral(base), withEphemeral(*proposed))
	if !withFilesDiff {
		return detail, nil
	}
	files, err := s.diffFiles(ctx, env.ID, base.Manifest, proposed.Manifest, detail.Inputs.Files)
	detail.FilesDiff = strings.Join(listing.Map(files, FileDiff.String), "")
	return detail, err
}

// JudgeProposal asks the environment's policy what it says of an open proposal now. It leaves out the
// warnings that the proposal's plan already shows.
func (s *Service) JudgeProposal(ctx context.Context, caller access.Caller, environment string, number int) (opa.Verdict, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return opa.Verdict{}, err
	}
	p, err := s.openProposal(ctx, env, number)
	if err != nil {
		return opa.Verdict{}, err
	}
	verdict, err := s.judge(ctx, env, p.Change, p.Author)
	verdict.Warnings = slices.DeleteFunc(verdict.Warnings, func(w string) bool { return slices.Contains(p.Change.Effects.Warnings, w) })
	return verdict, err
}

// ListOpenProposals returns those of every environment that the caller may see, oldest first.
func (s *Service) ListOpenProposals(ctx context.Context, caller access.Caller) (map[state.EnvironmentID][]Proposal, error) {
	all, err := access.Visible(ctx, s.db, caller)
	if err != nil {
		return nil, err
	}
	open, err := proposaldb.Open(ctx, s.db, state.IDs(all))
	proposals := make(map[state.EnvironmentID][]Proposal, len(open))
	for _, env := range all {
		proposals[env.ID] = listing.Map(open[env.ID], func(p proposaldb.Summary) Proposal { return proposalIn(env, p) })
	}
	return proposals, err
}
