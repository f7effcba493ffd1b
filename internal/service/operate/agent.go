package operate

import (
	"cmp"
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Attach serves the link of the calling agent's process, and blocks until it ends.
// A revocation of the agent ends it.
func (s *Service) Attach(ctx context.Context, caller access.Caller, hello model.Hello, link model.AgentLink) error {
	if err := caller.RequireKind(auth.KindAgent); err != nil {
		return err
	}
	if caller.Credential().Provisional {
		if err := accessdb.ConfirmAgentName(ctx, s.db, caller.Credential()); errors.Is(err, errors.NotFound) {
			return access.ErrUnknownToken
		} else if err != nil {
			return err
		}
	}
	switch behind, err := s.db.HaltIfBehind(ctx, caller.Credential().Environment, hello.Mark, "agent "+caller.Name()); {
	case err != nil:
		return err
	case behind:
		return link.Send(model.ControllerMessage{Rewound: true})
	}
	destroyed, err := resourcedb.DestroyedOn(ctx, s.db, caller.Credential().Environment, caller.Name(), hello.Processes.IDs())
	if len(destroyed) > 0 {
		err = link.Send(model.ControllerMessage{Destroyed: destroyed})
	}
	if err != nil {
		return err
	}
	hello.Mark, hello.Processes = model.Mark{}, "" // these must not be stored with the agent's presence
	// The watcher fires for a revocation through any controller. If the
	// database cannot be read, the link stays open.
	stop := agentdb.WatchRevocation(s.db, caller.Credential().Environment, caller.Name()).Serve(func(ctx context.Context) error {
		_, err := accessdb.GetCredential(ctx, s.db, caller.Credential().Hash)
		if errors.Is(err, errors.NotFound) {
			link.Close(errkind.Errorf(errors.Unauthorized, "the agent %s has been revoked", caller.Name()))
			return nil
		}
		return err
	})
	defer stop()
	return s.controller.Attach(ctx, caller.Credential().Environment, caller.Name(), hello, link)
}

// ListAgents lists agents by name, also those that resources name but that never joined.
func (s *Service) ListAgents(ctx context.Context, caller access.Caller, environment string, paging listing.Paging) (listing.Page[agentdb.Agent], error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return listing.Page[agentdb.Agent]{}, err
	}
	return listing.Paginate("agents", paging,
		func(agent agentdb.Agent) []byte { return []byte(agent.Name) },
		func(after []byte, limit int) ([]agentdb.Agent, error) {
			return agentdb.Agents(ctx, s.db, agentdb.AgentQuery{Environments: []state.EnvironmentID{env.ID}, After: string(after), Limit: limit})
		})
}

// PauseAgent pauses or resumes an agent.
func (s *Service) PauseAgent(ctx context.Context, caller access.Caller, environment, name string, paused bool) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return err
	}
	return agentdb.PauseAgent(ctx, s.db, env.ID, name, paused, caller.Name())
}

// LabelAgent sets some of an agent's labels and removes others. It is for admins, since labels decide which
// resources, and so which secrets, an agent gets.
func (s *Service) LabelAgent(ctx context.Context, caller access.Caller, environment, name string, set model.Labels, remove []string) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return err
	}
	removed := model.Labels{}
	for _, key := range remove {
		if _, both := set[key]; both {
			return errkind.Invalidf("the label %q is both set and removed", key)
		}
		removed[key] = ""
	}
	if err := cmp.Or(set.Check(), removed.Check()); err != nil {
		return err
	}
	return agentdb.Relabel(ctx, s.db, env.ID, name, set, remove)
}

// RevokeAgent voids an agent's credentials and the join tokens for exactly its name,
// which ends its links. Its name stays in use.
func (s *Service) RevokeAgent(ctx context.Context, caller access.Caller, environment, name string) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return err
	}
	return agentdb.RevokeAgent(ctx, s.db, env.ID, name)
}
