package cli

import (
	"context"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) controllersCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "controllers",
		Short: "List the controllers that share the database, and what each owns",
		Long: `List the controllers that share the database, and the environments that each owns.
One is live, leaving (it is stopping) or lost (its lease has run out). A lost one
is listed for a day.`,
		Example: "  reeve controllers",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			response, err := a.Client.ListControllers(ctx, &adminv1.ListControllersRequest{})
			if err != nil {
				return err
			}
			return printItems(a, response.GetControllers(), render.Controllers)
		}),
	})
}
