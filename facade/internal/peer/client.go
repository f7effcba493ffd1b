package peer

import (
	"context"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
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

// dial returns a transport for one call. Those are few and long, so none is kept.
func (to remote) dial() *transport.Transport { return transport.NewPeer(to.token, to.id) }

func call[Response, Request any](ctx context.Context, to remote, path string, request Request) (answer Response, _ error) {
	t := to.dial()
	defer t.Close()
	response, err := connect.NewClient[Request, Response](t, transport.BaseURL+path, connect.WithCodec(codec{})).
		CallUnary(ctx, connect.NewRequest(&request))
	if err != nil {
		return answer, to.explain(apierror.Decode(ctx, err))
	}
	return *response.Msg, nil
}

// explain keeps trouble between controllers from passing for the caller's own. An agent
// that was told "unauthenticated" would give up for good.
func (to remote) explain(err error) error {
	if errors.Is(err, errors.Unauthorized) || errors.Is(err, errors.NotSupported) || mayPass(err) {
		return errors.NewNotYetAvailable(nil, "forwarding to the controller "+to.id+": "+err.Error())
	}
	return err
}

func mayPass(err error) bool {
	return errors.Is(err, errors.NotYetAvailable) || errors.Is(err, state.ErrDeposed)
}
