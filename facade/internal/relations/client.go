package relations

import (
	"context"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	relationsv1 "github.com/reeve/reeve/facade/proto/reeve/relations/v1"
	"github.com/reeve/reeve/facade/proto/reeve/relations/v1/relationsv1connect"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

const (
	maxAnswer   = 64 << 20
	callTimeout = time.Minute
)

// Client calls the controller of an offer's token. It is safe for concurrent use.
type Client struct {
	api       relationsv1connect.RelationsServiceClient
	transport *transport.Transport
	macaroon  string // of the token
}

// NewClient returns a client that connects when it is first used.
func NewClient(token auth.Token) *Client {
	c := &Client{macaroon: token.Secret}
	token.Secret = "" // each call carries only the macaroon that it needs
	c.transport = transport.New(token)
	c.api = relationsv1connect.NewRelationsServiceClient(c.transport, transport.BaseURL, connect.WithReadMaxBytes(maxAnswer))
	return c
}

// Close ends every call. The client is of no use afterwards.
func (c *Client) Close() { c.transport.Close() }

// Addresses returns the token's addresses, and then those that its controllers have told of, the latest first.
func (c *Client) Addresses() []string { return c.transport.Addresses() }

func withMacaroon(ctx context.Context, macaroon string) context.Context {
	ctx, call := connect.NewClientContext(ctx)
	call.RequestHeader().Set(macaroonHeader, macaroon)
	return ctx
}

func unary[Request, Response any](ctx context.Context, macaroon string, method func(context.Context, *Request) (*Response, error), request *Request) (*Response, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	response, err := method(withMacaroon(ctx, macaroon), request)
	return response, apierror.Decode(ctx, err)
}

// Register exchanges the token's macaroon for that of one relation. It returns errors.NotFound if the
// grant is gone for good.
func (c *Client) Register(ctx context.Context, r model.Registration) (model.Admission, error) {
	response, err := unary(ctx, c.macaroon, c.api.Register, &relationsv1.RegisterRequest{Id: r.ID, Name: r.Name, Origin: r.Origin, Receipt: string(r.Receipt)})
	return model.Admission{Macaroon: response.GetMacaroon(), Lifetime: response.GetLifetime().AsDuration()}, err
}

// Publish sets a relation's request. It is errors.NotValid if that is refused, and errors.Forbidden during a suspension.
func (c *Client) Publish(ctx context.Context, macaroon string, request model.Value, trail model.Provenance, receipt model.Receipt) error {
	if request.Size() > model.MaxRequestBytes {
		request = model.Value{}
	}
	_, err := unary(ctx, macaroon, c.api.Publish, &relationsv1.PublishRequest{Request: encodeValue(request, trail), Receipt: string(receipt)})
	return err
}

// Watch passes on each view of the offer, and ends only with an error.
func (c *Client) Watch(ctx context.Context, macaroon string, see func(model.OfferView)) error {
	calling, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.api.Watch(withMacaroon(calling, macaroon), &relationsv1.WatchRequest{})
	if err != nil {
		return apierror.Decode(ctx, err)
	}
	defer stream.Close()
	defer cancel() // first, so that Close does not wait for the stream's end
	for stream.Receive() {
		view, err := decodeView(stream.Msg())
		if err != nil {
			return err
		}
		see(view)
	}
	switch err := stream.Err(); {
	case err == nil:
		return errors.NewNotYetAvailable(nil, "the offering controller ended the stream")
	case connect.CodeOf(err) == connect.CodeResourceExhausted && !connect.IsWireError(err):
		return errors.Errorf("the offer's data and reply are larger than %d MiB", maxAnswer>>20)
	default:
		return apierror.Decode(ctx, err)
	}
}

// Leave has the offering side drop a relation.
func (c *Client) Leave(ctx context.Context, id string) error {
	_, err := unary(ctx, c.macaroon, c.api.Leave, &relationsv1.LeaveRequest{Id: id})
	return err
}
