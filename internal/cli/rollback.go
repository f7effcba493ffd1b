package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/help"
)

func (a *app) rollbackCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rollback RELEASE",
		Short: "Release the files and variables of an earlier release again",
		Long: `Make a new release of an earlier one's files and variables. It is planned against
today's state, confirmed and followed as apply does. It brings back no object
that was destroyed since: that is created anew.

It names the sensitive variables that would go back to an earlier value. Only
--var and --var-file override a variable; TF_VAR_* does not.

With --out nothing is released: the plan is shown, and saved for apply.`,
		Example: `  reeve rollback 12 -e prod
  reeve rollback 12 -e prod --var-file secrets.tfvars --out back.plan`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			number, err := releaseNumber(args[0])
			if err != nil {
				return help.UsageError(a.command, "%q is not the number of a release", args[0])
			}
			request := &adminv1.PlanReleaseRequest{Environment: a.Environment, Rollback: number}
			if len(a.variables) > 0 {
				inputs, err := a.Client.GetRollbackInputs(ctx, &adminv1.GetRollbackInputsRequest{Environment: a.Environment, Release: number})
				if err != nil {
					return err
				}
				// TF_VAR_* is ignored: values that a pipeline exports for its current release would undo the
				// rollback.
				if request.Configuration, err = folder.VariablesOnly(a.Session, inputs.GetVariableTypes(), nil, a.variables); err != nil {
					return err
				}
			}
			if a.out != "" {
				return a.plan(ctx, request, false)
			}
			return a.release(ctx, request, fmt.Sprintf("Roll the environment %q back to release %d?", a.Environment, number))
		}),
	}
	a.withRelease(command)
	a.variableFlags(command)
	a.outFlag(command)
	for _, name := range []string{"yes", "no-wait", "message"} {
		command.MarkFlagsMutuallyExclusive("out", name)
	}
	return a.withPropose(command)
}
