package cli

import (
	"context"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) actionCommand() *cobra.Command {
	return help.Group("action", "Look at what was done to resources, or end it", a.actionListCommand(), a.actionShowCommand(), a.actionCancelCommand())
}

func (a *app) actionListCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list [ADDRESS]",
		Short: "List actions, newest first",
		Long:  "List actions, newest first. ADDRESS is a resource, a block or a module, or a pattern in which * stands for any text.",
		Example: `  reeve action list --limit 20
  reeve action list --cause drift --since 24h --changed mode
  reeve action list --attribute path=/etc/motd --json`,
	}
	return a.withActionList(command, func(r *adminv1.ListActionsRequest, address string) { r.Address = address })
}

func (a *app) resourceEventsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "events ADDRESS",
		Short:   "List the actions of a resource's dependencies since its own last success began",
		Example: `  reeve resource events 'host_process.app["web-1"]' --change updated`,
	}
	return a.withActionList(command, func(r *adminv1.ListActionsRequest, address string) { r.EventsFor = address })
}

// withActionList makes a command list actions, and returns it. setAddress puts the command's argument into
// the request.
func (a *app) withActionList(command *cobra.Command, setAddress func(*adminv1.ListActionsRequest, string)) *cobra.Command {
	request := &adminv1.ListActionsRequest{}
	command.RunE = a.connected(func(ctx context.Context, args []string) error {
		request.Environment, request.PageSize = a.Environment, pageSize(a.limit)
		setAddress(request, optional(args, 0))
		return printList(a, a.Client.Actions(ctx, request), render.Actions)
	})
	flags := command.Flags()
	flags.StringVar(&request.Agent, "agent", "", "only those on the agents that match this `glob`")
	flags.StringVar(&request.Type, "type", "", "only those on resources of this `type`")
	flags.StringVar(&request.Kind, "kind", "", "only this `kind`: deploy, repair, destroy, read or import; a provisioner is a deploy, and a plan a read")
	flags.StringVar(&request.Status, "status", "", "only this `status`, such as deployed or failed")
	flags.StringVar(&request.Change, "change", "", "only this `change`: none, created, updated, replaced or destroyed")
	flags.StringVar(&request.Cause, "cause", "", "only this `cause`: operator, release, relation, data, event, retry or drift")
	flags.Int32Var(&request.Release, "release", 0, "only those of the release with this `number`")
	flags.StringArrayVar(&request.Attributes, "attribute", nil, "only those on resources that have this `PATH=VALUE`; may be repeated")
	flags.StringVar(&request.Changed, "changed", "", "only those whose diff has this `PATH[=VALUE]`, before or after")
	flags.StringVar(&request.LogLevel, "level", "", "only those that logged at this `level` or above: debug, info, warn or error")
	flags.StringVar(&request.Sort, "sort", "", "the `order`: -started (default), started, address or -address")
	timeFlags(command, request)
	return a.withLimit(command)
}

func (a *app) actionShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show ID",
		Short:   "Show one action with its diff and its log",
		Long:    "Show one action with its diff and its log. The start of its id is enough.",
		Example: `  reeve action show 3f2a9c1e`,
		RunE: showing(a, render.Action, func(ctx context.Context, args []string) (*adminv1.Action, error) {
			found, err := a.Client.GetAction(ctx, &adminv1.GetActionRequest{Environment: a.Environment, Id: args[0]})
			return found.GetAction(), err
		}),
	})
}

func (a *app) actionCancelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cancel ID",
		Short: "End one running action, and no other",
		Long: `End one running action, and wait for that. The start of its id is enough. Its
resource is not tried again before the next release or "reeve deploy".`,
		Example: `  reeve action list --status deploying
  reeve action cancel 3f2a9c1e`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			ended, err := a.Client.CancelAction(ctx, &adminv1.CancelActionRequest{Environment: a.Environment, Id: args[0]})
			return render.Action(ended.GetAction()), err
		}),
	}
}

func timeFlags(command *cobra.Command, request *adminv1.ListActionsRequest) {
	timeFlag(command, &request.Since, "since", sinceUsage)
	timeFlag(command, &request.Until, "until", "only before this `time`")
}
