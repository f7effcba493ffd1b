// Package relations is both ends of the relations API: the offering controller's server,
// and the client of a consumer's relation worker.
package relations

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/gate"
	relationsv1 "github.com/reeve/reeve/facade/proto/reeve/relations/v1"
	"github.com/reeve/reeve/facade/proto/reeve/relations/v1/relationsv1connect"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state"
)

const (
	macaroonHeader = "Reeve-Macaroon"
	// maxCall leaves room for a request's trail and framing.
	maxCall = 2 * model.MaxRequestBytes
)

type server struct {
	offering *relate.ConsumerService
}

type passKey struct{}

// Register adds the relations API to a mux. A macaroon is verified before any of the body is read.
func Register(mux *http.ServeMux, g gate.Gate) {
	s := server{g.Service.Consumers}
	path, handler := relationsv1connect.NewRelationsServiceHandler(s, g.Options(maxCall))
	mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		p, err := s.offering.Authenticate(r.Header.Get(macaroonHeader))
		if err != nil {
			apierror.Write(w, r, err)
			return
		}
		defer g.TellAddresses(w)()
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), passKey{}, p)))
	})
}

func passOf(ctx context.Context) pass.Pass { return ctx.Value(passKey{}).(pass.Pass) }

// hideOutage replaces the error of a database outage, which names the database's host and user. The caller
// may be another organisation's controller.
func hideOutage(err error) error {
	if errors.Is(err, state.ErrUnavailable) {
		return errors.NewNotYetAvailable(nil, "the offering controller's database is unavailable")
	}
	return err
}

func (s server) Register(ctx context.Context, r *relationsv1.RegisterRequest) (*relationsv1.RegisterResponse, error) {
	admission, err := s.offering.Register(ctx, passOf(ctx), model.Registration{
		ID: r.GetId(), Name: r.GetName(), Origin: r.GetOrigin(), Receipt: decodeReceipt(r.GetReceipt()),
	})
	return &relationsv1.RegisterResponse{Macaroon: admission.Macaroon, Lifetime: durationpb.New(admission.Lifetime)}, hideOutage(err)
}

func (s server) Publish(ctx context.Context, r *relationsv1.PublishRequest) (*relationsv1.PublishResponse, error) {
	request, trail := decodeValue(r.GetRequest())
	return &relationsv1.PublishResponse{}, hideOutage(s.offering.Publish(ctx, passOf(ctx), request, trail, decodeReceipt(r.GetReceipt())))
}

func (s server) Watch(ctx context.Context, _ *relationsv1.WatchRequest, stream *connect.ServerStream[relationsv1.WatchResponse]) error {
	return hideOutage(s.offering.Watch(ctx, passOf(ctx), func(view model.OfferView) error {
		if stream.Send(encodeView(view)) != nil {
			return context.Canceled // the consumer is gone, which is no fault of this side
		}
		return nil
	}))
}

func (s server) Leave(ctx context.Context, r *relationsv1.LeaveRequest) (*relationsv1.LeaveResponse, error) {
	return &relationsv1.LeaveResponse{}, hideOutage(s.offering.Leave(ctx, passOf(ctx), r.GetId()))
}
