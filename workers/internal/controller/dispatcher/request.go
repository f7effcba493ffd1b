package dispatcher

import (
	"context"

	"github.com/reeve/reeve/internal/model"
)

// Request is a request on its way to an agent's worker, which assigns its ID.
type Request struct {
	model.AgentRequest
	// Reply gets the whole reply, and is buffered so that the worker never blocks.
	Reply chan model.AgentReply
}

// SendRequest returns the whole reply of the agent's primary process. If there is none, or it cannot
// answer, the reply's Error says so. SendRequest itself fails only when ctx ends.
func (q *AgentQueue) SendRequest(ctx context.Context, body model.AgentRequest) (model.AgentReply, error) {
	if !q.Presence().Connected {
		return model.AgentReply{Error: model.NotConnected}, nil
	}
	request := &Request{body, make(chan model.AgentReply, 1)}
	for requests := q.Requests; ; requests = nil {
		select {
		case requests <- request:
		case reply := <-request.Reply:
			return reply, nil
		case <-ctx.Done():
			return model.AgentReply{}, ctx.Err()
		}
	}
}
