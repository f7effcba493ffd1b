package operate

import (
	"context"
	"fmt"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// asksAtOnce bounds the agents that one call asks at a time, and so the replies that it holds in memory.
const asksAtOnce = 32

// ask waits a while for an agent's reply. Whatever goes wrong is that reply's Error.
func (s *Service) ask(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest, timeout time.Duration) model.AgentReply {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := s.controller.SendRequest(ctx, env, agent, request)
	if errors.Is(err, context.DeadlineExceeded) {
		reply.Error = fmt.Sprintf("it did not answer within %v", timeout)
	} else if err != nil {
		reply.Error = err.Error()
	}
	return reply
}
