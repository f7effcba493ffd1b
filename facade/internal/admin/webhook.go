package admin

import (
	"context"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/notify"
	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state/webhookdb"
)

func webhookMessage(w webhookdb.Webhook) *adminv1.Webhook {
	return &adminv1.Webhook{
		Name: w.Name, Created: timestamp(w.Created), Format: string(w.Format),
		Events:    listing.Map(w.Types, func(t webhook.EventType) string { return string(t) }),
		Delivered: timestamp(w.Delivered), Waiting: int32(w.Waiting), Error: w.Error, FailingSince: timestamp(w.FailingSince),
	}
}

func (s server) AddWebhook(ctx context.Context, r *adminv1.AddWebhookRequest) (*adminv1.AddWebhookResponse, error) {
	key, err := s.Service.Notify.AddWebhook(ctx, gate.Caller(ctx), r.GetEnvironment(), notify.NewWebhook{
		Name: r.GetName(), URL: r.GetUrl(), Format: webhook.Format(r.GetFormat()), Events: r.GetEvents(),
	})
	return &adminv1.AddWebhookResponse{Key: key}, err
}

func (s server) ListWebhooks(ctx context.Context, r *adminv1.ListWebhooksRequest) (*adminv1.ListWebhooksResponse, error) {
	webhooks, err := s.Service.Notify.ListWebhooks(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.ListWebhooksResponse{Webhooks: listing.Map(webhooks, webhookMessage)}, err
}

func (s server) RemoveWebhook(ctx context.Context, r *adminv1.RemoveWebhookRequest) (*adminv1.RemoveWebhookResponse, error) {
	return &adminv1.RemoveWebhookResponse{}, s.Service.Notify.RemoveWebhook(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName())
}

func (s server) TestWebhook(ctx context.Context, r *adminv1.TestWebhookRequest) (*adminv1.TestWebhookResponse, error) {
	failure, err := s.Service.Notify.TestWebhook(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName())
	return &adminv1.TestWebhookResponse{Error: failure}, err
}
