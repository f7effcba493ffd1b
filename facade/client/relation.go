package client

import (
	"context"
	"iter"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Offers iterates over all pages of ListOffers. An error ends it.
func (c *Client) Offers(ctx context.Context, request *adminv1.ListOffersRequest) iter.Seq2[*adminv1.Offer, error] {
	return pages(ctx, request, c.ListOffers, (*adminv1.ListOffersResponse).GetOffers,
		func(r *adminv1.ListOffersRequest, cursor string) { r.Cursor = cursor })
}

// Relations iterates over all pages of ListRelations. An error ends it.
func (c *Client) Relations(ctx context.Context, request *adminv1.ListRelationsRequest) iter.Seq2[*adminv1.Relation, error] {
	return pages(ctx, request, c.ListRelations, (*adminv1.ListRelationsResponse).GetRelations,
		func(r *adminv1.ListRelationsRequest, cursor string) { r.Cursor = cursor })
}
