package deploy

import (
	"context"

	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// Committed identifies what a change became: a release, a request or, for settings, neither.
type Committed struct {
	Release int
	Request int64
	Cursor  string // where Follow starts
}

// checkRules returns why the environment's rules would refuse an act even if its policy allowed that. The
// rules are enforced by the commit, in state/rules.go. Asking first keeps a refused change from leaving
// anything behind, such as a checkpoint.
func (s *Service) checkRules(ctx context.Context, env state.Environment, act state.Act, review *state.Review) (state.Clearance, error) {
	clearance := state.Clearance{Review: review, PolicyURL: policyOf(env)}
	return clearance, s.db.CheckRules(ctx, env.ID, act, clearance)
}

// clear returns the clearance with which a change meets its environment's rules, or why it does not. If the
// change is a proposal's, review is its last approval. A request that a policy must judge is planned here,
// which may narrow it.
func (s *Service) clear(ctx context.Context, env state.Environment, change *releasedb.Change, review *state.Review) (state.Clearance, error) {
	if change.Request != nil && !change.Request.IsChange() {
		return state.Clearance{}, nil
	}
	clearance, err := s.checkRules(ctx, env, change.Act(), review)
	if err == nil && clearance.PolicyURL != "" && change.Request != nil && change.Effects == nil {
		*change, err = s.planRequest(ctx, env, *change.Request)
	}
	if err != nil {
		return state.Clearance{}, err
	}
	return clearance, s.requirePolicy(ctx, env, *change, change.Author())
}

// commit clears a change and commits it.
func (s *Service) commit(ctx context.Context, env state.Environment, change releasedb.Change, review *state.Review) (Committed, error) {
	clearance, err := s.clear(ctx, env, &change, review)
	if err != nil {
		return Committed{}, err
	}
	if release := change.Release; release != nil && len(release.Manifest.Files) == 0 {
		if err := s.checkpointBeforeDestroy(ctx, release.Author, env.ID); err != nil {
			return Committed{}, err
		}
	}
	return s.add(ctx, env, change, clearance)
}

// add commits a change that was cleared.
func (s *Service) add(ctx context.Context, env state.Environment, change releasedb.Change, clearance state.Clearance) (Committed, error) {
	added, err := releasedb.AddChange(ctx, s.db, env.ID, change, clearance)
	return Committed{added.Release, added.Request, listing.FollowCursor(added.From)}, err
}
