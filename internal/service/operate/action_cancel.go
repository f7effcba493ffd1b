package operate

import (
	"context"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/state/resourcedb"
)

// cancelTimeout is longer than the time that an agent gives a command or a provider to stop before it kills it.
const cancelTimeout = 30 * time.Second

// CancelAction has an agent end a running action early, and returns the action once its end is recorded.
func (s *Service) CancelAction(ctx context.Context, caller access.Caller, environment, id string) (resourcedb.Action, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return resourcedb.Action{}, err
	}
	action, err := resourcedb.GetAction(ctx, s.db, env.ID, id)
	if err != nil {
		return action, err
	}
	if action.Status != model.Deploying {
		return action, errkind.Invalidf("the action has ended already, as %s", action.Status)
	}
	request := model.AgentRequest{Cancel: &model.CancelRequest{Action: action.ID, Actor: caller.Name()}}
	if reply := s.sendRequest(ctx, env.ID, action.Agent, request, liveness.AgentLease); reply.Error != "" {
		return action, errkind.Errorf(errors.NotFound, "agent %s: %s", action.Agent, reply.Error)
	}
	bounded, cancel := context.WithTimeout(ctx, cancelTimeout)
	defer cancel()
	asked := action
	err = await.Progress(bounded, s.db, env.ID, func(ctx context.Context) (_ bool, err error) {
		action, err = resourcedb.GetAction(ctx, s.db, env.ID, string(asked.ID))
		return action.Status != model.Deploying, err
	})
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		err = errkind.Errorf(errors.Timeout, "agent %s was told to cancel the action, which has not ended after %s", asked.Agent, cancelTimeout)
	}
	return action, err
}
