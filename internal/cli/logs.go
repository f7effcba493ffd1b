package cli

import (
	"context"
	"slices"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) resourceLogsCommand() *cobra.Command {
	request := &adminv1.ListActionsRequest{WithLogs: true}
	var asJSON, follow bool
	var limit uint16
	command := &cobra.Command{
		Use:   "logs ADDRESS",
		Short: "Show what a resource's latest actions changed and logged, oldest first",
		Long: `Show what a resource's latest actions changed and logged, oldest first. ADDRESS is a
resource, a block or a module, or a pattern in which * stands for any text.`,
		Example: `  reeve resource logs host_exec.migrate
  reeve resource logs host_exec.migrate --level warn --since 2h
  reeve resource logs 'module.web*' --follow`,
		Args: asInUse,
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		if follow && request.GetUntil() != nil {
			return usageError(command, errors.New("--follow has no end, so it cannot be given with --until"))
		}
		if request.GetSince() != nil && !command.Flags().Changed("limit") {
			limit = 0
		}
		request.Environment, request.Address, request.PageSize = a.environment, args[0], pageSize(limit)
		if follow {
			return a.followLogs(ctx, c, request, int(limit), asJSON)
		}
		actions, err := a.latestActions(ctx, c, request, int(limit))
		if err != nil {
			return err
		}
		if asJSON {
			return render.JSONList(a.stdout, actions)
		}
		return a.print(render.Logs(actions))
	})
	flags := command.Flags()
	flags.Uint16Var(&limit, "limit", 10, "how many `actions`; 0 for all, which is the default with --since")
	flags.StringVar(&request.LogLevel, "level", "", "only the lines at this `level` or above: debug, info, warn or error")
	flags.BoolVarP(&follow, "follow", "f", false, "go on with lines as they are logged; --json then prints each action as it ends, one a line")
	timeFlags(command, request)
	jsonFlag(command, &asJSON)
	return command
}

// latestActions returns them oldest first. If there are none, it tells a misspelt
// address from a resource that has nothing to show.
func (a *app) latestActions(ctx context.Context, c *client.Client, request *adminv1.ListActionsRequest, limit int) ([]*adminv1.Action, error) {
	actions, err := collect(c.Actions(ctx, request), limit)
	if err != nil || len(actions) > 0 {
		slices.Reverse(actions)
		return actions, err
	}
	address := request.GetAddress()
	unfiltered, err := c.ListActions(ctx, &adminv1.ListActionsRequest{Environment: a.environment, Address: address, PageSize: 1})
	if err != nil {
		return nil, err
	}
	if len(unfiltered.GetActions()) > 0 {
		a.say("No action on %s passes the filters.", address)
		return nil, nil
	}
	page, err := c.ListResources(ctx, &adminv1.ListResourcesRequest{Environment: a.environment, Address: address, PageSize: 1})
	if err != nil {
		return nil, err
	}
	if len(page.GetResources()) == 0 {
		return nil, errors.Errorf("the environment %q has no resource %s", a.environment, address)
	}
	a.say("No action on %s is on record.", address)
	return nil, nil
}

// followLogs prints the latest actions, and then what happens, until it is interrupted.
func (a *app) followLogs(ctx context.Context, c *client.Client, request *adminv1.ListActionsRequest, limit int, asJSON bool) error {
	// The cursor is taken first, so an action that ends meanwhile comes twice and not never.
	start, err := c.ListActions(ctx, &adminv1.ListActionsRequest{Environment: a.environment, PageSize: 1})
	if err != nil {
		return err
	}
	latest, err := a.latestActions(ctx, c, request, limit)
	if err != nil {
		return err
	}
	var tail render.Tail
	listed := map[string]*adminv1.Action{}
	for _, action := range latest {
		if action.GetEnded() == nil {
			continue
		}
		listed[action.GetId()] = action
		if err := a.printLog(&tail, action, asJSON); err != nil {
			return err
		}
	}
	lost := false
	for update, err := range c.ActionUpdates(ctx, &adminv1.FollowActionsRequest{Filter: request, Cursor: start.GetFollowCursor()}) {
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && !client.Temporary(err):
			return err
		case err != nil && !lost:
			a.say("Reconnecting: %v", err)
		case err == nil && lost:
			a.say("Reconnected.")
		}
		lost = err != nil
		for _, action := range update.GetRunning() {
			if asJSON {
				break
			}
			if err := a.print(tail.Running(action)); err != nil {
				return err
			}
		}
		for _, action := range update.GetActions() {
			if proto.Equal(listed[action.GetId()], action) {
				continue
			}
			if err := a.printLog(&tail, action, asJSON); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *app) printLog(tail *render.Tail, action *adminv1.Action, asJSON bool) error {
	if asJSON {
		return render.JSONLine(a.stdout, action)
	}
	return a.print(tail.Ended(action))
}
