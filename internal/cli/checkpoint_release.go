package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/help"
)

// checkpointFlag lets --checkpoint take the place of a command's one argument. The command's Args must be
// set already.
func (a *app) checkpointFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.checkpoint, "checkpoint", "", "take the configuration from the checkpoint with this `id`, or NAME@N, and not from a folder")
	otherwise := command.Args
	command.Args = func(command *cobra.Command, args []string) error {
		switch {
		case !command.Flags().Changed("checkpoint"):
			return otherwise(command, args)
		case len(args) > 0:
			return help.UsageError(command, "both %q and --checkpoint are given, and a release has one configuration", args[0])
		}
		return nil
	}
}

// fromCheckpoint returns the request to release the --checkpoint, and the question that confirms it.
func (a *app) fromCheckpoint(ctx context.Context) (_ *adminv1.PlanReleaseRequest, question string, err error) {
	inputs, err := a.Client.GetCheckpointInputs(ctx, &adminv1.GetCheckpointInputsRequest{Environment: a.Environment, Checkpoint: a.checkpoint})
	if err != nil {
		return nil, "", err
	}
	environ := os.Environ()
	question = fmt.Sprintf("Promote the checkpoint %s to the environment %q?", a.checkpoint, a.Environment)
	if inputs.GetRollback() {
		// TF_VAR_* is ignored: values that a pipeline exports for its current release would undo the
		// rollback.
		environ = nil
		question = fmt.Sprintf("Roll the environment %q back to the checkpoint %s?", a.Environment, a.checkpoint)
	} else if len(inputs.GetVariableTypes()) > 0 {
		a.Say("Note: the checkpoint is of another environment, so its variables stay there; give values with --var, --var-file or TF_VAR_*.")
	}
	configuration, err := folder.VariablesOnly(a.Session, inputs.GetVariableTypes(), environ, a.variables)
	if err != nil {
		return nil, "", err
	}
	return &adminv1.PlanReleaseRequest{Environment: a.Environment, Checkpoint: a.checkpoint, Configuration: configuration, Refresh: a.refresh}, question, nil
}
