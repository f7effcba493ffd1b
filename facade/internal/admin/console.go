package admin

import (
	"context"
	"net/http"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/console"
	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/facade/proto/reeve/admin/v1/adminv1connect"
	"github.com/reeve/reeve/internal/auth"
)

func registerConsole(mux *http.ServeMux, g gate.Gate) {
	path, handler := adminv1connect.NewConsoleServiceHandler(server{g}, g.Options(maxRequest))
	mux.Handle(path, g.Admit(auth.KindUser, handler))
}

func (s server) CreateSignInLink(ctx context.Context, r *adminv1.CreateSignInLinkRequest) (*adminv1.CreateSignInLinkResponse, error) {
	if name := r.GetEnvironment(); name != "" {
		if _, err := s.Service.GetEnvironment(ctx, gate.Caller(ctx), name); err != nil {
			return nil, err
		}
	}
	public := s.Service.Console().URL
	if public == nil {
		return nil, errors.NewNotSupported(nil, "this controller serves no console")
	}
	ticket, err := s.Service.CreateTicket(ctx, gate.Caller(ctx))
	if err != nil {
		return nil, err
	}
	return &adminv1.CreateSignInLinkResponse{Url: console.SignInLink(public, ticket, r.GetEnvironment())}, nil
}
