package cli

import (
	"context"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) discoverCommand() *cobra.Command {
	request := &adminv1.ListDiscoveriesRequest{}
	var asHCL, cached bool
	command := &cobra.Command{
		Use:   "discover [ID]",
		Short: "List the packages, services, users and groups that agents find",
		Long: `Ask the connected agents what they find on their hosts, and list it with the
resources that manage it. For any other agent, list what it last reported.

An ID such as "package curl" shows that one with its arguments. With a * in it,
which stands for any text, it narrows the list.`,
		Example: `  reeve discover --agent 'web-*' --type host_user
  reeve discover 'package nginx*' --agent web-1 --hcl >adopt.tf`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if a.asJSON && asHCL {
				return help.UsageError(a.command, "--json and --hcl exclude each other")
			}
			request.Environment = a.Environment
			request.Id = optional(args, 0)
			if !cached {
				if err := a.askAgents(ctx, request); err != nil {
					return err
				}
			}
			found, err := collect(a.Client.Discoveries(ctx, request), 0)
			exact := request.GetId() != "" && !strings.Contains(request.GetId(), "*")
			switch {
			case err != nil:
				return err
			case exact && len(found) == 0:
				return errors.Errorf("no agent has reported %q; `%s` lists what they have", request.GetId(), a.Suggest("discover"))
			case a.asJSON:
				return render.JSONList(a.Stdout, found)
			case asHCL:
				return a.printAdoption(ctx, found)
			case exact:
				return a.Print(render.DiscoveryDetails(found))
			}
			return a.Print(render.Discoveries(found))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Agent, "agent", "", "only the agents that match this `glob`")
	flags.StringVar(&request.Type, "type", "", "only what a resource of this `type` could manage")
	flags.BoolVar(&asHCL, "hcl", false, "print import and resource blocks that adopt what is not managed")
	flags.BoolVar(&cached, "cached", false, "ask no agent, and list what they last reported")
	return a.withJSON(command)
}

// askAgents has the agents that a list request selects look at their hosts, and warns of those that could
// not.
func (a *app) askAgents(ctx context.Context, list *adminv1.ListDiscoveriesRequest) error {
	// A mistyped filter is refused before a whole fleet is asked.
	if _, err := a.Client.ListDiscoveries(ctx, &adminv1.ListDiscoveriesRequest{Environment: a.Environment, Type: list.GetType(), PageSize: 1}); err != nil {
		return err
	}
	response, err := a.Client.Discover(ctx, &adminv1.DiscoverRequest{Environment: a.Environment, Agent: list.GetAgent()})
	for _, survey := range response.GetSurveys() {
		if survey.GetError() != "" {
			a.Say("Warning: what is shown for agent %s may be out of date: %s", survey.GetAgent(), survey.GetError())
		}
	}
	return err
}

func (a *app) printAdoption(ctx context.Context, found []*adminv1.Discovery) error {
	inUse, err := collect(a.Client.Resources(ctx, &adminv1.ListResourcesRequest{Environment: a.Environment, Address: "host_*"}), 0)
	if err != nil {
		return err
	}
	blocks, err := render.Adoption(found, inUse)
	if err != nil {
		return err
	}
	if blocks == "" {
		a.Say("There is nothing to adopt.")
	}
	return a.Print(blocks)
}
