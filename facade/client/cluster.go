package client

import (
	"context"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/reeve/reeve/facade/internal/transport"
	optionsv1 "github.com/reeve/reeve/facade/proto/reeve/options/v1"
)

// RememberIn keeps the addresses of controllers that the token does not name in a folder,
// for later clients of the same token. Without it they are known until Close. Call it
// before any other method. A folder that cannot be read or written is passed over.
func (c *Client) RememberIn(dir string) { c.transport.RememberIn(dir) }

// retryable reports whether a method's .proto file says that it may be sent twice.
func retryable(spec connect.Spec) bool {
	options := spec.Schema.(protoreflect.MethodDescriptor).Options()
	return proto.GetExtension(options, optionsv1.E_Retryable).(bool)
}

// failOver repeats a retryable call if its controller went away and there may be another.
func failOver(t *transport.Transport) connect.UnaryInterceptorFunc {
	const repeats = 2
	return func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
			for repeated := 0; ; repeated++ {
				response, err := next(ctx, request)
				// ErrUnreachable means that every address has just been tried.
				cutOff := Temporary(err) && !errors.Is(err, ErrUnreachable)
				if !cutOff || repeated == repeats || len(t.Addresses()) < 2 || !retryable(request.Spec()) {
					return response, err
				}
				select {
				case <-ctx.Done():
					return nil, err
				case <-time.After(firstPause):
				}
			}
		}
	}
}
