package environment

import (
	"context"

	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/webhookdb"
	"github.com/reeve/reeve/workers/internal/controller/notifier"
)

// watchWebhooks keeps a child for each of the environment's webhooks, until stop is called.
func (e *Environment) watchWebhooks(c Config, env state.Environment) (stop func()) {
	var children map[string]actors.Spec
	return webhookdb.Watch(c.DB, env.ID).Serve(func(ctx context.Context) error {
		webhooks, err := webhookdb.List(ctx, c.DB, env.ID)
		if err != nil {
			return err
		}
		wanted := map[string]actors.Spec{}
		for _, w := range webhooks {
			name := "webhook/" + w.Name
			wanted[name] = actors.Spec{Name: name, Start: func(context.Context, *actors.Node) (actors.Worker, error) {
				return notifier.New(notifier.Config{
					DB: c.DB, Environment: env, Webhook: w.Name, ConsoleURL: c.ConsoleURL, Logger: e.logger.With(zap.String("webhook", w.Name)),
				}), nil
			}}
		}
		e.replaceChildren(children, wanted)
		children = wanted
		return nil
	})
}
