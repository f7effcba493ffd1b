package admin

import (
	"cmp"
	"context"

	"github.com/juju/errors"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/console"
	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/accessdb"
)

func userMessage(user accessdb.User) *adminv1.User {
	return &adminv1.User{
		Name: user.Name, Created: timestamp(user.Created),
		Grants: listing.Map(user.Grants, func(g accessdb.Grant) *adminv1.UserGrant {
			return &adminv1.UserGrant{
				Role: g.Role.String(), All: g.Scope == accessdb.Scope{}, Environment: g.EnvironmentName, Checkpoint: g.Registered,
				Issuer: g.Issuer,
			}
		}),
		Tokens: listing.Map(user.Tokens, func(t accessdb.UserToken) *adminv1.UserToken {
			return &adminv1.UserToken{Id: t.ID, Note: t.Note, Created: timestamp(t.Created), Expires: timestamp(t.Expires), Expired: t.Expired}
		}),
		Identities: listing.Map(user.Identities, func(i accessdb.Identity) *adminv1.UserIdentity {
			return &adminv1.UserIdentity{IssuerUrl: i.URL, Subject: i.Subject}
		}),
	}
}

// tokenTerms refuses an explicit lifetime of zero, which the service would take to mean that the token
// never expires.
func tokenTerms(note string, lifetime *durationpb.Duration) (accounts.TokenOptions, error) {
	if lifetime != nil && lifetime.AsDuration() == 0 {
		return accounts.TokenOptions{}, errors.NewNotValid(nil, "the lifetime is zero; leave it out for a token that never expires")
	}
	return accounts.TokenOptions{Note: note, Lifetime: lifetime.AsDuration()}, nil
}

func (s server) GetCaller(ctx context.Context, _ *adminv1.GetCallerRequest) (*adminv1.GetCallerResponse, error) {
	user, err := s.Service.Accounts.GetCaller(ctx, gate.Caller(ctx))
	return &adminv1.GetCallerResponse{User: userMessage(user), TokenId: gate.Caller(ctx).TokenID()}, err
}

func (s server) CreateUser(ctx context.Context, r *adminv1.CreateUserRequest) (*adminv1.CreateUserResponse, error) {
	terms, err := tokenTerms(r.GetNote(), r.GetLifetime())
	if err != nil {
		return nil, err
	}
	minted, err := s.Service.Accounts.CreateUser(ctx, gate.Caller(ctx), r.GetUser(), terms)
	return &adminv1.CreateUserResponse{Token: minted.Token.String(), TokenId: minted.ID, Expires: timestamp(minted.Expires)}, err
}

func (s server) CreateToken(ctx context.Context, r *adminv1.CreateTokenRequest) (*adminv1.CreateTokenResponse, error) {
	terms, err := tokenTerms(r.GetNote(), r.GetLifetime())
	if err != nil {
		return nil, err
	}
	minted, err := s.Service.Accounts.CreateToken(ctx, gate.Caller(ctx), r.GetUser(), terms)
	return &adminv1.CreateTokenResponse{Token: minted.Token.String(), TokenId: minted.ID, Expires: timestamp(minted.Expires)}, err
}

func (s server) ListUsers(ctx context.Context, r *adminv1.ListUsersRequest) (*adminv1.ListUsersResponse, error) {
	page, err := s.Service.Accounts.ListUsers(ctx, gate.Caller(ctx), paging(r))
	return &adminv1.ListUsersResponse{Users: listing.Map(page.Items, userMessage), NextCursor: page.Next}, err
}

func (s server) GetUser(ctx context.Context, r *adminv1.GetUserRequest) (*adminv1.GetUserResponse, error) {
	user, err := s.Service.Accounts.GetUser(ctx, gate.Caller(ctx), r.GetUser())
	return &adminv1.GetUserResponse{User: userMessage(user)}, err
}

func (s server) RemoveUser(ctx context.Context, r *adminv1.RemoveUserRequest) (*adminv1.RemoveUserResponse, error) {
	revoked, err := s.Service.Accounts.RemoveUser(ctx, gate.Caller(ctx), r.GetUser())
	return &adminv1.RemoveUserResponse{Tokens: int32(revoked.Tokens), JoinTokens: int32(revoked.JoinTokens)}, err
}

func (s server) RevokeTokens(ctx context.Context, r *adminv1.RevokeTokensRequest) (*adminv1.RevokeTokensResponse, error) {
	revoked, err := s.Service.Accounts.RevokeTokens(ctx, gate.Caller(ctx), r.GetUser(), r.GetTokenId())
	return &adminv1.RevokeTokensResponse{Tokens: int32(revoked.Tokens), JoinTokens: int32(revoked.JoinTokens)}, err
}

func (s server) SetGrant(ctx context.Context, r *adminv1.SetGrantRequest) (*adminv1.SetGrantResponse, error) {
	if !r.GetAll() && r.GetEnvironment() == "" && r.GetCheckpoint() == "" {
		return nil, errors.NewNotValid(nil, "the grant has no scope; set one of all, environment and checkpoint")
	}
	granted, err := s.Service.Accounts.SetGrant(ctx, gate.Caller(ctx), accounts.GrantChange{
		User: r.GetUser(), Role: r.GetRole(), All: r.GetAll(), Environment: r.GetEnvironment(), Registered: r.GetCheckpoint(),
	})
	return &adminv1.SetGrantResponse{FormerRole: granted.Former.String(), EffectiveRole: granted.Effective.String()}, err
}

func (s server) ListAuditEntries(ctx context.Context, r *adminv1.ListAuditEntriesRequest) (*adminv1.ListAuditEntriesResponse, error) {
	filter := accessdb.AuditQuery{Environment: r.GetEnvironment(), Actor: r.GetActor(), Call: r.GetCall(), Since: r.GetSince().AsTime()}
	page, err := s.Service.Accounts.ListAuditEntries(ctx, gate.Caller(ctx), filter, paging(r))
	return &adminv1.ListAuditEntriesResponse{NextCursor: page.Next, Entries: listing.Map(page.Items, func(e accessdb.AuditEntry) *adminv1.AuditEntry {
		return &adminv1.AuditEntry{
			Time: timestamp(e.Time), Actor: e.Actor, TokenId: e.Token, Peer: e.Peer, Call: e.Call,
			Environment: e.Environment, Details: e.Details, Outcome: cmp.Or(e.Outcome, "unknown"),
		}
	})}, err
}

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
