package gate

import (
	"context"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/internal/service/access"
)

// interceptor audits every method, encodes its error, and ends it when its caller loses access.
type interceptor struct{ Gate }

// accessLost returns why the caller lost their access during a call, if they did.
func accessLost(ctx context.Context) error {
	if cause := context.Cause(ctx); errors.Is(cause, access.ErrAccessChanged) {
		return cause
	}
	return nil
}

// explain encodes a call's error. If the caller lost access meanwhile, it gives that as the reason.
func (g Gate) explain(ctx context.Context, call string, err error) error {
	if cause := accessLost(ctx); err != nil && cause != nil {
		err = cause
	}
	return apierror.EncodeAndLog(g.Logger, call, err)
}

func (i interceptor) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		procedure := request.Spec().Procedure
		entry, err := i.beginMethod(ctx, request.Spec(), request.Any())
		if err != nil {
			return nil, i.explain(ctx, procedure, err)
		}
		response, err := next(ctx, request)
		var result proto.Message
		if err = i.explain(ctx, procedure, err); err == nil {
			result, _ = response.Any().(proto.Message)
		}
		entry.end(ctx, err, result)
		return response, err
	}
}

func (interceptor) WrapStreamingClient(next connect.StreamingClientFunc) connect.StreamingClientFunc {
	return next
}

func (i interceptor) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return func(ctx context.Context, conn connect.StreamingHandlerConn) error {
		stream := &guardedStream{StreamingHandlerConn: conn, gate: i.Gate, ctx: ctx}
		err := i.explain(ctx, conn.Spec().Procedure, next(ctx, stream))
		stream.entry.end(ctx, err, stream.response)
		return err
	}
}

// guardedStream audits a stream by its first message. It carries no message after its caller has
// lost access, whether or not the handler heeds the context.
type guardedStream struct {
	connect.StreamingHandlerConn
	gate  Gate
	ctx   context.Context
	begun bool
	entry *entry
	// response is the one message that answers a client's stream.
	response proto.Message
}

func (s *guardedStream) Receive(message any) (err error) {
	beginMessage(s.ctx)
	if err := s.StreamingHandlerConn.Receive(message); err != nil {
		return err
	}
	if err := accessLost(s.ctx); err != nil || s.begun {
		return err
	}
	s.entry, err = s.gate.beginMethod(s.ctx, s.Spec(), message)
	s.begun = err == nil
	return err
}

func (s *guardedStream) Send(message any) error {
	if err := accessLost(s.ctx); err != nil {
		return err
	}
	if s.Spec().StreamType == connect.StreamTypeClient {
		s.response, _ = message.(proto.Message)
	}
	return s.StreamingHandlerConn.Send(message)
}
