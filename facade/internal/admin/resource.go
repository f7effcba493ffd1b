package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

func (s server) ListResources(ctx context.Context, r *adminv1.ListResourcesRequest) (*adminv1.ListResourcesResponse, error) {
	page, err := s.Service.Inspect.ListResources(ctx, gate.Caller(ctx), r.GetEnvironment(), inspect.ResourceFilter{
		Statuses: convertStrings[model.Status](r.GetStatuses()), Agent: r.GetAgent(), Type: r.GetType(), Address: r.GetAddress(),
		Attributes: r.GetAttributes(), Release: int(r.GetRelease()), WithCounts: r.GetWithCounts(), WithPreviews: r.GetWithPreviews(),
	}, paging(r))
	resources := listing.Map(page.Items, func(r resourcedb.Summary) *adminv1.Resource { return withPreview(r, page.Previews[r.Address]) })
	return &adminv1.ListResourcesResponse{
		Resources: resources, NextCursor: page.Next,
		Counts: progressMessage(model.Progress{Counts: page.Counts}).GetCounts(),
	}, err
}

func (s server) GetResource(ctx context.Context, r *adminv1.GetResourceRequest) (_ *adminv1.GetResourceResponse, err error) {
	var detail inspect.ResourceDetail
	if r.GetRelease() == 0 {
		detail, err = s.Service.Inspect.GetResource(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetAddress())
	} else {
		detail, err = s.Service.Inspect.GetResourceAsOf(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetAddress(), int(r.GetRelease()))
	}
	return &adminv1.GetResourceResponse{
		Resource:        withPreview(detail.Summary, detail.Preview),
		UncertainCreate: uncertainMessage(detail.Uncertain),
		AttributesJson:  detail.Attributes,
		Tainted:         detail.Tainted,
		Deposed:         int32(detail.Deposed),
		Dependencies: listing.Map(detail.Dependencies, func(d inspect.Dependency) *adminv1.Dependency {
			return &adminv1.Dependency{Address: string(d.Address), Status: string(d.Status)}
		}),
	}, err
}

func withPreview(r resourcedb.Summary, p *inspect.Preview) *adminv1.Resource {
	message := resourceMessage(r)
	if p != nil {
		message.Preview = &adminv1.Preview{Intent: string(p.Intent), Diff: listing.Map(p.Diff, diffMessage), Deposed: p.Deposed, Fingerprint: p.Fingerprint}
	}
	return message
}

func uncertainMessage(create *inspect.UncertainCreate) *adminv1.UncertainCreate {
	if create == nil {
		return nil
	}
	return &adminv1.UncertainCreate{ArgumentsJson: create.Arguments, Started: timestamp(create.Started)}
}
