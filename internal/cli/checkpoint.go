package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) checkpointCommand() *cobra.Command {
	command := help.Group("checkpoint", "Keep snapshots of environments, to go back, promote or restore",
		a.checkpointCreateCommand(), a.checkpointListCommand(), a.checkpointShowCommand(), a.checkpointSetCommand(),
		a.checkpointMetricsCommand(), a.checkpointDeleteCommand(),
		a.checkpointRegisterCommand(), a.checkpointUnregisterCommand(), a.checkpointRegistryCommand(),
		a.checkpointDownloadCommand(), a.checkpointRestoreCommand())
	command.Long = `A checkpoint is a consistent snapshot of an environment: its release, variables,
state and actions. ID is a checkpoint's id or, once it is registered, NAME@N or
NAME for the newest version. To release one, use apply --checkpoint ID.`
	return command
}

func (a *app) parseMetadata(pairs []string) (map[string]string, error) {
	metadata := map[string]string{}
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || strings.ToValidUTF8(pair, "") != pair {
			return nil, help.UsageError(a.command, "%q is not KEY=VALUE in UTF-8", pair)
		}
		metadata[key] = value
	}
	return metadata, nil
}

func (a *app) checkpointCreateCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "create [KEY=VALUE]...",
		Short: "Take a checkpoint, and print its id",
		Long: `Take a checkpoint of the environment, with the given metadata, and print its id.
Deploys go on meanwhile. It is kept until someone deletes it.`,
		Example: "  reeve checkpoint create -e staging commit=4f2a9c1",
		Args:    cobra.ArbitraryArgs,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			metadata, err := a.parseMetadata(args)
			if err != nil {
				return err
			}
			created, err := a.Client.CreateCheckpoint(ctx, &adminv1.CreateCheckpointRequest{Environment: a.Environment, Metadata: metadata})
			if err != nil {
				return err
			}
			checkpoint := created.GetCheckpoint()
			if !a.asJSON {
				a.Say("Took a checkpoint of the environment %q: %s.", a.Environment, render.CheckpointSummary(checkpoint))
			}
			return a.printMessage(checkpoint, render.Plain(checkpoint.GetId()+"\n"))
		}),
	})
}

func (a *app) checkpointListCommand() *cobra.Command {
	request := &adminv1.ListCheckpointsRequest{}
	command := &cobra.Command{
		Use:     "list",
		Short:   "List checkpoints, newest first",
		Long:    "List checkpoints, newest first. -e may name an environment that has been destroyed.",
		Example: "  reeve checkpoint list -e staging",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			request.Environment, request.PageSize = a.Environment, pageSize(min(a.limit, 100))
			return printList(a, a.Client.Checkpoints(ctx, request), render.Checkpoints)
		}),
	}
	flags := command.Flags()
	flags.BoolVar(&request.All, "all", false, "of every environment, destroyed ones included")
	flags.StringVar(&request.State, "state", "", "only this `state`: active, completed, error, partially_deleted or deleted (default: all but deleted)")
	return a.withLimit(command)
}

func (a *app) checkpointShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show ID",
		Short:   "Show a checkpoint with its metadata and its files",
		Example: "  reeve checkpoint show web@2",
		RunE: showing(a, render.Checkpoint, func(ctx context.Context, args []string) (*adminv1.Checkpoint, error) {
			found, err := a.Client.GetCheckpoint(ctx, &adminv1.GetCheckpointRequest{Checkpoint: args[0]})
			return found.GetCheckpoint(), err
		}),
	})
}

func (a *app) checkpointSetCommand() *cobra.Command {
	var unset []string
	command := &cobra.Command{
		Use:   "set ID [KEY=VALUE]...",
		Short: "Merge keys into a checkpoint's metadata",
		Long:  "Merge keys into a checkpoint's metadata. Whoever can see the checkpoint can read them.",
		Example: `  reeve checkpoint set 3f9c2e71a04b58d6 tested=yes ticket=OPS-12
  reeve checkpoint set web@2 --unset ticket`,
		RunE: showing(a, render.Metadata, func(ctx context.Context, args []string) (*adminv1.Checkpoint, error) {
			metadata, err := a.parseMetadata(args[1:])
			if err != nil {
				return nil, err
			}
			if len(metadata)+len(unset) == 0 {
				return nil, help.UsageError(a.command, "KEY=VALUE is missing")
			}
			updated, err := a.Client.UpdateCheckpoint(ctx, &adminv1.UpdateCheckpointRequest{Checkpoint: args[0], Metadata: metadata, Unset: unset})
			return updated.GetCheckpoint(), err
		}),
	}
	command.Flags().StringArrayVar(&unset, "unset", nil, "remove this `key`; may be repeated")
	return a.withJSON(command)
}

func (a *app) checkpointMetricsCommand() *cobra.Command {
	request := &adminv1.ListCheckpointReleasesRequest{}
	command := &cobra.Command{
		Use:   "metrics ID",
		Short: "List the releases that were made from a checkpoint, and how they went",
		Long: `List the releases that were made from a checkpoint, newest first, in every
environment that you may see. Only an -e on the command line narrows that to one.`,
		Example: `  reeve checkpoint metrics web@2
  reeve checkpoint metrics web@2 -e prod --result failed`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			request.Checkpoint = args[0]
			if a.given("env") {
				request.Environment = a.Environment
			}
			return printList(a, a.Client.CheckpointReleases(ctx, request), render.CheckpointReleases)
		}),
	}
	command.Flags().StringVar(&request.Result, "result", "", "only this `result`: deploying, deployed, failed, waiting or superseded")
	return a.withJSON(command)
}

func (a *app) checkpointDeleteCommand() *cobra.Command {
	var globs []string
	command := &cobra.Command{
		Use:   "delete ID...",
		Short: "Delete checkpoints, or some of their files",
		Long: `Delete checkpoints or, with --glob, their files that match. ** matches across
folders. If any of them is registered, missing or not yours, nothing is deleted.
The files are gone at once, and their storage is freed in the background.`,
		Example: `  reeve checkpoint delete 3f9c2e71a04b58d6
  reeve checkpoint delete 3f9c2e71a04b58d6 --glob actions.jsonl --glob 'release/**/*.zip'`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			deleted, err := a.Client.DeleteCheckpoints(ctx, &adminv1.DeleteCheckpointsRequest{Ids: args, Glob: globs})
			return render.CheckpointDeletions(deleted.GetDeletions()), err
		}),
	}
	command.Flags().StringArrayVar(&globs, "glob", nil, "delete only the files that match this `pattern`; may be repeated")
	return command
}

func (a *app) checkpointRegisterCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "register ID NAME",
		Short: "Make a checkpoint the next version of a name, and print NAME@N",
		Long: `Make a checkpoint the next version of a name, and print NAME@N. Nothing can delete
it until it is unregistered. A user with a grant on NAME can see and apply its
configuration, and never its state or its variables.`,
		Example: "  reeve checkpoint register 3f9c2e71a04b58d6 web",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			registered, err := a.Client.RegisterCheckpoint(ctx, &adminv1.RegisterCheckpointRequest{Checkpoint: args[0], Name: args[1]})
			return fmt.Sprintf("%s@%d\n", args[1], registered.GetVersion()), err
		}),
	}
}

func (a *app) checkpointUnregisterCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "unregister NAME@N",
		Short:   "Remove one version from the registry, and keep its checkpoint",
		Example: "  reeve checkpoint unregister web@1",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.UnregisterCheckpoint(ctx, &adminv1.UnregisterCheckpointRequest{Checkpoint: args[0]})
			return fmt.Sprintf("%s is unregistered.\n", args[0]), err
		}),
	}
}

func (a *app) checkpointRegistryCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "registry",
		Short:   "List the registered checkpoints",
		Example: "  reeve checkpoint registry",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			return printList(a, a.Client.Registry(ctx, &adminv1.ListRegistryRequest{}), render.Registry)
		}),
	})
}
