package client

import (
	"context"
	"iter"

	"google.golang.org/protobuf/proto"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Environments iterates over all pages of ListEnvironments. An error ends it.
func (c *Client) Environments(ctx context.Context, request *adminv1.ListEnvironmentsRequest) iter.Seq2[*adminv1.Environment, error] {
	return pages(ctx, request, c.ListEnvironments, (*adminv1.ListEnvironmentsResponse).GetEnvironments,
		func(r *adminv1.ListEnvironmentsRequest, cursor string) { r.Cursor = cursor })
}

// Agents iterates over all pages of ListAgents. An error ends it.
func (c *Client) Agents(ctx context.Context, request *adminv1.ListAgentsRequest) iter.Seq2[*adminv1.Agent, error] {
	return pages(ctx, request, c.ListAgents, (*adminv1.ListAgentsResponse).GetAgents,
		func(r *adminv1.ListAgentsRequest, cursor string) { r.Cursor = cursor })
}

// Discoveries iterates over all pages of ListDiscoveries. An error ends it.
func (c *Client) Discoveries(ctx context.Context, request *adminv1.ListDiscoveriesRequest) iter.Seq2[*adminv1.Discovery, error] {
	return pages(ctx, request, c.ListDiscoveries, (*adminv1.ListDiscoveriesResponse).GetDiscoveries,
		func(r *adminv1.ListDiscoveriesRequest, cursor string) { r.Cursor = cursor })
}

// Resources iterates over all pages of ListResources. An error ends it.
func (c *Client) Resources(ctx context.Context, request *adminv1.ListResourcesRequest) iter.Seq2[*adminv1.Resource, error] {
	return pages(ctx, request, c.ListResources, (*adminv1.ListResourcesResponse).GetResources,
		func(r *adminv1.ListResourcesRequest, cursor string) { r.Cursor = cursor })
}

// Actions iterates over all pages of ListActions. An error ends it.
func (c *Client) Actions(ctx context.Context, request *adminv1.ListActionsRequest) iter.Seq2[*adminv1.Action, error] {
	return pages(ctx, request, c.ListActions, (*adminv1.ListActionsResponse).GetActions,
		func(r *adminv1.ListActionsRequest, cursor string) { r.Cursor = cursor })
}

// Workers iterates over all pages of ListWorkers. An error ends it.
func (c *Client) Workers(ctx context.Context, request *adminv1.ListWorkersRequest) iter.Seq2[*adminv1.Worker, error] {
	return pages(ctx, request, c.ListWorkers, (*adminv1.ListWorkersResponse).GetWorkers,
		func(r *adminv1.ListWorkersRequest, cursor string) { r.Cursor = cursor })
}

// Versions iterates over all pages of ListVersions. An error ends it.
func (c *Client) Versions(ctx context.Context, request *adminv1.ListVersionsRequest) iter.Seq2[*adminv1.Version, error] {
	return pages(ctx, request, c.ListVersions, (*adminv1.ListVersionsResponse).GetVersions,
		func(r *adminv1.ListVersionsRequest, cursor string) { r.Cursor = cursor })
}

// Releases iterates over all pages of ListReleases. An error ends it.
func (c *Client) Releases(ctx context.Context, request *adminv1.ListReleasesRequest) iter.Seq2[*adminv1.Release, error] {
	return pages(ctx, request, c.ListReleases, (*adminv1.ListReleasesResponse).GetReleases,
		func(r *adminv1.ListReleasesRequest, cursor string) { r.Cursor = cursor })
}

// Comparison returns all pages of CompareReleases as one.
func (c *Client) Comparison(ctx context.Context, request *adminv1.CompareReleasesRequest) (*adminv1.CompareReleasesResponse, error) {
	whole, err := c.CompareReleases(ctx, request)
	if err != nil {
		return nil, err
	}
	for request = proto.CloneOf(request); whole.GetNextCursor() != ""; {
		request.Cursor = whole.GetNextCursor()
		page, err := c.CompareReleases(ctx, request)
		if err != nil {
			return nil, err
		}
		whole.Resources, whole.NextCursor = append(whole.Resources, page.GetResources()...), page.GetNextCursor()
	}
	return whole, nil
}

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

// Users iterates over all pages of ListUsers. An error ends it.
func (c *Client) Users(ctx context.Context, request *adminv1.ListUsersRequest) iter.Seq2[*adminv1.User, error] {
	return pages(ctx, request, c.ListUsers, (*adminv1.ListUsersResponse).GetUsers,
		func(r *adminv1.ListUsersRequest, cursor string) { r.Cursor = cursor })
}

// AuditEntries iterates over all pages of ListAuditEntries. An error ends it.
func (c *Client) AuditEntries(ctx context.Context, request *adminv1.ListAuditEntriesRequest) iter.Seq2[*adminv1.AuditEntry, error] {
	return pages(ctx, request, c.ListAuditEntries, (*adminv1.ListAuditEntriesResponse).GetEntries,
		func(r *adminv1.ListAuditEntriesRequest, cursor string) { r.Cursor = cursor })
}

// Checkpoints iterates over all pages of ListCheckpoints. An error ends it.
func (c *Client) Checkpoints(ctx context.Context, request *adminv1.ListCheckpointsRequest) iter.Seq2[*adminv1.Checkpoint, error] {
	return pages(ctx, request, c.ListCheckpoints, (*adminv1.ListCheckpointsResponse).GetCheckpoints,
		func(r *adminv1.ListCheckpointsRequest, cursor string) { r.Cursor = cursor })
}

// CheckpointReleases iterates over all pages of ListCheckpointReleases. An error ends it.
func (c *Client) CheckpointReleases(ctx context.Context, request *adminv1.ListCheckpointReleasesRequest) iter.Seq2[*adminv1.CheckpointRelease, error] {
	return pages(ctx, request, c.ListCheckpointReleases, (*adminv1.ListCheckpointReleasesResponse).GetReleases,
		func(r *adminv1.ListCheckpointReleasesRequest, cursor string) { r.Cursor = cursor })
}

// Registry iterates over all pages of ListRegistry. An error ends it.
func (c *Client) Registry(ctx context.Context, request *adminv1.ListRegistryRequest) iter.Seq2[*adminv1.Registration, error] {
	return pages(ctx, request, c.ListRegistry, (*adminv1.ListRegistryResponse).GetRegistrations,
		func(r *adminv1.ListRegistryRequest, cursor string) { r.Cursor = cursor })
}

type page interface{ GetNextCursor() string }

// pages iterates over the items of a paged list. It fetches a page only when the loop gets that far, and
// does not change first.
func pages[Request proto.Message, Page page, Item any](
	ctx context.Context,
	first Request,
	fetch func(context.Context, Request) (Page, error),
	items func(Page) []*Item,
	setCursor func(Request, string),
) iter.Seq2[*Item, error] {
	return func(yield func(*Item, error) bool) {
		request := first.ProtoReflect().New().Interface().(Request)
		proto.Merge(request, first)
		for {
			page, err := fetch(ctx, request)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, item := range items(page) {
				if !yield(item, nil) {
					return
				}
			}
			if page.GetNextCursor() == "" {
				return
			}
			setCursor(request, page.GetNextCursor())
		}
	}
}
