package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/language/vars"
)

// checkpointFlag lets --checkpoint take the place of a command's one argument. A command with its own Args
// must set that first.
func checkpointFlag(command *cobra.Command, reference *string) {
	command.Flags().StringVar(reference, "checkpoint", "", "take the configuration from the checkpoint with this `id`, or NAME@N, and not from a folder")
	otherwise := command.Args
	if otherwise == nil {
		otherwise = help.CheckArgs
	}
	command.Args = func(command *cobra.Command, args []string) error {
		switch {
		case !command.Flags().Changed("checkpoint"):
			return otherwise(command, args)
		case *reference == "":
			return help.UsageError(command, errors.New("--checkpoint is empty"))
		case len(args) > 0:
			return help.UsageError(command, errors.Errorf("both %q and --checkpoint are given, and a release has one configuration", args[0]))
		}
		return nil
	}
}

// fromCheckpoint returns the request to release a checkpoint, and the question that confirms it.
func (a *app) fromCheckpoint(ctx context.Context, c *client.Client, reference string, flags []vars.Flag) (_ *adminv1.PlanReleaseRequest, question string, err error) {
	inputs, err := c.GetCheckpointInputs(ctx, &adminv1.GetCheckpointInputsRequest{Environment: a.Environment, Checkpoint: reference})
	if err != nil {
		return nil, "", err
	}
	environ := os.Environ()
	question = fmt.Sprintf("Promote the checkpoint %s to the environment %q?", reference, a.Environment)
	if inputs.GetRollback() {
		// TF_VAR_* is ignored: values that a pipeline exports for its current release would undo the
		// rollback.
		environ = nil
		question = fmt.Sprintf("Roll the environment %q back to the checkpoint %s?", a.Environment, reference)
	} else if len(inputs.GetVariableTypes()) > 0 {
		a.Say("Note: the checkpoint is of another environment, so its variables stay there; give values with --var, --var-file or TF_VAR_*.")
	}
	configuration, err := folder.VariablesOnly(a.Session, inputs.GetVariableTypes(), environ, flags)
	if err != nil {
		return nil, "", err
	}
	return &adminv1.PlanReleaseRequest{Environment: a.Environment, Checkpoint: reference, Configuration: configuration}, question, nil
}

func (a *app) applyCheckpoint(ctx context.Context, c *client.Client, reference string, flags []vars.Flag, options releaseOptions) error {
	request, question, err := a.fromCheckpoint(ctx, c, reference, flags)
	if err != nil {
		return err
	}
	return a.release(ctx, c, request, options, question)
}
