package cli

import (
	"context"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) auditCommand() *cobra.Command {
	request := &adminv1.ListAuditEntriesRequest{}
	command := &cobra.Command{
		Use:   "audit",
		Short: "List who changed what, newest first",
		Long: `List the calls that changed something, tried to, or read secrets, newest first.
It covers every environment in which you are an admin, unless -e names one.`,
		Example: `  reeve audit --limit 20
  reeve audit -e production --actor alice --since 7d
  reeve audit --call SetGrant --json`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			request.PageSize = pageSize(a.limit)
			if a.given("env") {
				request.Environment = a.Environment
			}
			return printList(a, a.Client.AuditEntries(ctx, request), render.AuditEntries)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Actor, "actor", "", "only those of the user with this `name`")
	flags.StringVar(&request.Call, "call", "", "only those of this `method`, such as CreateRelease")
	timeFlag(command, &request.Since, "since", sinceUsage)
	return a.withLimit(command)
}
