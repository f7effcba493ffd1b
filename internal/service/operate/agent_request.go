package operate

import (
	"context"
	"fmt"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// requestsAtOnce bounds the requests to agents that one call has under way, and so the replies that it
// holds in memory.
const requestsAtOnce = 32

// sendRequest sends a request to an agent, and waits for the reply until the timeout. Any failure becomes
// the reply's Error.
func (s *Service) sendRequest(ctx context.Context, env state.EnvironmentID, agent string, request model.AgentRequest, timeout time.Duration) model.AgentReply {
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
