package cli

import (
	"context"
	"slices"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) resourceLogsCommand() *cobra.Command {
	request := &adminv1.ListActionsRequest{WithLogs: true}
	var follow bool
	var newest uint16
	command := &cobra.Command{
		Use:   "logs ADDRESS",
		Short: "Show what a resource's latest actions changed and logged, oldest first",
		Long: `Show what a resource's latest actions changed and logged, oldest first. ADDRESS is a
resource, a block or a module, or a pattern in which * stands for any text.`,
		Example: `  reeve resource logs host_exec.migrate
  reeve resource logs host_exec.migrate --level warn --since 2h
  reeve resource logs 'module.web*' --follow`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if follow && request.GetUntil() != nil {
				return help.UsageError(a.command, "--follow has no end, so it cannot be given with --until")
			}
			if request.GetSince() != nil && !a.given("limit") {
				newest = 0
			}
			request.Environment, request.Address, request.PageSize = a.Environment, args[0], pageSize(newest)
			if follow {
				return a.followLogs(ctx, request, int(newest))
			}
			actions, err := a.latestActions(ctx, request, int(newest))
			if err != nil {
				return err
			}
			return printItems(a, actions, render.Logs)
		}),
	}
	flags := command.Flags()
	flags.Uint16Var(&newest, "limit", 10, "how many `actions`; 0 for all, which is the default with --since")
	flags.StringVar(&request.LogLevel, "level", "", "only the lines at this `level` or above: debug, info, warn or error")
	flags.BoolVarP(&follow, "follow", "f", false, "go on with lines as they are logged; --json then prints each action as it ends, one a line")
	timeFlags(command, request)
	return a.withJSON(command)
}

// latestActions returns the newest actions that pass the filters, oldest first. If there are none it says
// why, and an address that names no resource is an error.
func (a *app) latestActions(ctx context.Context, request *adminv1.ListActionsRequest, limit int) ([]*adminv1.Action, error) {
	actions, err := collect(a.Client.Actions(ctx, request), limit)
	if err != nil || len(actions) > 0 {
		slices.Reverse(actions)
		return actions, err
	}
	address := request.GetAddress()
	unfiltered, err := a.Client.ListActions(ctx, &adminv1.ListActionsRequest{Environment: a.Environment, Address: address, PageSize: 1})
	if err != nil {
		return nil, err
	}
	if len(unfiltered.GetActions()) > 0 {
		a.Say("No action on %s passes the filters.", address)
		return nil, nil
	}
	page, err := a.Client.ListResources(ctx, &adminv1.ListResourcesRequest{Environment: a.Environment, Address: address, PageSize: 1})
	if err != nil {
		return nil, err
	}
	if len(page.GetResources()) == 0 {
		return nil, errors.Errorf("the environment %q has no resource %s", a.Environment, address)
	}
	a.Say("No action on %s is on record.", address)
	return nil, nil
}

// followLogs prints the latest actions, and then what happens, until it is interrupted.
func (a *app) followLogs(ctx context.Context, request *adminv1.ListActionsRequest, limit int) error {
	// The cursor is taken before the list, so that an action which ends in between is not missed. It then
	// comes twice, and listed drops the repeat.
	start, err := a.Client.ListActions(ctx, &adminv1.ListActionsRequest{Environment: a.Environment, PageSize: 1})
	if err != nil {
		return err
	}
	latest, err := a.latestActions(ctx, request, limit)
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
		if err := a.printLog(&tail, action); err != nil {
			return err
		}
	}
	lost := false
	for update, err := range a.Client.ActionUpdates(ctx, &adminv1.FollowActionsRequest{Filter: request, Cursor: start.GetFollowCursor()}) {
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && !client.Temporary(err):
			return err
		case err != nil && !lost:
			a.Say("Reconnecting: %v", err)
		case err == nil && lost:
			a.Say("Reconnected.")
		}
		lost = err != nil
		for _, action := range update.GetRunning() {
			if a.asJSON { // which prints an action only when it has ended
				break
			}
			if err := a.Print(tail.Running(action)); err != nil {
				return err
			}
		}
		for _, action := range update.GetActions() {
			if proto.Equal(listed[action.GetId()], action) {
				continue
			}
			if err := a.printLog(&tail, action); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *app) printLog(tail *render.Tail, action *adminv1.Action) error {
	if a.asJSON {
		return render.JSONLine(a.Stdout, action)
	}
	return a.Print(tail.Ended(action))
}
