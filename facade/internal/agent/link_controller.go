package agent

import (
	"context"
	"io"
	"sync"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/limit"
	"github.com/reeve/reeve/internal/model"
)

// agentLink is a controller's end of a link. Other goroutines use the stream, which
// is only valid until its handler returns; the locks let the handler wait them out.
type agentLink struct {
	stream *connect.BidiStream[agentv1.LinkRequest, agentv1.LinkResponse]
	// ctx ends when the link is closed, the agent is gone or the server stops.
	ctx    context.Context
	cancel context.CancelCauseFunc

	sending, receiving sync.Mutex
}

func (l *agentLink) Send(message model.ControllerMessage) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	if l.ctx.Err() != nil {
		return errClosed
	}
	return errors.Annotate(l.stream.Send(encodeControllerMessage(message)), "sending to the agent")
}

func (l *agentLink) Receive() (model.AgentMessage, error) {
	request, err := l.receive()
	if err != nil {
		return model.AgentMessage{}, err
	}
	return decodeAgentMessage(request)
}

func (l *agentLink) receive() (*agentv1.LinkRequest, error) {
	l.receiving.Lock()
	defer l.receiving.Unlock()
	if l.ctx.Err() != nil {
		return nil, errClosed
	}
	request, err := l.stream.Receive()
	switch {
	case errors.Is(err, io.EOF):
		l.Close(nil) // the agent waits for that
		return nil, errors.New("the agent closed the link")
	case connect.CodeOf(err) == connect.CodeResourceExhausted:
		return nil, limit.AgentMessageSize.Exceeded("the agent sent a message that is too large")
	case err != nil:
		return nil, errors.Annotate(err, "receiving from the agent")
	}
	return request, nil
}

func (l *agentLink) Close(cause error) {
	if cause == nil {
		cause = errClosed
	}
	l.cancel(cause)
}

// await returns once no Send or Receive is under way. After ctx has ended, none begins.
func (l *agentLink) await() {
	l.sending.Lock()
	defer l.sending.Unlock()
	l.receiving.Lock()
	defer l.receiving.Unlock()
}
