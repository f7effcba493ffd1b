package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) deployCommand() *cobra.Command {
	var approve, noWait bool
	command := &cobra.Command{
		Use:   "deploy [ADDRESS]",
		Short: "Retry what is due now, and approve what is held",
		Long: `Run now what is due, everywhere or within a resource, a block or a module, and
follow it as apply does. What is deployed is left alone. With an ADDRESS, drift
that was only reported there is undone.

On a terminal it shows what is held, with what would be done, and asks whether to
approve just that. --yes approves all that is held, unseen. No approval lifts
prevent_destroy.`,
		Example: `  reeve deploy
  reeve deploy 'host_exec.migrate["db-1"]'`,
		Args: asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			request := a.request(model.RequestDeploy, args)
			if request.Approve = approve; !approve && canAsk() == nil {
				if err := a.askAboutHeld(ctx, c, request); err != nil {
					return err
				}
			}
			return a.order(ctx, c, "The deploy", request, noWait)
		}),
	}
	command.Flags().BoolVarP(&approve, "yes", "y", false, "also approve what is held, without asking")
	a.followFlags(command, &noWait)
	return command
}

// askAboutHeld shows what is held within a deploy's address. On a yes it makes the deploy
// approve just that. After any other answer the deploy goes on, and approves nothing.
func (a *app) askAboutHeld(ctx context.Context, c *client.Client, deploy *adminv1.SubmitRequestRequest) error {
	held, err := a.affected(ctx, c, deploy, model.Held)
	if err != nil || len(held) == 0 {
		return err
	}
	fmt.Fprint(a.stderr, strings.TrimSuffix(render.Held(held), "\n"))
	if !a.ask(ctx, fmt.Sprintf("Approve all of this in the environment %q?", a.environment)) {
		if a.say("Nothing is approved."); ctx.Err() != nil {
			return exitFailed
		}
		return nil
	}
	deploy.Approve, deploy.Shown = true, map[string]string{}
	for _, r := range held {
		deploy.Shown[r.GetAddress()] = r.GetProposal().GetFingerprint()
	}
	return nil
}

func (a *app) repairCommand() *cobra.Command {
	var noWait bool
	command := &cobra.Command{
		Use:   "repair [ADDRESS]",
		Short: "Read the real objects again now, and undo any drift",
		Long: `Read the real objects again now, and undo any drift. Where the drift policy is
"report", the drift is only shown; "reeve deploy ADDRESS" undoes it.
It approves nothing: a durable object that is gone or must be replaced is held.`,
		Example: `  reeve repair
  reeve repair host_file.conf`,
		Args: asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			return a.order(ctx, c, "The repair", a.request(model.RequestRepair, args), noWait)
		}),
	}
	a.followFlags(command, &noWait)
	return command
}

func (a *app) followFlags(command *cobra.Command, noWait *bool) {
	command.Flags().BoolVar(noWait, "no-wait", false, "return once it is committed, without following it")
	command.Flags().BoolVarP(&a.verbose, "verbose", "v", false, "also print the actions that only read or were postponed")
}

// request is for the address in args, if there is one, and otherwise for every resource.
func (a *app) request(kind model.RequestKind, args []string) *adminv1.SubmitRequestRequest {
	request := &adminv1.SubmitRequestRequest{Environment: a.environment, Kind: string(kind)}
	if len(args) > 0 {
		request.Address = args[0]
	}
	return request
}

// affected returns the resources that a request is about, with their proposals; if statuses
// are given, only those that have one. Nobody should be asked about a request that would
// be refused, so it fails for that.
func (a *app) affected(ctx context.Context, c *client.Client, request *adminv1.SubmitRequestRequest, statuses ...model.Status) ([]*adminv1.Resource, error) {
	check := proto.CloneOf(request)
	check.CheckOnly = true
	if _, err := c.SubmitRequest(ctx, check); err != nil {
		return nil, err
	}
	query := &adminv1.ListResourcesRequest{Environment: a.environment, Address: request.GetAddress(), WithProposals: true}
	for _, status := range statuses {
		query.Statuses = append(query.Statuses, string(status))
	}
	resources, err := collect(c.Resources(ctx, query), 0)
	if err != nil || request.GetAddress() == "" {
		return resources, err
	}
	// A list takes a * in a key for a pattern, and a request does not.
	address, err := model.ParseAddress(request.GetAddress())
	return slices.DeleteFunc(resources, func(r *adminv1.Resource) bool { return !address.Contains(model.Address(r.GetAddress())) }), err
}

// order submits a request, and follows it.
func (a *app) order(ctx context.Context, c *client.Client, name string, request *adminv1.SubmitRequestRequest, noWait bool) error {
	started := time.Now()
	follow, err := a.submit(ctx, c, request)
	if err != nil {
		return err
	}
	if noWait {
		return a.print(name + " is requested.\n")
	}
	return a.follow(ctx, c, subject{name: name, started: started, request: follow})
}

func (a *app) submit(ctx context.Context, c *client.Client, request *adminv1.SubmitRequestRequest) (*adminv1.FollowRequest, error) {
	submitted, err := c.SubmitRequest(ctx, request)
	if err != nil {
		return nil, err
	}
	return &adminv1.FollowRequest{
		Environment: a.environment,
		Subject:     &adminv1.FollowRequest_Request{Request: submitted.GetRequest()},
		Cursor:      submitted.GetCursor(),
	}, nil
}
