// Package agent is both ends of the agent API: the controller's server, the agent's
// dialer, and the translation between the model and the messages that they share.
package agent

import (
	"context"
	"net/http"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/gate"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/facade/proto/reeve/agent/v1/agentv1connect"
	"github.com/reeve/reeve/internal/auth"
	"github.com/reeve/reeve/internal/limit"
	"github.com/reeve/reeve/internal/model"
)

const maxUnary = 64 << 10

// Attach serves an agent process's link, and blocks until that ends.
type Attach func(ctx context.Context, hello model.Hello, link model.AgentLink) error

type server struct {
	gate.Gate
	attach Attach
}

// Register adds the agent API to a mux, whose server must use gate.ConnContext.
func Register(mux *http.ServeMux, g gate.Gate) {
	s := server{g, func(ctx context.Context, hello model.Hello, link model.AgentLink) error {
		return g.Service.Attach(ctx, gate.Caller(ctx), hello, link)
	}}
	_, unary := agentv1connect.NewAgentServiceHandler(s, g.Options(maxUnary))
	mux.Handle(agentv1connect.AgentServiceJoinProcedure, g.Admit(auth.KindJoin, unary))
	mux.Handle(agentv1connect.AgentServiceCheckTokenProcedure, g.Admit(auth.KindAgent, unary))
	_, link := agentv1connect.NewAgentServiceHandler(s, g.Options(limit.AgentMessageSize.Int()))
	mux.Handle(agentv1connect.AgentServiceLinkProcedure, g.Admit(auth.KindAgent, withLine(link)))
}

// Links returns a handler of links alone, whatever the path, for one who has made sure of the caller.
func Links(attach Attach) http.Handler {
	return withLine(connect.NewBidiStreamHandler(
		agentv1connect.AgentServiceLinkProcedure, server{attach: attach}.Link, connect.WithReadMaxBytes(limit.AgentMessageSize.Int())))
}

func (s server) Join(ctx context.Context, r *agentv1.JoinRequest) (*agentv1.JoinResponse, error) {
	credential, err := s.Service.Join(ctx, gate.Caller(ctx), r.GetName())
	return &agentv1.JoinResponse{Credential: credential.String()}, err
}

func (s server) CheckToken(ctx context.Context, r *agentv1.CheckTokenRequest) (*agentv1.CheckTokenResponse, error) {
	return &agentv1.CheckTokenResponse{}, s.Service.CheckJoinToken(ctx, gate.Caller(ctx), r.GetToken())
}

func (s server) Link(ctx context.Context, stream *connect.BidiStream[agentv1.LinkRequest, agentv1.LinkResponse]) error {
	line := ctx.Value(lineKey{}).(*line)
	link := &agentLink{stream: stream}
	link.ctx, link.cancel = context.WithCancelCause(ctx)
	released := make(chan struct{})
	context.AfterFunc(link.ctx, func() {
		defer close(released)
		line.hangUp()
		link.await()
	})
	defer func() {
		link.Close(nil)
		<-released
	}()

	link.Close(s.serve(ctx, link))
	// Of the causes that were given, the first counts.
	if cause := context.Cause(link.ctx); !errors.Is(cause, errClosed) {
		return apierror.Encode(cause)
	}
	return nil
}

func (s server) serve(ctx context.Context, link *agentLink) error {
	silence := time.AfterFunc(model.AgentLease, func() { link.Close(errors.NewTimeout(nil, "the agent sent no hello")) })
	first, err := link.receive()
	silence.Stop()
	if err != nil {
		return err
	}
	if first.GetHello().GetJournal() == "" {
		return errors.NewNotValid(nil, "a link must open with a hello that names a journal")
	}
	return s.attach(ctx, decodeHello(first.GetHello()), link)
}

// line is the HTTP stream and the connection below a link, which connect hides.
type line struct {
	stream *http.ResponseController
	cut    func()
	cutter *time.Timer // set by hangUp
}

type lineKey struct{}

func withLine(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l := &line{stream: http.NewResponseController(w), cut: func() { gate.Cut(r.Context()) }}
		defer func() {
			if l.cutter != nil {
				l.cutter.Stop()
			}
		}()
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), lineKey{}, l)))
	})
}

// hangUp ends a read at once. Writes go on, because the last one tells the agent why.
// If it reads no more they would block for ever, and only the connection's end frees them.
func (l *line) hangUp() {
	l.cutter = time.AfterFunc(farewell, l.cut)
	if err := l.stream.SetReadDeadline(time.Unix(1, 0)); err != nil {
		l.cut()
	}
}
