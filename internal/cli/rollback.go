package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/language/vars"
)

func (a *app) rollbackCommand() *cobra.Command {
	var options releaseOptions
	var variables []vars.Flag
	var out string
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
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		number, err := strconv.ParseInt(args[0], 10, 32)
		if err != nil || number < 1 {
			return help.UsageError(command, errors.Errorf("%q is not the number of a release", args[0]))
		}
		request := &adminv1.PlanReleaseRequest{Environment: a.Environment, Rollback: int32(number)}
		if len(variables) > 0 {
			inputs, err := c.GetRollbackInputs(ctx, &adminv1.GetRollbackInputsRequest{Environment: a.Environment, Release: int32(number)})
			if err != nil {
				return err
			}
			// TF_VAR_* is ignored: values that a pipeline exports for its current release would undo the
			// rollback.
			if request.Configuration, err = folder.VariablesOnly(a.Session, inputs.GetVariableTypes(), nil, variables); err != nil {
				return err
			}
		}
		if out != "" {
			return a.plan(ctx, c, request, planOptions{out: out})
		}
		return a.release(ctx, c, request, options, fmt.Sprintf("Roll the environment %q back to release %d?", a.Environment, number))
	})
	a.releaseFlags(command, &options)
	variableFlags(command, &variables)
	outFlag(command, &out)
	for _, name := range []string{"yes", "no-wait", "message"} {
		command.MarkFlagsMutuallyExclusive("out", name)
	}
	return command
}
