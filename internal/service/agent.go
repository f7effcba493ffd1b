package service

import (
	"cmp"
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/auth"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// Attach serves the link of the calling agent's process, and blocks until it ends.
// A revocation of the agent ends it.
func (s *Service) Attach(ctx context.Context, caller Caller, hello model.Hello, link model.AgentLink) error {
	if err := caller.holds(auth.KindAgent); err != nil {
		return err
	}
	if caller.credential.Provisional {
		if err := s.db.Settle(ctx, caller.credential); errors.Is(err, errors.NotFound) {
			return errUnknownToken
		} else if err != nil {
			return err
		}
	}
	switch behind, err := s.db.HaltIfBehind(ctx, caller.credential.Environment, hello.Mark, "agent "+caller.Name()); {
	case err != nil:
		return err
	case behind:
		return link.Send(model.ControllerMessage{Rewound: true})
	}
	hello.Mark = model.Mark{} // it is no part of the agent's presence
	guard := catacomb.Go(func(ctx context.Context) error {
		if s.awaitRevocation(ctx, caller.credential) {
			link.Close(failure(errors.Unauthorized, "the agent %s has been revoked", caller.Name()))
		}
		return nil
	})
	err := s.controller.Attach(ctx, caller.credential.Environment, caller.Name(), hello, link)
	return cmp.Or(catacomb.Stop(guard), err)
}

// awaitRevocation returns true once an agent's credential is void, and false if ctx
// ends first. It hears of a revocation through any controller. An outage revokes nobody.
func (s *Service) awaitRevocation(ctx context.Context, credential state.Credential) bool {
	watcher := s.db.WatchRevocation(credential.Environment, credential.Name)
	defer watcher.Kill()
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false
		case <-watcher.Changes():
		case <-retry:
		}
		switch _, err := s.db.Credential(ctx, credential.Hash); {
		case errors.Is(err, errors.NotFound):
			return true
		case err != nil:
			retry = time.After(model.Heartbeat)
		}
	}
}

// ListAgents lists agents by name, also those that resources name but that never joined.
func (s *Service) ListAgents(ctx context.Context, caller Caller, environment string, paging Paging) (Page[state.Agent], error) {
	env, err := s.enter(ctx, caller, environment, viewer)
	if err != nil {
		return Page[state.Agent]{}, err
	}
	return paginate(agentCursor, paging,
		func(agent state.Agent) []byte { return []byte(agent.Name) },
		func(after []byte, limit int) ([]state.Agent, error) {
			return s.db.Agents(ctx, state.AgentQuery{Environments: []state.EnvironmentID{env.ID}, After: string(after), Limit: limit})
		})
}

// PauseAgent pauses or resumes an agent.
func (s *Service) PauseAgent(ctx context.Context, caller Caller, environment, name string, paused bool) error {
	env, err := s.enter(ctx, caller, environment, operator)
	if err != nil {
		return err
	}
	return s.db.PauseAgent(ctx, env.ID, name, paused)
}

// RevokeAgent voids an agent's credentials and the join tokens for exactly its name,
// which ends its links. Its name stays in use.
func (s *Service) RevokeAgent(ctx context.Context, caller Caller, environment, name string) error {
	env, err := s.enter(ctx, caller, environment, admin)
	if err != nil {
		return err
	}
	return s.db.RevokeAgent(ctx, env.ID, name)
}
