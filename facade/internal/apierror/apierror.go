// Package apierror maps the kinds of error to the API's codes, and back.
package apierror

import (
	"context"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/internal/model/errkind"
)

// mappings is searched in order, in both directions. Outages come first, because an error that one has
// caused may go away whatever other kind it has. An agent that was told "unauthenticated" would give up
// for good.
var mappings = []struct {
	kind error
	code connect.Code
}{
	{errors.NotYetAvailable, connect.CodeUnavailable},
	{errkind.Unavailable, connect.CodeUnavailable},
	{errkind.Deposed, connect.CodeUnavailable},
	{errors.Unauthorized, connect.CodeUnauthenticated},
	{errors.Forbidden, connect.CodePermissionDenied},
	{errors.NotValid, connect.CodeInvalidArgument},
	{errors.BadRequest, connect.CodeInvalidArgument},
	{errors.NotFound, connect.CodeNotFound},
	{errors.AlreadyExists, connect.CodeAlreadyExists},
	{errkind.Stale, connect.CodeAborted},
	{errkind.InUse, connect.CodeFailedPrecondition},
	{errors.NotSupported, connect.CodeUnimplemented},
	{errors.QuotaLimitExceeded, connect.CodeResourceExhausted},
	{context.DeadlineExceeded, connect.CodeDeadlineExceeded},
	{errors.Timeout, connect.CodeDeadlineExceeded},
}

// Encode returns what a server answers for an error. One of no known kind is internal.
func Encode(err error) *connect.Error {
	if encoded, ok := errors.AsType[*connect.Error](err); ok {
		return encoded
	}
	// A caller that has cancelled reads no answer. So if anyone reads this one, it was the controller that
	// cancelled.
	if errors.Is(err, context.Canceled) {
		return connect.NewError(connect.CodeUnavailable, errors.New("the controller is stopping or restarting"))
	}
	for _, m := range mappings {
		if errors.Is(err, m.kind) {
			return connect.NewError(m.code, err)
		}
	}
	return connect.NewError(connect.CodeInternal, err)
}

// Decode converts the error of a client's call that was made with ctx. The result matches both its kind in
// errors.Is and its code in connect.CodeOf, and its text has no code in front.
func Decode(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		code := connect.CodeCanceled
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			code = connect.CodeDeadlineExceeded
		}
		return decoded{connect.NewError(code, ctx.Err())}
	}
	if dial, ok := errors.AsType[*transport.DialError](err); ok {
		if errors.Is(dial, transport.ErrUnreachable) {
			return decoded{connect.NewError(connect.CodeUnavailable, dial)}
		}
		return decoded{Encode(dial)}
	}
	answer, ok := errors.AsType[*connect.Error](err)
	if ok && (connect.IsWireError(answer) || answer.Code() == connect.CodeUnimplemented) {
		return decoded{answer}
	}
	// This error did not come from a server. For a stream that is cut, Connect picks a code by where in a
	// frame it ended, so that code means nothing.
	if ok {
		err = answer.Unwrap()
	}
	return decoded{connect.NewError(connect.CodeUnavailable, errors.Errorf("lost the connection to the controller: %v", err))}
}

type decoded struct{ answer *connect.Error }

func (d decoded) Error() string { return d.answer.Message() }

func (d decoded) Unwrap() error { return d.answer }

func (d decoded) Is(kind error) bool {
	for _, m := range mappings {
		if m.code == d.answer.Code() {
			return m.kind == kind
		}
	}
	return false
}
