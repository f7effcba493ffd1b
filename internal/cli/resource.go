package cli

import (
	"context"
	"fmt"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) resourceCommand() *cobra.Command {
	return help.Group("resource", "Look at resources, and pause, resolve, replace, untaint, move or forget them",
		a.resourceListCommand(), a.resourceShowCommand(), a.resourceHistoryCommand(), a.resourceLogsCommand(), a.resourceEventsCommand(),
		a.resourcePauseCommand(model.RequestPause, "Start no more actions on a resource, a block or a module"),
		a.resourcePauseCommand(model.RequestResume, "End the pause of a resource, a block or a module"),
		a.resourceResolveCommand(), a.resourceReplaceCommand(), a.resourceUntaintCommand(), a.resourceMoveCommand(), a.resourceForgetCommand())
}

func (a *app) resourceListCommand() *cobra.Command {
	request := &adminv1.ListResourcesRequest{}
	command := &cobra.Command{
		Use:   "list [ADDRESS]",
		Short: "List resources",
		Long:  "List resources. ADDRESS is a resource, a block or a module, or a pattern in which * stands for any text.",
		Example: `  reeve resource list --status failed,skipped
  reeve resource list 'host_file.*' --agent 'web-*' --counts
  reeve resource list --attribute tags.team=web --release 7 --json`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			request.Environment, request.PageSize, request.WithPreviews = a.Environment, pageSize(a.limit), a.asJSON
			request.Address = optional(args, 0)
			if request.GetWithCounts() {
				return a.printCounts(ctx, request)
			}
			table := render.Resources
			if request.GetRelease() != 0 {
				table = render.PastResources
			}
			return printList(a, a.Client.Resources(ctx, request), table)
		}),
	}
	flags := command.Flags()
	flags.StringSliceVar(&request.Statuses, "status", nil, "only those with one of these `statuses`")
	flags.StringVar(&request.Agent, "agent", "", "only those on the agents that match this `glob`")
	flags.StringVar(&request.Type, "type", "", "only those of this `type`")
	flags.StringArrayVar(&request.Attributes, "attribute", nil, "only those that have this `PATH=VALUE`, unless it is sensitive; may be repeated")
	flags.StringVar(&request.Sort, "sort", "", "the `order`: address (default) or -address")
	flags.BoolVar(&request.WithCounts, "counts", false, "print only how many have each status")
	asOfFlag(command, &request.Release)
	return a.withLimit(command)
}

func (a *app) printCounts(ctx context.Context, request *adminv1.ListResourcesRequest) error {
	request.PageSize = 1
	page, err := a.Client.ListResources(ctx, request)
	if err != nil {
		return err
	}
	if a.asJSON {
		return render.CountsJSON(a.Stdout, page.GetCounts())
	}
	return a.Print(render.Counts(page.GetCounts()) + "\n")
}

func (a *app) resourceShowCommand() *cobra.Command {
	var release int32
	command := &cobra.Command{
		Use:   "show ADDRESS",
		Short: "Show a resource's status, dependencies and attributes",
		Long: `Show a resource's status, dependencies and attributes, whether it is durable, and when
it was last read. One that is held or drifted shows what would be done, as a diff. One
that is uncertain shows the arguments and the start of the create that was cut off.`,
		Example: `  reeve resource show 'host_file.conf["web-1"]'`,
		RunE: showing(a, render.Resource, func(ctx context.Context, args []string) (*adminv1.GetResourceResponse, error) {
			return a.Client.GetResource(ctx, &adminv1.GetResourceRequest{Environment: a.Environment, Address: args[0], Release: release})
		}),
	}
	asOfFlag(command, &release)
	return a.withJSON(command)
}

func (a *app) resourcePauseCommand(kind model.RequestKind, short string) *cobra.Command {
	return &cobra.Command{
		Use:     string(kind) + " ADDRESS",
		Short:   short,
		Example: fmt.Sprintf("  reeve resource %s host_file.conf", kind),
		RunE: a.connected(func(ctx context.Context, args []string) error {
			follow, err := a.submit(ctx, a.newRequest(kind, args))
			if err != nil {
				return err
			}
			// Whoever pauses a resource to work on it by hand must know that the pause holds.
			for update, err := range a.Client.Updates(ctx, follow) {
				if err != nil {
					return errors.Annotatef(err, "the %s is committed, but may not have been taken up yet", kind)
				}
				if update.GetTakenUp() {
					break
				}
			}
			return a.Printf("%s is %sd.\n", args[0], kind)
		}),
	}
}
