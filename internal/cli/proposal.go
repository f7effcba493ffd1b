package cli

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) proposalCommand() *cobra.Command {
	return help.Group("proposal", "Review the changes that were stored with --propose",
		a.proposalListCommand(), a.proposalShowCommand(), a.proposalApproveCommand(), a.proposalRejectCommand(), a.proposalReplanCommand())
}

// withProposal is connected for a command whose argument is the number of a proposal.
func (a *app) withProposal(run func(ctx context.Context, number int32) error) runFunc {
	return a.connected(func(ctx context.Context, args []string) error {
		number, err := strconv.ParseInt(args[0], 10, 32)
		if err != nil || number < 1 {
			return help.UsageError(a.command, "%q is not the number of a proposal", args[0])
		}
		return run(ctx, int32(number))
	})
}

func (a *app) proposalListCommand() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the open proposals, newest first",
		Example: "  reeve proposal list -e prod",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			request := &adminv1.ListProposalsRequest{Environment: a.Environment, PageSize: pageSize(a.limit)}
			if !all {
				request.Status = string(model.ProposalOpen)
			}
			return printList(a, a.Client.Proposals(ctx, request), render.Proposals)
		}),
	}
	command.Flags().BoolVar(&all, "all", false, "also those that were applied or rejected")
	return a.withLimit(command)
}

func (a *app) proposalShowCommand() *cobra.Command {
	var withDiff bool
	command := &cobra.Command{
		Use:   "show NUMBER",
		Short: "Show a proposal with its plan and its reviews",
		Long: `Show a proposal with its plan and its reviews. For a release that is still open, it
also names the files, variables and providers that differ.

A plan does not show a provisioner, a data source or a lifecycle block. --diff does,
since it shows the lines of the files. That masks nothing, and is for operators.`,
		Example: `  reeve proposal show 7 -e prod
  reeve proposal show 7 -e prod --diff`,
		RunE: a.withProposal(func(ctx context.Context, number int32) error {
			detail, err := a.Client.GetProposal(ctx, &adminv1.GetProposalRequest{Environment: a.Environment, Proposal: number, ShowSensitive: withDiff})
			if err != nil {
				return err
			}
			if a.asJSON {
				return render.JSON(a.Stdout, detail)
			}
			return a.showProposal(ctx, a.Results, detail)
		}),
	}
	command.Flags().BoolVar(&withDiff, "diff", false, "also show how the files differ, line by line")
	return a.withJSON(command)
}

func (a *app) showProposal(ctx context.Context, to *terminal.Screen, detail *adminv1.GetProposalResponse) error {
	p := detail.GetProposal()
	if err := to.Paint(to.Palette.Proposal(detail)); err != nil || p.GetOutdated() || p.GetStatus() != string(model.ProposalOpen) {
		return err
	}
	return a.showConsumers(ctx, to, detail.GetPlan(), &adminv1.StoredPlan{Proposal: p.GetNumber()})
}

func (a *app) proposalApproveCommand() *cobra.Command {
	request := &adminv1.ApproveProposalRequest{}
	command := &cobra.Command{
		Use:   "approve NUMBER",
		Short: "Approve a proposal, and apply it if that was the last approval needed",
		Long: `Show a proposal, and ask whether to approve it. The last approval that it needs
applies it, and then this follows it and exits as apply does.

A proposal that a newer release overtook is planned again first. If its changes
differ, it gets a new revision and needs new approvals. --yes approves only the
revision that --revision names, so it never approves changes that came later.`,
		Example: `  reeve proposal approve 7 -e prod
  reeve proposal approve 7 -e prod --yes --revision 2 -m 'checked with the database team'`,
		RunE: a.withProposal(func(ctx context.Context, number int32) (err error) {
			request.Environment, request.Proposal = a.Environment, number
			if !a.yes {
				if request.Revision, err = a.confirmApproval(ctx, number); err != nil {
					return err
				}
			}
			return a.approve(ctx, request)
		}),
		PreRunE: func(command *cobra.Command, _ []string) error {
			if a.given("revision") && !a.yes {
				return help.UsageError(command, "--revision is for --yes; without that, the revision that is shown is approved")
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.BoolVarP(&a.yes, "yes", "y", false, "do not show it, and do not ask")
	flags.Int32Var(&request.Revision, "revision", 1, "with --yes, the `number` of the revision that you reviewed")
	flags.StringVarP(&request.Comment, "message", "m", "", "a comment, for the record")
	return a.withFollow(command)
}

// confirmApproval shows a proposal with a plan that still holds, and asks. It returns the revision that was shown.
func (a *app) confirmApproval(ctx context.Context, number int32) (revision int32, _ error) {
	if err := session.CanAsk(); err != nil {
		return 0, err
	}
	get := &adminv1.GetProposalRequest{Environment: a.Environment, Proposal: number}
	detail, err := a.Client.GetProposal(ctx, get)
	if err == nil && detail.GetProposal().GetOutdated() {
		a.Say("Proposal %d was overtaken, and is being planned again.", number)
		if _, err = a.Client.ReplanProposal(ctx, &adminv1.ReplanProposalRequest{Environment: a.Environment, Proposal: number}); err == nil {
			detail, err = a.Client.GetProposal(ctx, get)
		}
	}
	if err != nil {
		return 0, err
	}
	if status := detail.GetProposal().GetStatus(); status != string(model.ProposalOpen) {
		return 0, errors.Errorf("proposal %d is already %s", number, status)
	}
	if err := a.showProposal(ctx, a.Progress, detail); err != nil {
		return 0, err
	}
	return detail.GetProposal().GetRevision(), a.Confirm(ctx, fmt.Sprintf("Approve proposal %d in the environment %q?", number, a.Environment))
}

// approve gives an approval, and follows what that applied.
func (a *app) approve(ctx context.Context, request *adminv1.ApproveProposalRequest) error {
	started := time.Now()
	approved, err := a.Client.ApproveProposal(ctx, request)
	if err != nil {
		if !errors.Is(err, client.ErrUnreachable) && (client.Temporary(err) || ctx.Err() != nil) {
			err = errors.Errorf("%v\nThe approval may or may not have been given. Repeating it is safe.", err)
		}
		return err
	}
	p := approved.GetProposal()
	subject := follow.Subject{Started: started, Request: &adminv1.FollowRequest{Environment: a.Environment, Cursor: approved.GetCursor()}}
	switch {
	case p.GetPull() != 0 && len(p.GetApprovers()) >= int(p.GetApprovalsNeeded()):
		return a.Printf("Proposal %d is approved, and is released when pull request %d is merged.\n", p.GetNumber(), p.GetPull())
	case p.GetStatus() == string(model.ProposalOpen):
		return a.Printf("Proposal %d has %d of %s.\n", p.GetNumber(), len(p.GetApprovers()), render.Approvals(p.GetApprovalsNeeded()))
	case approved.GetRelease() != 0:
		subject.Name, subject.Request.Subject = fmt.Sprintf("Release %d", approved.GetRelease()), &adminv1.FollowRequest_Release{Release: approved.GetRelease()}
	case approved.GetRequest() != 0:
		subject.Name, subject.Request.Subject = "Its request", &adminv1.FollowRequest_Request{Request: approved.GetRequest()}
	}
	if err := a.Printf("Proposal %d is %s.\n", p.GetNumber(), render.ProposalStatus(p)); err != nil || a.noWait || subject.Name == "" {
		return err
	}
	return follow.Run(ctx, a.Session, subject)
}

func (a *app) proposalRejectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "reject NUMBER",
		Short:   "Close a proposal without applying it",
		Long:    "Close a proposal for good. Any operator may, and so may its author.",
		Example: "  reeve proposal reject 7 -e prod -m 'this replaces the database'",
		RunE: a.withProposal(func(ctx context.Context, number int32) error {
			if _, err := a.Client.RejectProposal(ctx, &adminv1.RejectProposalRequest{Environment: a.Environment, Proposal: number, Comment: a.message}); err != nil {
				return err
			}
			return a.Printf("Proposal %d is rejected.\n", number)
		}),
	}
	command.Flags().StringVarP(&a.message, "message", "m", "", "a comment, for the record")
	return command
}

func (a *app) proposalReplanCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replan NUMBER",
		Short: "Plan a proposal again, against today's state",
		Long: `Plan an open proposal again, and list it. If its changes are the same it keeps its
approvals. Otherwise it gets a new revision, which needs new ones.`,
		Example: "  reeve proposal replan 7 -e prod",
		RunE: a.withProposal(func(ctx context.Context, number int32) error {
			planned, err := a.Client.ReplanProposal(ctx, &adminv1.ReplanProposalRequest{Environment: a.Environment, Proposal: number})
			if err != nil {
				return err
			}
			return a.Print(render.Proposals([]*adminv1.Proposal{planned.GetProposal()}))
		}),
	}
}
