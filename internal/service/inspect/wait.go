package inspect

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Waited says how a wait ended.
type Waited struct {
	Deployed bool // false if the timeout came first
	// Resources holds those that are not deployed, root causes first; at most MaxPageSize.
	Resources []resourcedb.Summary
}

// Wait returns once the newest release and request are taken up and every declared
// resource is deployed; if agent, a glob, is set, every one on those agents. Without
// it, the release's destroys must have run as well. A nil timeout waits for as long
// as the context lasts, and zero answers at once.
func (s *Service) Wait(ctx context.Context, caller access.Caller, environment, agent string, timeout *time.Duration) (Waited, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return Waited{}, err
	}
	if timeout != nil && *timeout < 0 {
		return Waited{}, errkind.Invalidf("a timeout cannot be negative, as %v is", *timeout)
	}
	waiting := ctx
	if timeout != nil {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, *timeout)
		defer cancel()
	}
	step := func(ctx context.Context) (bool, error) { return s.isDeployed(ctx, env.ID, agent) }
	if err := await.Progress(waiting, s.db, env.ID, step); err == nil {
		return Waited{Deployed: true}, nil
	} else if waiting.Err() == nil || ctx.Err() != nil {
		return Waited{}, err
	}
	// The time is up, perhaps before the first look.
	if deployed, err := step(ctx); deployed || err != nil {
		return Waited{Deployed: deployed}, err
	}
	resources, err := resourcedb.ResourcesByStatus(ctx, s.db, env.ID, resourcedb.ResourceFilter{Agent: state.Glob(agent), Statuses: unsettled}, listing.MaxPageSize)
	return Waited{Resources: resources}, err
}

func (s *Service) isDeployed(ctx context.Context, id state.EnvironmentID, agent string) (bool, error) {
	env, err := s.db.Environment(ctx, id)
	if err != nil {
		return false, err
	}
	progress := env.Progress
	takenUp := progress.Release >= env.LastRelease && progress.Request >= env.LastRequest
	if !takenUp || agent == "" && progress.Status == model.ReleaseDeploying {
		return false, nil
	}
	if anyUnsettled(progress) {
		left, err := resourcedb.HasResource(ctx, s.db, id, resourcedb.ResourceFilter{Agent: state.Glob(agent), Statuses: unsettled, OnlyDeclared: true})
		if left || err != nil {
			return false, err
		}
	}
	if agent == "" {
		return true, nil
	}
	// A mistyped glob must not pass for a finished deploy.
	matching, err := agentdb.Agents(ctx, s.db, agentdb.AgentQuery{Environments: []state.EnvironmentID{id}, Name: state.Glob(agent), Limit: 1})
	switch {
	case err != nil || len(matching) > 0:
		return err == nil, err
	case progress.Status == model.ReleaseDeploying:
		return false, nil // a block that expands later may still name it
	}
	return false, errkind.Errorf(errors.NotFound, "no agent matches %q; `reeve agent list` shows them all", agent)
}
