package agent

import (
	"context"
	"io"
	"net"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/internal/apicodec"
	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/facade/internal/wire"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/memory"
)

// agentLink is a controller's end of a link.
type agentLink struct {
	conn net.Conn
	// ctx ends when the link is closed, the agent is gone or the server stops.
	ctx    context.Context
	cancel context.CancelCauseFunc

	sending, receiving sync.Mutex
	frames             frameReader

	decoding *decoding // set while a large message is being decoded; only Receive uses it
}

// serveLink runs the controller's end of a link. It returns why the link ended, once the agent has been
// told.
func serveLink(ctx context.Context, conn net.Conn, attach Attach) error {
	l := &agentLink{conn: conn, frames: frameReader{from: conn, maxSize: limit.AgentMessageSize.Get(), account: memory.Process().Receive()}}
	defer l.frames.account.Close()
	l.ctx, l.cancel = context.WithCancelCause(ctx)
	defer l.Close(nil)
	cutter := make(chan *time.Timer, 1)
	context.AfterFunc(l.ctx, func() {
		// Reads end at once. Writes may go on, because the last one tells the agent why the link ends. If
		// the agent has stopped reading they would block for ever, so the connection is cut after
		// closeTimeout.
		_ = conn.SetReadDeadline(time.Unix(1, 0)) // it fails only if no read can wait
		cutter <- time.AfterFunc(closeTimeout, func() { httpserver.Cut(ctx) })
	})

	hello, err := l.awaitHello()
	if err == nil {
		err = attach(ctx, hello, l)
	}
	l.Close(err)
	defer (<-cutter).Stop()
	cause := context.Cause(l.ctx) // the first that was given
	if errors.Is(cause, errClosed) {
		cause = nil
	}
	l.sendEnding(cause)
	return cause
}

func (l *agentLink) awaitHello() (model.Hello, error) {
	silence := time.AfterFunc(liveness.AgentLease, func() { l.Close(errors.NewTimeout(nil, "the agent sent no hello")) })
	defer silence.Stop()
	data, err := l.receive()
	if err != nil {
		return model.Hello{}, err
	}
	first, err := unmarshalRequest(data)
	if err == nil && first.GetHello().GetJournal() == "" {
		err = errors.NewNotValid(nil, "a link must open with a hello that names a journal")
	}
	return wire.DecodeHello(first.GetHello()), err
}

// sendEnding tells the agent why the link ends, and waits for it to hang up. Closing a socket that has
// unread data would discard what it has yet to send. If the agent is gone, all of this fails at once.
func (l *agentLink) sendEnding(cause error) {
	l.sending.Lock()
	defer l.sending.Unlock()
	l.receiving.Lock()
	defer l.receiving.Unlock()
	if writeEnding(l.conn, cause) == nil && l.conn.SetReadDeadline(time.Time{}) == nil {
		_, _ = io.Copy(io.Discard, l.conn)
	}
}

func (l *agentLink) Send(message model.ControllerMessage) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	if l.ctx.Err() != nil {
		return errClosed
	}
	return l.explain(writeMessage(l.conn, wire.EncodeControllerMessage(message)), "sending to the agent")
}

// largeFrame is the size from which decoding a message may take a busy controller longer than the
// agent's lease, as a large provider's schema does.
const largeFrame = 1 << 20

// Receive returns made-up heartbeats while a large message is being decoded, so that this time does not
// count as silence of the agent.
func (l *agentLink) Receive() (model.AgentMessage, error) {
	if l.decoding == nil {
		data, err := l.receive()
		if err != nil {
			return model.AgentMessage{}, err
		}
		if len(data) < largeFrame {
			return unmarshalAgentMessage(data)
		}
		l.decoding = startDecoding(data)
	}
	select {
	case <-l.decoding.done:
	case <-l.ctx.Done():
	case <-time.After(liveness.ScaleToLease(liveness.Heartbeat, liveness.ShortestLease)):
		return model.AgentMessage{}, nil
	}
	d := l.decoding
	l.decoding = nil
	err := d.Wait()
	l.frames.account.Close()
	return d.message, err
}

// decoding is the worker that decodes one large message.
type decoding struct {
	catacomb.Worker
	done    chan struct{}
	message model.AgentMessage
}

func startDecoding(data []byte) *decoding {
	d := &decoding{done: make(chan struct{})}
	d.Worker = catacomb.Go(func(context.Context) (err error) {
		defer close(d.done)
		d.message, err = unmarshalAgentMessage(data)
		return err
	})
	return d
}

func unmarshalRequest(data []byte) (*agentv1.LinkRequest, error) {
	request := new(agentv1.LinkRequest)
	err := errors.WithType(apicodec.Unmarshal(data, request), errors.NotValid)
	return request, errors.Annotate(err, "receiving from the agent")
}

func unmarshalAgentMessage(data []byte) (model.AgentMessage, error) {
	request, err := unmarshalRequest(data)
	if err != nil {
		return model.AgentMessage{}, err
	}
	message, err := wire.DecodeAgentMessage(request)
	return message, errors.Annotate(err, "receiving from the agent")
}

// receive returns the next frame's message, which is empty for a heartbeat.
func (l *agentLink) receive() ([]byte, error) {
	l.receiving.Lock()
	defer l.receiving.Unlock()
	if l.ctx.Err() != nil {
		return nil, errClosed
	}
	data, err := l.frames.next()
	if errors.Is(err, io.EOF) {
		l.Close(nil) // the agent waits for this side to hang up
		return nil, errors.New("the agent closed the link")
	}
	return data, l.explain(err, "receiving from the agent")
}

// explain closes the link if its connection has failed, which is no fault of the controller.
func (l *agentLink) explain(err error, doing string) error {
	if _, lost := errors.AsType[net.Error](err); lost || errors.Is(err, io.ErrUnexpectedEOF) {
		l.Close(nil)
	}
	return errors.Annotate(err, doing)
}

func (l *agentLink) Close(cause error) {
	if cause == nil {
		cause = errClosed
	}
	l.cancel(cause)
}
