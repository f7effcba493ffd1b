package cli

import (
	"context"
	"fmt"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/webhook"
)

func (a *app) webhookCommand() *cobra.Command {
	return help.Group("webhook", "Send notifications to Slack or to a service of your own",
		a.webhookAddCommand(), a.webhookListCommand(), a.webhookTestCommand(), a.webhookRemoveCommand())
}

func (a *app) webhookAddCommand() *cobra.Command {
	request := &adminv1.AddWebhookRequest{}
	command := &cobra.Command{
		Use:   "add NAME [URL]",
		Short: "Add a webhook, and print the key that signs its messages",
		Long: `Add a webhook, which hears of what happens in the environment from now on. Without
URL that is read from stdin, and so stays out of the shell's history. It is kept as
a secret, and never shown again.

In the format standard, messages are JSON that is signed as Standard Webhooks says.
The key is printed once. The format slack is for Slack's incoming webhooks.

The types of event are:
` + render.EventTypes(webhook.EventTypes()),
		Example: `  reeve webhook add chat --format slack     # asks for the URL
  reeve webhook add pager https://pager.example.com/reeve > pager.key
  reeve webhook add oncall --events release.failed,resource,agent < url.txt`,
		RunE: a.connected(func(ctx context.Context, args []string) (err error) {
			if a.given("events") && len(request.Events) == 0 {
				return help.UsageError(a.command, "--events is empty")
			}
			request.Environment, request.Name, request.Url = a.Environment, args[0], optional(args, 1)
			if request.Url == "" {
				if request.Url, err = terminal.ReadSecret(ctx, "URL: "); err != nil {
					return err
				}
			}
			added, err := a.Client.AddWebhook(ctx, request)
			if err != nil {
				return err
			}
			a.Say("Added the webhook %s. `reeve webhook test %[1]s -e %s` tries it.", args[0], a.Environment)
			if added.GetKey() == "" {
				return nil
			}
			a.Say("This key verifies its messages, and cannot be shown again.")
			return a.Print(added.GetKey() + "\n")
		}),
	}
	command.Flags().StringVar(&request.Format, "format", string(webhook.Standard), "the `form` of its messages: standard or slack")
	command.Flags().StringSliceVar(&request.Events, "events", nil, "only these `types`, or all that begin with a word such as release (default: all)")
	return command
}

func (a *app) webhookListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List the webhooks, and say which fail",
		Example: "  reeve webhook list",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			response, err := a.Client.ListWebhooks(ctx, &adminv1.ListWebhooksRequest{Environment: a.Environment})
			if err != nil {
				return err
			}
			return printItems(a, response.GetWebhooks(), render.Webhooks)
		}),
	})
}

func (a *app) webhookTestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test NAME",
		Short: "Post a test message to a webhook",
		Long: `Have the controller post a message without events, and say whether the endpoint took
it. If it did, a message that waits for its retry is sent at once.`,
		Example: "  reeve webhook test chat",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			response, err := a.Client.TestWebhook(ctx, &adminv1.TestWebhookRequest{Environment: a.Environment, Name: args[0]})
			if failure := response.GetError(); failure != "" {
				err = errors.Errorf("the webhook %s did not take the message: %s", args[0], failure)
			}
			return fmt.Sprintf("The webhook %s took the message.\n", args[0]), err
		}),
	}
}

func (a *app) webhookRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME",
		Short:   "Remove a webhook, with the events that it has yet to take",
		Example: "  reeve webhook remove chat",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.RemoveWebhook(ctx, &adminv1.RemoveWebhookRequest{Environment: a.Environment, Name: args[0]})
			return fmt.Sprintf("Removed the webhook %s.\n", args[0]), err
		}),
	}
}
