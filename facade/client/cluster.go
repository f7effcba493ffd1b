package client

import (
	"context"
	"path"
	"regexp"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/transport"
)

// RememberIn keeps the addresses of controllers that the token does not name in a folder,
// for later clients of the same token. Without it they are known until Close. Call it
// before any other method. A folder that cannot be read or written is passed over.
func (c *Client) RememberIn(dir string) { c.transport.RememberIn(dir) }

// repeatable matches the methods that do no harm if they run twice.
var repeatable = regexp.MustCompile(`^(Get|List|Find|Check|Compare|PlanRelease$|UploadFiles$|Discover$)`)

// failOver repeats such a call if its controller went away and there may be another.
func failOver(t *transport.Transport) connect.UnaryInterceptorFunc {
	const repeats = 2
	return func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
			for repeated := 0; ; repeated++ {
				response, err := next(ctx, request)
				if !Temporary(err) || errors.Is(err, ErrUnreachable) || repeated == repeats ||
					len(t.Addresses()) < 2 || !repeatable.MatchString(path.Base(request.Spec().Procedure)) {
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
