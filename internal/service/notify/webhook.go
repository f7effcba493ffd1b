// Package notify holds the use cases that manage an environment's webhooks. None of them returns a webhook's
// URL, and only AddWebhook returns its key.
package notify

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"time"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/webhookdb"
)

// Service has a method for each use case. It is safe for concurrent use.
type Service struct {
	db         *state.DB
	consoleURL *url.URL
}

// New returns a Service. See service.Config for its arguments.
func New(db *state.DB, consoleURL *url.URL) *Service { return &Service{db: db, consoleURL: consoleURL} }

var webhookName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)

// enter is access.Enter for an admin who names a webhook. It does not quote a wrong name, which may well be the URL.
func (s *Service) enter(ctx context.Context, caller access.Caller, environment, name string) (state.Environment, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err == nil && (len(name) > 63 || !webhookName.MatchString(name)) {
		err = errkind.Invalidf("that cannot name a webhook: use up to 63 letters, digits, '-' and '_', starting with a letter or digit")
	}
	return env, err
}

// NewWebhook describes a webhook that is to be added.
type NewWebhook struct {
	Name   string
	URL    string
	Format webhook.Format // empty for webhook.Standard
	Events []string       // see webhook.ParseEventTypes; empty for all, those of later versions too
}

// AddWebhook adds a webhook, which hears of what happens from now on. It returns the
// key that signs its messages, or "" if its format has none.
func (s *Service) AddWebhook(ctx context.Context, caller access.Caller, environment string, w NewWebhook) (key string, _ error) {
	env, err := s.enter(ctx, caller, environment, w.Name)
	if err != nil {
		return "", err
	}
	types, err := webhook.ParseEventTypes(w.Events)
	if err != nil {
		return "", err
	}
	endpoint, err := webhook.NewEndpoint(cmp.Or(w.Format, webhook.Standard), w.URL)
	if err != nil {
		return "", err
	}
	return endpoint.Key, webhookdb.Add(ctx, s.db, env.ID, w.Name, endpoint, types)
}

// ListWebhooks returns an environment's webhooks, by name.
func (s *Service) ListWebhooks(ctx context.Context, caller access.Caller, environment string) ([]webhookdb.Webhook, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	return webhookdb.List(ctx, s.db, env.ID)
}

// RemoveWebhook removes a webhook, with all that it has yet to take.
func (s *Service) RemoveWebhook(ctx context.Context, caller access.Caller, environment, name string) error {
	env, err := s.enter(ctx, caller, environment, name)
	if err != nil {
		return err
	}
	return webhookdb.Remove(ctx, s.db, env.ID, name)
}

// TestWebhook posts a message without events, once and past the outbox. If the endpoint does
// not take it, failure says why. If it does, a message that waits for its retry is sent at once.
func (s *Service) TestWebhook(ctx context.Context, caller access.Caller, environment, name string) (failure string, _ error) {
	env, err := s.enter(ctx, caller, environment, name)
	if err != nil {
		return "", err
	}
	outbox, err := webhookdb.GetOutbox(ctx, s.db, env.ID, name)
	if err != nil {
		return "", err
	}
	if err := outbox.Endpoint.Post(ctx, webhook.Origin{Environment: env.Name, Console: s.consoleURL}, webhook.NewTest(time.Now())); err != nil {
		return err.Error(), ctx.Err()
	}
	return "", webhookdb.RetryNow(ctx, s.db, outbox)
}
