package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

// withPropose adds --propose to a command that changes an environment, and returns the command. Its other
// flags must be there already. The command calls propose in place of making its change.
func (a *app) withPropose(command *cobra.Command) *cobra.Command {
	flags := command.Flags()
	flags.BoolVar(&a.proposes, "propose", false, "change nothing, and store this as a proposal for others to approve")
	onlyForProposal := flags.Lookup("message") == nil
	if onlyForProposal {
		flags.StringVarP(&a.message, "message", "m", "", "why, for those who review the proposal")
	}
	command.PreRunE = func(*cobra.Command, []string) error {
		if onlyForProposal && a.given("message") && !a.proposes {
			return help.UsageError(command, "--message is for --propose")
		}
		return nil
	}
	for _, name := range []string{"yes", "no-wait", "out", "retry"} {
		if flags.Lookup(name) != nil {
			command.MarkFlagsMutuallyExclusive("propose", name)
		}
	}
	return command
}

// propose stores a change as a proposal, and says how to go on.
func (a *app) propose(ctx context.Context, request *adminv1.CreateProposalRequest) error {
	request.Environment, request.Message = a.Environment, a.message
	stop := follow.Check(ctx, a.Session, a.Environment)
	created, err := a.Client.CreateProposal(ctx, request)
	stop()
	if err != nil {
		return err
	}
	number := strconv.Itoa(int(created.GetProposal()))
	reviewer := *a.Session
	reviewer.TokenFile = "" // the commands are for someone else
	text := fmt.Sprintf("Proposal %s waits for %s. To review it:\n  %s\n  %s", number, render.Approvals(created.GetApprovalsNeeded()),
		reviewer.Suggest("proposal", "show", number), reviewer.Suggest("proposal", "approve", number))
	if a.asJSON { // standard output has the plan
		a.Say("%s", text)
		return nil
	}
	return a.Print(text + "\n")
}
