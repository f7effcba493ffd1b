package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/pulldb"
)

func (s server) ListPulls(ctx context.Context, r *adminv1.ListPullsRequest) (*adminv1.ListPullsResponse, error) {
	pulls, forgeError, err := s.Service.Deploy.ListPulls(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.ListPullsResponse{Pulls: listing.Map(pulls, pullMessage), ForgeError: forgeError}, err
}

func (s server) AllowPull(ctx context.Context, r *adminv1.AllowPullRequest) (*adminv1.AllowPullResponse, error) {
	return &adminv1.AllowPullResponse{}, s.Service.Deploy.AllowPull(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetPull()), r.GetCommit())
}

func pullMessage(p pulldb.Pull) *adminv1.Pull {
	return &adminv1.Pull{
		Number: int32(p.Number), Title: p.Title, Author: p.Author, Commit: p.Head, Status: string(p.Status), Reason: text(p.Reason), Proposal: int32(p.Proposal),
	}
}
