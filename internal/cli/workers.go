package cli

import (
	"context"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) workersCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "workers",
		Short: "Show the workers of the controller and its agents, with restarts and last errors",
		Example: `  reeve workers
  reeve workers restart env/default/scheduler`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			return printList(a, a.Client.Workers(ctx, &adminv1.ListWorkersRequest{}), render.Workers)
		}),
	}
	a.withJSON(command)
	command.AddCommand(&cobra.Command{
		Use:   "restart PATH",
		Short: "Kill one worker, which then starts again and loses nothing",
		Example: `  reeve workers restart env/default/scheduler
  reeve workers restart env/default/agent/web-1/provider/hashicorp/aws`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.RestartWorker(ctx, &adminv1.RestartWorkerRequest{Path: args[0]})
			return args[0] + " is restarting.\n", err
		}),
	})
	return command
}
