package admin

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/console"
	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

func (s server) CreateSignInLink(ctx context.Context, r *adminv1.CreateSignInLinkRequest) (*adminv1.CreateSignInLinkResponse, error) {
	if name := r.GetEnvironment(); name != "" {
		if _, err := s.Service.Deploy.GetEnvironment(ctx, gate.Caller(ctx), name); err != nil {
			return nil, err
		}
	}
	public := s.Service.Accounts.Console().URL
	if public == nil {
		return nil, errors.NewNotSupported(nil, "this controller serves no console")
	}
	ticket, err := s.Service.Accounts.CreateTicket(ctx, gate.Caller(ctx))
	if err != nil {
		return nil, err
	}
	return &adminv1.CreateSignInLinkResponse{Url: console.SignInLink(public, ticket, r.GetEnvironment())}, nil
}
