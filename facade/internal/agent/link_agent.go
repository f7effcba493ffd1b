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

// closeTimeout is how long the side that closes a link waits for its last frames to arrive, before it cuts
// the connection. The wait is that long only if the other side is frozen.
const closeTimeout = time.Second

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

// OpenLink opens a link, and returns once the controller has sent its first message, so that a refusal is
// its error. ctx bounds only the opening. onRole is called for each role before Receive returns it.
func OpenLink(ctx context.Context, credential auth.Token, hello model.Hello, onRole func(model.Role)) (model.ControllerLink, error) {
	return OpenLinkAt(ctx, transport.New(credential), linkPath, hello, onRole)
}

// OpenLinkAt is OpenLink at any path. The transport belongs to the link from then on.
func OpenLinkAt(ctx context.Context, t *transport.Transport, path string, hello model.Hello, onRole func(model.Role)) (model.ControllerLink, error) {
	l := &controllerLink{onRole: onRole, cut: t.Close}
	disarm := context.AfterFunc(ctx, l.cut)
	err := l.sendHello(ctx, t, path, hello)
	if !disarm() {
		err = errors.Annotate(context.Cause(ctx), "opening a link to the controller")
	}
	if err != nil {
		l.cut()
		return nil, err
	}
	return l, nil
}

func (l *controllerLink) sendHello(ctx context.Context, t *transport.Transport, path string, hello model.Hello) (err error) {
	if l.conn, err = t.Upgrade(ctx, path, linkProtocol); err != nil {
		return apierror.Decode(ctx, err)
	}
	l.frames = frameReader{from: deadlineReader{l.conn}, maxSize: math.MaxUint32}
	_ = writeMessage(l.conn, &agentv1.LinkRequest{Hello: wire.EncodeHello(hello)}) // if the link has ended, Receive says why
	first, err := l.Receive()
	if err == nil {
		l.first = &first
	}
	return err
}

func (l *controllerLink) Send(message model.AgentMessage) error {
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
	var response agentv1.LinkResponse
	data, err := l.frames.next()
	if err == nil {
		err = proto.Unmarshal(data, &response)
	}
	l.ended = explain(err)
	if l.ended != nil {
		l.cut() // the controller waits for this side to hang up
		return model.ControllerMessage{}, l.ended
	}
	message = wire.DecodeControllerMessage(&response)
	if message.Role != nil {
		l.onRole(*message.Role)
	}
	return message, nil
}

// deadlineReader fails a read if the controller has been silent for too long. So a frozen controller is
// given up before the lease runs out.
type deadlineReader struct{ *tls.Conn }

func (c deadlineReader) Read(data []byte) (int, error) {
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

// Close waits for the controller to hang up, which shows that all that was sent has arrived. Closing a
// socket that has unread data would discard what it has yet to send.
func (l *controllerLink) Close() {
	l.closing.Do(func() {
		defer l.cut()
		defer time.AfterFunc(closeTimeout, l.cut).Stop()
		_ = l.conn.CloseWrite() // if it is gone, so is the wait
		l.receiving.Lock()
		defer l.receiving.Unlock()
		for l.first = nil; l.ended == nil; {
			if _, err := l.frames.next(); err != nil {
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
