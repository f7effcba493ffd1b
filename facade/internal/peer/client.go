package peer

import (
	"context"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/facade/proto/reeve/peer/v1/peerv1connect"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
)

// remote is another controller.
type remote struct {
	id    string
	token auth.Token
}

func (r *Router) remote(id string, addresses []string) remote {
	return remote{id, auth.Token{Addresses: addresses, Fingerprint: r.config.DB.CA().Fingerprint(), Secret: r.secret}}
}

// dial returns a transport for one call. Calls are few and long, so connections are not kept between them.
func (to remote) dial() *transport.Transport { return transport.NewPeer(to.token, to.id) }

// api is short for the client whose methods are passed to call.
type api = peerv1connect.PeerServiceClient

// call makes one unary call, such as api.Plan, to another controller.
func call[Request, Response any](
	ctx context.Context, to remote, method func(api, context.Context, *Request) (*Response, error), request *Request,
) (*Response, error) {
	t := to.dial()
	defer t.Close()
	response, err := method(peerv1connect.NewPeerServiceClient(t, transport.BaseURL), ctx, request)
	return response, to.explain(apierror.Decode(ctx, err))
}

// explain makes trouble between two controllers a temporary error, so that it is not taken for
// a fault of the original caller. An agent that was told "unauthenticated" would give up for good.
func (to remote) explain(err error) error {
	if unknownMethod := errors.Is(err, errors.NotSupported) && !connect.IsWireError(err); unknownMethod {
		err = errors.NewNotSupported(nil, "it runs a version of Reeve that does not know this call; upgrade every controller")
	}
	if errors.Is(err, errors.Unauthorized) || errors.Is(err, errors.NotSupported) || isTemporary(err) {
		return errors.NewNotYetAvailable(nil, "forwarding to the controller "+to.id+": "+err.Error())
	}
	return err
}

// isTemporary reports whether the same call may succeed later.
func isTemporary(err error) bool {
	return errors.Is(err, errors.NotYetAvailable) || errors.Is(err, state.ErrDeposed)
}
