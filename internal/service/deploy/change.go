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

// clear returns the clearance with which a change meets its environment's rules, or why it does not. The
// rules are enforced by the commit, in state/rules.go. Asking first keeps a refused change from leaving
// anything behind, such as a checkpoint. If the change is a proposal's, review is its last approval.
func (s *Service) clear(ctx context.Context, env state.Environment, change releasedb.Change, review *state.Review) (state.Clearance, error) {
	clearance := state.Clearance{Review: review}
	if change.Request != nil && !change.Request.IsChange() {
		return clearance, nil
	}
	return clearance, s.db.CheckRules(ctx, env.ID, change.Act(), clearance)
}

// commit clears a change and commits it.
func (s *Service) commit(ctx context.Context, env state.Environment, change releasedb.Change, review *state.Review) (Committed, error) {
	clearance, err := s.clear(ctx, env, change, review)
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
