package operate

import (
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Removed says what an agent's removal means for resources.
type Removed struct {
	Forgotten []model.Address // their objects on it are no longer tracked
	Declared  []model.Address // the release still wants these on it
}

// RemoveAgent revokes an agent and frees its name. While the agent has objects or a
// running action it is state.ErrInUse, unless those are to be forgotten. A removal that
// is cut short leaves the agent revoked, and can be repeated.
func (s *Service) RemoveAgent(ctx context.Context, caller access.Caller, environment, name string, forget bool) (Removed, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return Removed{}, err
	}
	if err := model.CheckAgentName(name); err != nil {
		return Removed{}, err
	}
	held, _, err := s.resourcesOf(ctx, env.ID, name)
	switch {
	case err != nil:
		return Removed{}, err
	case len(held) > 0 && !forget:
		return Removed{}, stillHolds(name, held)
	case len(held) > 0:
		// The forget below would be refused too, but only once the agent is revoked.
		if err := s.db.CheckRules(ctx, env.ID, state.ActRequest, state.Clearance{}); err != nil {
			return Removed{}, errors.Annotatef(err, "first run `reeve resource forget` for %s", tfstate.Enumerate(held))
		}
	}
	if err := agentdb.RevokeAgent(ctx, s.db, env.ID, name); err != nil && (len(held) == 0 || !errors.Is(err, errors.NotFound)) {
		return Removed{}, err
	}
	// Until the scheduler has seen the agent go, it may start something there.
	if err := s.awaitAbsence(ctx, env.ID, name); err != nil {
		return Removed{}, err
	}
	held, declared, err := s.resourcesOf(ctx, env.ID, name)
	if err != nil {
		return Removed{}, err
	}
	if len(held) > 0 {
		if !forget {
			return Removed{}, errors.Annotate(stillHolds(name, held), "it is revoked, but an action came first")
		}
		if err := s.askScheduler(ctx, env.ID, model.Request{Kind: model.RequestForget, Agent: name, Actor: caller.Name()}); err != nil {
			return Removed{}, err
		}
	}
	if err := agentdb.RemoveAgent(ctx, s.db, env.ID, name); err != nil || len(declared) == 0 {
		return Removed{Forgotten: held}, err
	}
	// What was declared only because the agent was in the list has gone with it.
	if err := s.askScheduler(ctx, env.ID, model.Request{Kind: model.RequestSync, Actor: caller.Name()}); err != nil {
		return Removed{}, errors.Annotate(err, "it is removed")
	}
	_, declared, err = s.resourcesOf(ctx, env.ID, name)
	return Removed{held, declared}, err
}

// askScheduler returns once a request has been taken up.
func (s *Service) askScheduler(ctx context.Context, env state.EnvironmentID, request model.Request) error {
	id, _, err := releasedb.AddRequest(ctx, s.db, env, request)
	if err != nil {
		return err
	}
	return await.TakenUp(ctx, s.db, env, 0, id)
}

func stillHolds(agent string, held []model.Address) error {
	return errkind.Errorf(state.ErrInUse, "the agent %s still has objects or running actions (%d): %s; "+
		"release a configuration without them or take its labels away, or pass --forget to stop tracking them and leave them as they are",
		agent, len(held), tfstate.Enumerate(held))
}

func (s *Service) awaitAbsence(ctx context.Context, env state.EnvironmentID, name string) error {
	return await.Progress(ctx, s.db, env, func(ctx context.Context) (bool, error) {
		agents, err := agentdb.Agents(ctx, s.db, agentdb.AgentQuery{Environments: []state.EnvironmentID{env}, Name: state.Glob(name)})
		return len(agents) == 0 || !agents[0].Connected, err
	})
}

// resourcesOf returns the resources that have an object or an action on an agent,
// and those that are declared on it. It reads every row, since a resource that is
// moving has an object on another agent than its own.
func (s *Service) resourcesOf(ctx context.Context, env state.EnvironmentID, agent string) (held, declared []model.Address, err error) {
	snapshot, err := resourcedb.Snapshot(ctx, s.db, env)
	for _, r := range snapshot.Resources {
		if hasObjectOn(agent, r) {
			held = append(held, r.Address)
		}
		if r.Declared && r.Agent == agent {
			declared = append(declared, r.Address)
		}
	}
	return held, declared, err
}

// hasObjectOn reports whether a resource has, or may have, an object on an agent. A create
// that was interrupted counts, and the value of a data source does not.
func hasObjectOn(agent string, r model.Resource) bool {
	return r.Current != nil && r.Current.Agent == agent && !r.Address.IsData() ||
		r.Running != nil && r.Running.Agent == agent ||
		r.UnknownCreate != nil && r.UnknownCreate.Agent == agent ||
		slices.ContainsFunc(r.Deposed, func(object model.Object) bool { return object.Agent == agent })
}
