package client

import (
	"context"
	"iter"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Proposals iterates over all pages of ListProposals. An error ends it.
func (c *Client) Proposals(ctx context.Context, request *adminv1.ListProposalsRequest) iter.Seq2[*adminv1.Proposal, error] {
	return pages(ctx, request, c.ListProposals, (*adminv1.ListProposalsResponse).GetProposals,
		func(r *adminv1.ListProposalsRequest, cursor string) { r.Cursor = cursor })
}
