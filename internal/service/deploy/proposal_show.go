package deploy

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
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
	detail := ProposalDetail{Proposal: proposalIn(env, stored.Summary), Reviews: stored.Reviews}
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
	var base model.Release
	if stored.Base.Release > 0 {
		if base, err = releasedb.GetRelease(ctx, s.db, env.ID, stored.Base.Release); err != nil {
			return ProposalDetail{}, err
		}
	}
	detail.Inputs = inspect.CompareInputsOf(withEphemeral(base), withEphemeral(*proposed))
	if withFilesDiff {
		detail.FilesDiff, err = s.diffFiles(ctx, env.ID, base.Manifest, proposed.Manifest, detail.Inputs.Files)
	}
	return detail, err
}

// withEphemeral puts a release's ephemeral variables among its others. A reviewer must learn of a new
// value there too, which may give a provider other credentials.
func withEphemeral(release model.Release) model.Release {
	all := map[string]model.Value{}
	maps.Copy(all, release.Variables)
	maps.Copy(all, release.Ephemeral)
	release.Variables = all
	return release
}

// diffFiles returns a unified diff of the files that differ between two manifests.
func (s *Service) diffFiles(ctx context.Context, env state.EnvironmentID, from, to model.Manifest, changed []inspect.InputChange) (string, error) {
	return withWorkSlot(ctx, s, env, func() (string, error) {
		before, err := releasedb.Bundle(ctx, s.db, from)
		if err != nil {
			return "", err
		}
		after, err := releasedb.Bundle(ctx, s.db, to)
		if err != nil {
			return "", err
		}
		var text strings.Builder
		for _, file := range changed {
			was, wasText := textOf(before, file.Name)
			is, isText := textOf(after, file.Name)
			if wasText && isText {
				text.WriteString(udiff.Unified("a/"+file.Name, "b/"+file.Name, was, is))
			} else {
				fmt.Fprintf(&text, "%s differs, and is binary or too large to compare\n", file.Name)
			}
		}
		return text.String(), nil
	})
}

// textOf returns a file's content if that can be shown as lines. A file that the bundle lacks is empty.
func textOf(files *bundle.Bundle, path string) (string, bool) {
	i, found := slices.BinarySearchFunc(files.Manifest.Files, path, func(f model.File, path string) int { return strings.Compare(f.Path, path) })
	if !found {
		return "", true
	}
	content, inMemory := files.Contents[files.Manifest.Files[i].SHA256] // which a large file is not
	return string(content), inMemory && utf8.Valid(content) && !bytes.Contains(content, []byte{0})
}
