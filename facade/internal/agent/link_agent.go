package agent

import (
	"context"
	"crypto/tls"
	"math"
	"net"
	"os"
	"sync"
	"time"

	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/facade/internal/wire"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

// farewell is how long an end that closes a link lets its last words travel before
// it cuts the connection. Only a peer that is frozen makes it wait that long.
const farewell = time.Second

var errClosed = errors.New("the link is closed")

// controllerLink is an agent's end of a link.
type controllerLink struct {
	conn    *tls.Conn
	cut     func() // ends the connection
	onRole  func(model.Role)
	closing sync.Once

	receiving sync.Mutex
	frames    frameReader
	first     *model.ControllerMessage // read while dialing, and not yet handed on
	ended     error                    // why nothing more will come
}

// OpenLink returns once the controller has spoken, so a refusal is its error. ctx
// bounds only that. onRole is told of each role before the caller of Receive is.
func OpenLink(ctx context.Context, credential auth.Token, hello model.Hello, onRole func(model.Role)) (model.ControllerLink, error) {
	return OpenLinkAt(ctx, transport.New(credential), linkPath, hello, onRole)
}

// OpenLinkAt is OpenLink at any path. The transport belongs to the link from then on.
func OpenLinkAt(ctx context.Context, t *transport.Transport, path string, hello model.Hello, onRole func(model.Role)) (model.ControllerLink, error) {
	l := &controllerLink{onRole: onRole, cut: t.Close}
	spare := context.AfterFunc(ctx, l.cut)
	err := l.greet(ctx, t, path, hello)
	if !spare() {
		err = errors.Annotate(context.Cause(ctx), "opening a link to the controller")
	}
	if err != nil {
		l.cut()
		return nil, err
	}
	return l, nil
}

func (l *controllerLink) greet(ctx context.Context, t *transport.Transport, path string, hello model.Hello) (err error) {
	if l.conn, err = t.Upgrade(ctx, path, linkProtocol); err != nil {
		return apierror.Decode(ctx, err)
	}
	l.frames = frameReader{from: impatient{l.conn}, maxSize: math.MaxUint32}
	_ = writeMessage(l.conn, &agentv1.LinkRequest{Hello: wire.EncodeHello(hello)}) // if the link has ended, Receive says why
	first, err := l.Receive()
	if err == nil {
		l.first = &first
	}
	return err
}

func (l *controllerLink) Send(message model.AgentMessage) error {
	if message.IsHeartbeat() {
		_, err := l.conn.Write(heartbeat)
		return explain(err)
	}
	request, err := wire.EncodeAgentMessage(message)
	if err != nil {
		return err
	}
	return explain(writeMessage(l.conn, request))
}

func (l *controllerLink) Receive() (message model.ControllerMessage, _ error) {
	l.receiving.Lock()
	defer l.receiving.Unlock()
	if first := l.first; first != nil {
		l.first = nil
		return *first, nil
	}
	if l.ended != nil {
		return message, l.ended
	}
	err := l.frames.next(func(data []byte) error {
		var response agentv1.LinkResponse
		err := proto.Unmarshal(data, &response)
		message = wire.DecodeControllerMessage(&response)
		return err
	})
	if l.ended = explain(err); l.ended != nil {
		l.cut() // the controller waits for that
		return model.ControllerMessage{}, l.ended
	}
	if message.Role != nil {
		l.onRole(*message.Role)
	}
	return message, nil
}

// impatient gives up on a controller that is frozen, before the lease would.
type impatient struct{ *tls.Conn }

func (c impatient) Read(data []byte) (int, error) {
	_ = c.SetReadDeadline(time.Now().Add(transport.LongestSilence)) // if it is closed, Read says so
	n, err := c.Conn.Read(data)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = errors.Errorf("it has been silent for %s", transport.LongestSilence)
	}
	return n, err
}

func explain(err error) error {
	if errors.Is(err, errClosed) || errors.Is(err, net.ErrClosed) {
		return errClosed
	}
	return apierror.Decode(context.Background(), err)
}

// Close waits for the controller to hang up, which shows that all that was sent has
// arrived. A socket that is closed with data unread would discard what it has yet to send.
func (l *controllerLink) Close() {
	l.closing.Do(func() {
		defer l.cut()
		defer time.AfterFunc(farewell, l.cut).Stop()
		_ = l.conn.CloseWrite() // if it is gone, so is the wait
		l.receiving.Lock()
		defer l.receiving.Unlock()
		for l.first = nil; l.ended == nil; {
			if l.frames.next(func([]byte) error { return nil }) != nil {
				l.ended = errClosed
			}
		}
	})
}

// Cut ends a link from OpenLinkAt without waiting for the other end. Close must still follow.
func Cut(link model.ControllerLink) {
	if l, ok := link.(*controllerLink); ok {
		l.cut()
	}
}
