package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) deployCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "deploy [ADDRESS]",
		Short: "Retry what is due now, and approve what is held",
		Long: `Run now what is due, everywhere or within a resource, a block or a module, and
follow it as apply does. What is deployed is left alone. With an ADDRESS, drift
that was only reported there is undone.

On a terminal it shows what is held, with what would be done, and asks whether to
approve just that. --yes approves all that is held, unseen. No approval lifts
prevent_destroy. --propose asks others to approve what is held now.`,
		Example: `  reeve deploy
  reeve deploy 'host_exec.migrate["db-1"]'`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			request := a.newRequest(model.RequestDeploy, args)
			request.Approve = a.yes || a.proposes
			if !request.Approve && session.CanAsk() == nil {
				if err := a.askAboutHeld(ctx, request); err != nil {
					return err
				}
			}
			return a.submitAndFollow(ctx, "The deploy", request)
		}),
	}
	command.Flags().BoolVarP(&a.yes, "yes", "y", false, "also approve what is held, without asking")
	return a.withPropose(a.withFollow(command))
}

// askAboutHeld shows what is held within a deploy's address. On a yes it makes the deploy
// approve just that. After any other answer the deploy goes on, and approves nothing.
func (a *app) askAboutHeld(ctx context.Context, deploy *adminv1.SubmitRequestRequest) error {
	held, err := a.affectedResources(ctx, deploy, model.Held)
	if err != nil || len(held) == 0 {
		return err
	}
	fmt.Fprint(a.Stderr, strings.TrimSuffix(render.Held(held), "\n"))
	check := proto.CloneOf(deploy)
	check.Approve, check.CheckOnly = true, true
	if _, err := a.Client.SubmitRequest(ctx, check); errors.Is(err, errors.Forbidden) {
		a.Say("\nNothing is approved: %v", err)
		return nil
	}
	if !a.Ask(ctx, fmt.Sprintf("Approve all of this in the environment %q?", a.Environment)) {
		a.Say("Nothing is approved.")
		if ctx.Err() != nil {
			return session.ExitFailed
		}
		return nil
	}
	deploy.Approve, deploy.Shown = true, map[string]string{}
	for _, r := range held {
		deploy.Shown[r.GetAddress()] = r.GetPreview().GetFingerprint()
	}
	return nil
}

func (a *app) repairCommand() *cobra.Command {
	return a.withFollow(&cobra.Command{
		Use:   "repair [ADDRESS]",
		Short: "Read the real objects again now, and undo any drift",
		Long: `Read the real objects again now, and undo any drift. Where the drift policy is
"report", the drift is only shown; "reeve deploy ADDRESS" undoes it.
It approves nothing: a durable object that is gone or must be replaced is held.`,
		Example: `  reeve repair
  reeve repair host_file.conf`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			return a.submitAndFollow(ctx, "The repair", a.newRequest(model.RequestRepair, args))
		}),
	})
}

// newRequest returns a request about the address in args, or about every resource if there is none.
func (a *app) newRequest(kind model.RequestKind, args []string) *adminv1.SubmitRequestRequest {
	return &adminv1.SubmitRequestRequest{Environment: a.Environment, Kind: string(kind), Address: optional(args, 0)}
}

// affectedResources returns the resources that a request is about, with their previews. If statuses are
// given, it returns only the resources that have one of them. It fails if the controller would refuse the
// request, so that the user is not asked in vain.
func (a *app) affectedResources(ctx context.Context, request *adminv1.SubmitRequestRequest, statuses ...model.Status) ([]*adminv1.Resource, error) {
	check := proto.CloneOf(request)
	check.CheckOnly = true
	if _, err := a.Client.SubmitRequest(ctx, check); err != nil {
		return nil, err
	}
	query := &adminv1.ListResourcesRequest{Environment: a.Environment, Address: request.GetAddress(), WithPreviews: true}
	for _, status := range statuses {
		query.Statuses = append(query.Statuses, string(status))
	}
	return collect(a.Client.Resources(ctx, query), 0)
}

// submitAndFollow submits a request, and follows it unless --no-wait was given. The name starts sentences
// about it. With --propose it stores the request instead.
func (a *app) submitAndFollow(ctx context.Context, name string, request *adminv1.SubmitRequestRequest) error {
	if a.proposes {
		return a.propose(ctx, &adminv1.CreateProposalRequest{Request: request})
	}
	started := time.Now()
	submitted, err := a.submit(ctx, request)
	if err != nil {
		return err
	}
	if a.noWait {
		return a.Print(name + " is requested.\n")
	}
	return follow.Run(ctx, a.Session, follow.Subject{Name: name, Started: started, Request: submitted})
}

func (a *app) submit(ctx context.Context, request *adminv1.SubmitRequestRequest) (*adminv1.FollowRequest, error) {
	submitted, err := a.Client.SubmitRequest(ctx, request)
	if err != nil {
		return nil, err
	}
	return &adminv1.FollowRequest{
		Environment: a.Environment,
		Subject:     &adminv1.FollowRequest_Request{Request: submitted.GetRequest()},
		Cursor:      submitted.GetCursor(),
	}, nil
}
