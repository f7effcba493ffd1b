package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) auditCommand() *cobra.Command {
	request := &adminv1.ListAuditEntriesRequest{}
	var asJSON bool
	var limit uint16
	command := &cobra.Command{
		Use:   "audit",
		Short: "List who changed what, newest first",
		Long: `List the calls that changed something, tried to, or read secrets, newest first.
It covers every environment in which you are an admin, unless -e names one.`,
		Example: `  reeve audit --limit 20
  reeve audit -e production --actor alice --since 7d
  reeve audit --call SetGrant --json`,
		Args: asInUse,
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, _ []string) error {
		if request.PageSize = pageSize(limit); command.Flag("env").Changed {
			request.Environment = a.environment
		}
		return printList(a, c.AuditEntries(ctx, request), int(limit), asJSON, render.AuditEntries)
	})
	flags := command.Flags()
	flags.StringVar(&request.Actor, "actor", "", "only those of the user with this `name`")
	flags.StringVar(&request.Call, "call", "", "only those of this `method`, such as CreateRelease")
	flags.Func("since", "only from this `time` on: an age such as 2h or 7d, or a date with an optional time", func(text string) error {
		since, err := parseTime(text, time.Now())
		request.Since = timestamppb.New(since)
		return err
	})
	flags.Uint16Var(&limit, "limit", 0, "only this `many` (default: all)")
	jsonFlag(command, &asJSON)
	return command
}
