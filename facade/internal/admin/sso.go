package admin

import (
	"context"

	"github.com/juju/errors"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/console"
	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/security/sso"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/accessdb"
)

func issuerMessage(i accessdb.Issuer) *adminv1.Issuer {
	return &adminv1.Issuer{
		Name: i.Name, IssuerUrl: i.URL, ForJobs: i.ForJobs, Audience: i.Audience, Scopes: i.Scopes, NameClaim: i.NameClaim,
		Lifetime: durationpb.New(i.Lifetime),
		Rules: listing.Map(i.Rules, func(r accessdb.Rule) *adminv1.IssuerRule {
			return &adminv1.IssuerRule{Claims: r.Condition, Role: r.Role.String(), Environment: r.EnvironmentName}
		}),
	}
}

func (s server) SetIssuer(ctx context.Context, r *adminv1.SetIssuerRequest) (*adminv1.SetIssuerResponse, error) {
	err := s.Service.Accounts.SetIssuer(ctx, gate.Caller(ctx), accessdb.Issuer{
		Issuer: sso.Issuer{URL: r.GetIssuerUrl(), Audience: r.GetAudience(), Secret: r.GetClientSecret(), Scopes: r.GetScopes()},
		Name:   r.GetName(), ForJobs: r.GetForJobs(), NameClaim: r.GetNameClaim(), Lifetime: r.GetLifetime().AsDuration(),
	})
	if err != nil {
		return nil, err
	}
	own := s.Service.Accounts.Console()
	response := &adminv1.SetIssuerResponse{Fingerprint: own.Fingerprint()}
	if own.URL != nil {
		response.AdminUrl, response.CallbackUrl = own.URL.String(), console.CallbackURL(own.URL, r.GetName())
	}
	return response, nil
}

func (s server) ListIssuers(ctx context.Context, _ *adminv1.ListIssuersRequest) (*adminv1.ListIssuersResponse, error) {
	issuers, err := s.Service.Accounts.ListIssuers(ctx, gate.Caller(ctx))
	return &adminv1.ListIssuersResponse{Issuers: listing.Map(issuers, issuerMessage)}, err
}

func (s server) RemoveIssuer(ctx context.Context, r *adminv1.RemoveIssuerRequest) (*adminv1.RemoveIssuerResponse, error) {
	return &adminv1.RemoveIssuerResponse{}, s.Service.Accounts.RemoveIssuer(ctx, gate.Caller(ctx), r.GetName())
}

func (s server) SetRule(ctx context.Context, r *adminv1.SetRuleRequest) (*adminv1.SetRuleResponse, error) {
	if !r.GetAll() && r.GetEnvironment() == "" {
		return nil, errors.NewNotValid(nil, "the rule has no scope; set one of all and environment")
	}
	return &adminv1.SetRuleResponse{}, s.Service.Accounts.SetRule(ctx, gate.Caller(ctx), accounts.RuleChange{
		Issuer: r.GetIssuer(), Condition: r.GetClaims(), Role: r.GetRole(), All: r.GetAll(), Environment: r.GetEnvironment(),
	})
}

func (s server) LinkIdentity(ctx context.Context, r *adminv1.LinkIdentityRequest) (*adminv1.LinkIdentityResponse, error) {
	return &adminv1.LinkIdentityResponse{}, s.Service.Accounts.LinkIdentity(ctx, gate.Caller(ctx), r.GetIssuer(), r.GetSubject(), r.GetUser())
}

func issuedMessage(issued accounts.Issued) *adminv1.IssuedToken {
	return &adminv1.IssuedToken{Token: issued.Token.String(), User: issued.User, Expires: timestamp(issued.Expires)}
}

func (s server) RedeemCode(ctx context.Context, r *adminv1.RedeemCodeRequest) (*adminv1.RedeemCodeResponse, error) {
	issued, err := gate.SignIn(ctx, s.Gate, func(peer string) (accounts.Issued, error) {
		return s.Service.Accounts.RedeemCode(ctx, r.GetCode(), r.GetVerifier(), peer)
	})
	return &adminv1.RedeemCodeResponse{Issued: issuedMessage(issued)}, err
}

func (s server) SignInJob(ctx context.Context, r *adminv1.SignInJobRequest) (*adminv1.SignInJobResponse, error) {
	issued, err := gate.SignIn(ctx, s.Gate, func(peer string) (accounts.Issued, error) {
		return s.Service.Accounts.SignInJob(ctx, r.GetIdToken(), peer)
	})
	return &adminv1.SignInJobResponse{Issued: issuedMessage(issued)}, err
}
