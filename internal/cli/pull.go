package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) pullCommand() *cobra.Command {
	return help.Group("pull", "See the source's pull requests, and allow an outsider's to be planned", a.pullListCommand(), a.pullAllowCommand())
}

func (a *app) pullListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List the open pull requests into the source's branch, newest first",
		Example: "  reeve pull list -e prod",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			listed, err := a.Client.ListPulls(ctx, &adminv1.ListPullsRequest{Environment: a.Environment})
			if err != nil {
				return err
			}
			if failure := listed.GetForgeError(); failure != "" {
				a.Say("The last look at the forge failed: %s", failure)
			}
			return printItems(a, listed.GetPulls(), render.Pulls)
		}),
	})
}

func (a *app) pullAllowCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "allow NUMBER COMMIT",
		Short: "Have one commit of a pull request planned, whoever it is from",
		Long: `Have one commit of a pull request planned, even if it is from a fork or from someone
who may not push. A plan runs the commit's providers and data sources on an agent, with
the agent's credentials and the source's variables. So read the commit first.

COMMIT is the whole id of the pull request's newest commit. A later push must be allowed
again. This also plans a pull request again at once, such as one whose plan has failed.`,
		Example: "  reeve pull allow 12 6f1ed002ab5595859014ebf0951522d9a6e0c7b4 -e prod",
		RunE: a.connected(func(ctx context.Context, args []string) error {
			number, err := strconv.ParseInt(args[0], 10, 32)
			if err != nil || number < 1 {
				return help.UsageError(a.command, "%q is not the number of a pull request", args[0])
			}
			if _, err := a.Client.AllowPull(ctx, &adminv1.AllowPullRequest{Environment: a.Environment, Pull: int32(number), Commit: args[1]}); err != nil {
				return err
			}
			return a.Printf("Pull request %d will be planned at that commit.\n", number)
		}),
	}
}
