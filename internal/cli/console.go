package cli

import (
	"context"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

func (a *app) consoleCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "console",
		Short: "Print a link that signs a browser in to the web console",
		Long: `Print a link that signs one browser in to the web console, as the user of your
token. It works once, within 15 minutes. The session lasts for 12 hours, or until
the token is revoked. With an environment, the link opens that one's page.`,
		Example: `  reeve console
  reeve console -e production`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			var request adminv1.CreateSignInLinkRequest
			if a.namesEnvironment() {
				request.Environment = a.Environment
			}
			link, err := a.Client.CreateSignInLink(ctx, &request)
			if err != nil {
				return err
			}
			a.Say("Open this link within 15 minutes. It signs one browser in as you.")
			return a.Print(link.GetUrl() + "\n")
		}),
	}
}
