package admin

import (
	"context"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state/relationdb"
)

func (s server) ListOffers(ctx context.Context, r *adminv1.ListOffersRequest) (*adminv1.ListOffersResponse, error) {
	page, err := s.Service.Relate.ListOffers(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetAll(), paging(r))
	return &adminv1.ListOffersResponse{Offers: listing.Map(page.Items, offerMessage), NextCursor: page.Next}, err
}

func (s server) GrantOffer(ctx context.Context, r *adminv1.GrantOfferRequest) (*adminv1.GrantOfferResponse, error) {
	return &adminv1.GrantOfferResponse{}, s.Service.Relate.GrantOffer(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetOffer(), r.GetConsumer())
}

func (s server) CreateOfferToken(ctx context.Context, r *adminv1.CreateOfferTokenRequest) (*adminv1.CreateOfferTokenResponse, error) {
	token, err := s.Service.Relate.CreateOfferToken(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetOffer(), r.GetConsumer())
	return &adminv1.CreateOfferTokenResponse{Token: token.String()}, err
}

func (s server) RevokeOffer(ctx context.Context, r *adminv1.RevokeOfferRequest) (*adminv1.RevokeOfferResponse, error) {
	return &adminv1.RevokeOfferResponse{}, s.Service.Relate.RevokeOffer(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetOffer(), r.GetConsumer())
}

func (s server) UpdateOffer(ctx context.Context, r *adminv1.UpdateOfferRequest) (*adminv1.UpdateOfferResponse, error) {
	if r.Suspended == nil {
		return nil, errors.NewNotValid(nil, "the request changes nothing; set suspended")
	}
	return &adminv1.UpdateOfferResponse{}, s.Service.Relate.SuspendOffer(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetOffer(), r.GetConsumer(), r.GetSuspended())
}

func (s server) RemoveOffer(ctx context.Context, r *adminv1.RemoveOfferRequest) (*adminv1.RemoveOfferResponse, error) {
	keys, err := s.Service.Relate.RemoveOffer(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetOffer(), r.GetConsumer(), r.GetForce())
	return &adminv1.RemoveOfferResponse{Terminated: keys}, err
}

func (s server) ListRelations(ctx context.Context, r *adminv1.ListRelationsRequest) (*adminv1.ListRelationsResponse, error) {
	page, err := s.Service.Relate.ListRelations(ctx, gate.Caller(ctx), r.GetEnvironment(), paging(r))
	return &adminv1.ListRelationsResponse{Relations: listing.Map(page.Items, relationMessage), NextCursor: page.Next}, err
}

func (s server) AcceptOffer(ctx context.Context, r *adminv1.AcceptOfferRequest) (*adminv1.AcceptOfferResponse, error) {
	name, consumer, err := s.Service.Relate.AcceptOffer(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetToken(), r.GetName())
	return &adminv1.AcceptOfferResponse{Name: name, Consumer: text(consumer)}, err
}

func (s server) RemoveRelation(ctx context.Context, r *adminv1.RemoveRelationRequest) (*adminv1.RemoveRelationResponse, error) {
	outcome, err := s.Service.Relate.RemoveRelation(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName(), r.GetForce())
	return &adminv1.RemoveRelationResponse{Outcome: outcome}, err
}

func healthMessage(h model.Health) *adminv1.Health {
	return &adminv1.Health{Status: string(h.Status), Message: h.Message}
}

func offerMessage(o relate.Offer) *adminv1.Offer {
	return &adminv1.Offer{
		Name: o.Name, Environment: o.Environment, Status: o.Status, Health: healthMessage(o.Health),
		Consumers: listing.Map(o.Consumers, func(c relate.Consumer) *adminv1.Consumer {
			return &adminv1.Consumer{Name: c.Name, Key: c.Key, Status: string(c.Status), Reason: c.Reason, Foreign: c.Foreign}
		}),
	}
}

func relationMessage(r relationdb.Relation) *adminv1.Relation {
	return &adminv1.Relation{Name: r.Name, Offer: r.Offer, Status: string(r.Status), Reason: r.Reason, Health: healthMessage(r.Health)}
}
