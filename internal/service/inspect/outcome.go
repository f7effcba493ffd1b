package inspect

import (
	"context"
	"fmt"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Outcome is the result of a release or a request, once the scheduler can do nothing more for it.
type Outcome struct {
	Status model.ReleaseStatus
	Reason string
	// Resources holds those that are not deployed, root causes first; at most MaxPageSize.
	Resources []resourcedb.Summary
	// AbsentAgents holds the agents of those resources that have never connected.
	AbsentAgents []string
	Outputs      map[string]Output // without sensitive values
}

// unsettled holds the statuses of a resource that is not deployed, root causes first.
var unsettled = slices.DeleteFunc(model.Statuses(), func(status model.Status) bool {
	return status == model.Deployed || status == model.Orphaned
})

func anyUnsettled(progress model.Progress) bool {
	return slices.ContainsFunc(unsettled, func(status model.Status) bool { return progress.Counts[status] > 0 })
}

// releaseReader returns a statusReader for a release, whose status the scheduler has stored.
func (s *Service) releaseReader(env state.EnvironmentID, number int) statusReader {
	return func(ctx context.Context) (state.Environment, *Outcome, error) {
		standing, err := releasedb.GetReleaseState(ctx, s.db, env, number)
		if err != nil || standing.Status == model.ReleaseDeploying {
			return standing.Environment, nil, err
		}
		outcome, err := s.outcome(ctx, standing.Environment, "")
		outcome.Status, outcome.Reason = standing.Status, standing.Reason
		return standing.Environment, &outcome, err
	}
}

// requestReader returns a statusReader for a request. Its status follows from the
// resources within its address. For a replacement all resources count, because it may
// destroy dependents, and is not done until they are back.
func (s *Service) requestReader(id state.EnvironmentID, request model.Request) statusReader {
	if request.Kind == model.RequestReplace {
		request.Address = ""
	}
	return func(ctx context.Context) (state.Environment, *Outcome, error) {
		env, err := s.db.Environment(ctx, id)
		if err != nil {
			return env, nil, err
		}
		if moving, err := s.isMoving(ctx, env, request); moving || err != nil {
			return env, nil, err
		}
		outcome, err := s.outcome(ctx, env, request.Address)
		outcome.Status, outcome.Reason = requestResult(outcome.Resources)
		return env, &outcome, err
	}
}

// isMoving reports whether the scheduler still has work to do for a request.
func (s *Service) isMoving(ctx context.Context, env state.Environment, request model.Request) (bool, error) {
	progress := env.Progress
	switch {
	case progress.Request < request.ID:
		return true, nil
	case request.Kind == model.RequestPause:
		return false, nil
	case progress.Status != model.ReleaseDeploying: // the status is deploying while any work is under way, whatever caused it
		return false, nil
	case request.Address == "":
		return true, nil
	}
	return resourcedb.HasResource(ctx, s.db, env.ID, resourcedb.ResourceFilter{
		Address: state.Within(request.Address), Statuses: []model.Status{model.Pending, model.Deploying},
	})
}

// requestResult returns the status of a request and the reason for it, given
// its resources that are not deployed, root causes first.
func requestResult(resources []resourcedb.Summary) (model.ReleaseStatus, string) {
	if len(resources) == 0 {
		return model.ReleaseDeployed, ""
	}
	status, cause := model.ReleaseWaiting, resources[0]
	failed := slices.IndexFunc(resources, func(r resourcedb.Summary) bool {
		return r.Status == model.Failed || r.Status == model.Unavailable || r.Status == model.Skipped
	})
	if failed >= 0 {
		status, cause = model.ReleaseFailed, resources[failed]
	}
	return status, fmt.Sprintf("%s is %s: %s", cause.Address, cause.Status, cause.Reason)
}

// outcome gathers all but the status and its reason.
func (s *Service) outcome(ctx context.Context, env state.Environment, within model.Address) (outcome Outcome, err error) {
	if outcome.Outputs, err = s.outputs(ctx, env.ID, false); err != nil || !anyUnsettled(env.Progress) {
		return outcome, err
	}
	outcome.Resources, err = resourcedb.ResourcesByStatus(ctx, s.db, env.ID,
		resourcedb.ResourceFilter{Address: state.Within(within), Statuses: unsettled}, listing.MaxPageSize)
	if err != nil {
		return outcome, err
	}
	needed := listing.Map(outcome.Resources, func(r resourcedb.Summary) string { return r.Agent })
	outcome.AbsentAgents, err = AbsentAgents(ctx, s.db, env.ID, needed)
	return outcome, err
}

// AbsentAgents returns those of the needed agents that have never connected, by name.
func AbsentAgents(ctx context.Context, db *state.DB, env state.EnvironmentID, needed []string) ([]string, error) {
	if len(needed) == 0 {
		return nil, nil
	}
	agents, err := agentdb.Agents(ctx, db, agentdb.AgentQuery{Environments: []state.EnvironmentID{env}})
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{"": true} // a resource whose agent is not known yet has no name to report
	for _, agent := range agents {
		seen[agent.Name] = agent.Seen
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(needed))), func(name string) bool { return seen[name] }), nil
}
