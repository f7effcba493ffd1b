package admin

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/operate"
	"github.com/reeve/reeve/state/accessdb"
)

func (s server) RevokeAgent(ctx context.Context, r *adminv1.RevokeAgentRequest) (*adminv1.RevokeAgentResponse, error) {
	return &adminv1.RevokeAgentResponse{}, s.Service.Operate.RevokeAgent(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName())
}

func (s server) RemoveAgent(ctx context.Context, r *adminv1.RemoveAgentRequest) (*adminv1.RemoveAgentResponse, error) {
	removed, err := s.Service.Operate.RemoveAgent(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName(), r.GetForget())
	spell := func(address model.Address) string { return text(string(address)) }
	return &adminv1.RemoveAgentResponse{Forgotten: listing.Map(removed.Forgotten, spell), Declared: listing.Map(removed.Declared, spell)}, err
}

func (s server) Discover(ctx context.Context, r *adminv1.DiscoverRequest) (*adminv1.DiscoverResponse, error) {
	surveys, err := s.Service.Operate.Discover(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetAgent())
	return &adminv1.DiscoverResponse{Surveys: listing.Map(surveys, func(survey operate.Survey) *adminv1.Survey {
		return &adminv1.Survey{Agent: survey.Agent, Found: int32(survey.Found), Error: text(survey.Error)}
	})}, err
}

func (s server) ListDiscoveries(ctx context.Context, r *adminv1.ListDiscoveriesRequest) (*adminv1.ListDiscoveriesResponse, error) {
	page, err := s.Service.Operate.ListDiscoveries(ctx, gate.Caller(ctx), r.GetEnvironment(),
		operate.DiscoveryFilter{Agent: r.GetAgent(), ID: r.GetId(), Type: r.GetType()}, paging(r))
	return &adminv1.ListDiscoveriesResponse{NextCursor: page.Next, Discoveries: listing.Map(page.Items, func(d operate.Discovery) *adminv1.Discovery {
		return &adminv1.Discovery{
			Agent: d.Agent, Id: d.ID, Type: d.Type, ImportId: d.ImportID, ArgumentsJson: d.Arguments,
			Seen: timestamp(d.Seen), ManagedBy: text(string(d.ManagedBy)),
		}
	})}, err
}

func (s server) CreateJoinToken(ctx context.Context, r *adminv1.CreateJoinTokenRequest) (*adminv1.CreateJoinTokenResponse, error) {
	token, expires, err := s.Service.Accounts.CreateJoinToken(ctx, gate.Caller(ctx), r.GetEnvironment(), accessdb.JoinTerms{
		Name: r.GetName(), Lifetime: r.GetLifetime().AsDuration(), Labels: r.GetLabels(), ForgetAfter: r.GetForgetAfter().AsDuration(),
	})
	return &adminv1.CreateJoinTokenResponse{Token: token.String(), Expires: timestamp(expires)}, err
}

func (s server) ListAgents(ctx context.Context, r *adminv1.ListAgentsRequest) (*adminv1.ListAgentsResponse, error) {
	page, err := s.Service.Operate.ListAgents(ctx, gate.Caller(ctx), r.GetEnvironment(), paging(r))
	return &adminv1.ListAgentsResponse{Agents: listing.Map(page.Items, agentMessage), NextCursor: page.Next}, err
}

func (s server) UpdateAgent(ctx context.Context, r *adminv1.UpdateAgentRequest) (*adminv1.UpdateAgentResponse, error) {
	relabels := len(r.GetLabels())+len(r.GetRemoveLabels()) > 0
	var err error
	if relabels {
		err = s.Service.Operate.LabelAgent(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName(), r.GetLabels(), r.GetRemoveLabels())
	} else if r.Paused == nil {
		err = errors.NewNotValid(nil, "the request changes nothing; set paused, labels or remove_labels")
	}
	if err == nil && r.Paused != nil {
		err = s.Service.Operate.PauseAgent(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName(), r.GetPaused())
	}
	return &adminv1.UpdateAgentResponse{}, err
}
