package agent

import (
	"context"
	"io"
	"sync"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/facade/proto/reeve/agent/v1/agentv1connect"
	"github.com/reeve/reeve/internal/auth"
	"github.com/reeve/reeve/internal/model"
)

// farewell is how long an end that closes a link lets its last words travel before
// it cuts the connection. Only a peer that is frozen makes it wait that long.
const farewell = time.Second

var errClosed = errors.New("the link is closed")

// controllerLink is an agent's end of a link. It has a connection to itself.
type controllerLink struct {
	stream  *connect.BidiStreamForClientSimple[agentv1.LinkRequest, agentv1.LinkResponse]
	ctx     context.Context
	cut     func() // ends the connection
	onRole  func(model.Role)
	closing sync.Once

	receiving sync.Mutex
	first     *model.ControllerMessage // read while dialing, and not yet handed on
}

// OpenLink returns once the controller has spoken, so a refusal is its error. ctx
// bounds only that. onRole is told of each role before the caller of Receive is.
func OpenLink(ctx context.Context, credential auth.Token, hello model.Hello, onRole func(model.Role)) (model.ControllerLink, error) {
	return OpenLinkAt(ctx, transport.New(credential), transport.BaseURL, hello, onRole)
}

// OpenLinkAt is OpenLink below any URL. The transport belongs to the link from then on.
func OpenLinkAt(ctx context.Context, t *transport.Transport, base string, hello model.Hello, onRole func(model.Role)) (model.ControllerLink, error) {
	linkCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	l := &controllerLink{ctx: linkCtx, onRole: onRole, cut: func() { cancel(); t.Close() }}
	spare := context.AfterFunc(ctx, l.cut)
	err := l.greet(agentv1connect.NewAgentServiceClient(t, base), hello)
	if !spare() {
		err = errors.Annotate(context.Cause(ctx), "opening a link to the controller")
	}
	if err != nil {
		l.cut()
		l.Close()
		return nil, err
	}
	return l, nil
}

func (l *controllerLink) greet(client agentv1connect.AgentServiceClient, hello model.Hello) (err error) {
	if l.stream, err = client.Link(l.ctx); err != nil {
		return apierror.Decode(l.ctx, err)
	}
	// If the stream has ended, Receive says why.
	_ = l.stream.Send(&agentv1.LinkRequest{Hello: encodeHello(hello)})
	first, err := l.Receive()
	if err == nil {
		l.first = &first
	}
	return err
}

func (l *controllerLink) Send(message model.AgentMessage) error {
	request, err := encodeAgentMessage(message)
	if err != nil {
		return err
	}
	if err = l.stream.Send(request); errors.Is(err, io.EOF) {
		return errClosed
	}
	return apierror.Decode(l.ctx, err)
}

func (l *controllerLink) Receive() (model.ControllerMessage, error) {
	l.receiving.Lock()
	defer l.receiving.Unlock()
	if first := l.first; first != nil {
		l.first = nil
		return *first, nil
	}
	response, err := l.stream.Receive()
	if errors.Is(err, io.EOF) || err != nil && l.ctx.Err() != nil {
		return model.ControllerMessage{}, errClosed
	} else if err != nil {
		return model.ControllerMessage{}, apierror.Decode(l.ctx, err)
	}
	message := decodeControllerMessage(response)
	if message.Role != nil {
		l.onRole(*message.Role)
	}
	return message, nil
}

// Close waits for the controller to hang up, which shows that all that was sent has
// arrived. A socket that is closed with data unread would discard what it has yet to send.
func (l *controllerLink) Close() {
	l.closing.Do(func() {
		defer l.cut()
		if l.stream == nil {
			return
		}
		defer time.AfterFunc(farewell, l.cut).Stop()
		_ = l.stream.CloseRequest() // this only closes a pipe
		l.receiving.Lock()
		defer l.receiving.Unlock()
		l.first = nil
		for {
			if _, err := l.stream.Receive(); err != nil {
				break
			}
		}
		_ = l.stream.CloseResponse() // it has ended either way
	})
}

// Cut ends a link from OpenLinkAt without waiting for the other end. Close must still follow.
func Cut(link model.ControllerLink) {
	if l, ok := link.(*controllerLink); ok {
		l.cut()
	}
}
