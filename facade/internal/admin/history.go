package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/releasedb"
)

func (s server) ListVersions(ctx context.Context, r *adminv1.ListVersionsRequest) (*adminv1.ListVersionsResponse, error) {
	page, err := s.Service.Inspect.ListVersions(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetAddress(), paging(r))
	return &adminv1.ListVersionsResponse{Versions: listing.Map(page.Items, versionMessage), NextCursor: page.Next}, err
}

func (s server) ListReleases(ctx context.Context, r *adminv1.ListReleasesRequest) (*adminv1.ListReleasesResponse, error) {
	page, err := s.Service.Inspect.ListReleases(ctx, gate.Caller(ctx), r.GetEnvironment(),
		releasedb.ReleaseQuery{Status: model.ReleaseStatus(r.GetStatus()), Author: r.GetAuthor()}, paging(r))
	return &adminv1.ListReleasesResponse{Releases: listing.Map(page.Items, releaseMessage), NextCursor: page.Next}, err
}

func (s server) GetRelease(ctx context.Context, r *adminv1.GetReleaseRequest) (*adminv1.GetReleaseResponse, error) {
	detail, err := s.Service.Inspect.GetRelease(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetNumber()))
	return &adminv1.GetReleaseResponse{
		Release: releaseMessage(detail.ReleaseSummary), Files: detail.Files, Variables: detail.Variables,
		Providers: detail.Providers, Workspace: detail.Workspace,
	}, err
}

func (s server) CompareReleases(ctx context.Context, r *adminv1.CompareReleasesRequest) (*adminv1.CompareReleasesResponse, error) {
	c, err := s.Service.Inspect.CompareReleases(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetFrom()), int(r.GetTo()), paging(r))
	return &adminv1.CompareReleasesResponse{
		Resources: listing.Map(c.Items, resourceChangeMessage), NextCursor: c.Next,
		Files: listing.Map(c.Files, inputChangeMessage), Variables: listing.Map(c.Variables, inputChangeMessage),
		Providers: listing.Map(c.Providers, inputChangeMessage),
	}, err
}

func inputChangeMessage(change inspect.InputChange) *adminv1.InputChange {
	return &adminv1.InputChange{Name: change.Name, Op: string(change.Op)}
}

func releaseMessage(r releasedb.ReleaseSummary) *adminv1.Release {
	return &adminv1.Release{
		Number: int32(r.Number), Created: timestamp(r.Created), Author: r.Author, Message: r.Message,
		Status: string(r.Status), Reason: r.Reason, Commit: r.Commit, CommitAuthor: r.CommitAuthor,
	}
}

func versionMessage(v inspect.Version) *adminv1.Version {
	message := &adminv1.Version{
		Release: int32(v.Release), Time: timestamp(v.Time), Action: string(v.Action), Change: resourceChangeMessage(v.Change),
	}
	if v.UntilRelease != nil {
		message.UntilRelease = new(int32(*v.UntilRelease))
	}
	return message
}

func resourceChangeMessage(c inspect.ResourceChange) *adminv1.ResourceChange {
	return &adminv1.ResourceChange{
		Id:            string(c.ID),
		Address:       string(c.Address),
		Type:          c.Type,
		Agent:         c.Agent,
		Change:        string(c.Transition),
		Cause:         string(c.Cause),
		AskedIn:       int32(c.AskedIn),
		FormerAddress: string(c.FormerAddress),
		FormerAgent:   c.FormerAgent,
		BeforeJson:    c.BeforeJSON,
		AfterJson:     c.AfterJSON,
		Attributes:    listing.Map(c.Attributes, differenceMessage),
	}
}
