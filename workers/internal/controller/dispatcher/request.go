package dispatcher

import (
	"context"

	"github.com/reeve/reeve/internal/model"
)

// Request is on its way to an agent's worker, which gives it its id.
type Request struct {
	model.AgentRequest
	// Reply has room for the one whole reply.
	Reply chan model.AgentReply
}

// SendRequest returns the whole reply of the agent's primary process. If there is none, or it cannot
// answer, the reply's Error says so. SendRequest itself fails only when ctx ends.
func (d *AgentQueue) SendRequest(ctx context.Context, asked model.AgentRequest) (model.AgentReply, error) {
	if !d.Presence().Connected {
		return model.AgentReply{Error: model.NotConnected}, nil
	}
	request := &Request{asked, make(chan model.AgentReply, 1)}
	for requests := d.Requests; ; requests = nil {
		select {
		case requests <- request:
		case reply := <-request.Reply:
			return reply, nil
		case <-ctx.Done():
			return model.AgentReply{}, ctx.Err()
		}
	}
}
