package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

func (a *app) checkpointDownloadCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "download ID FILE",
		Short: "Save a checkpoint as one archive, with its secrets in the clear",
		Long: `Save a checkpoint as a gzipped tar file that only you can read. It is not sealed:
it holds variables and state, secrets included. FILE appears whole or not at all.`,
		Example: "  reeve checkpoint download 3f9c2e71a04b58d6 prod.tar.gz",
		RunE: a.connected(func(ctx context.Context, args []string) error {
			path := args[1]
			var size int64
			var refusal error
			err := atomicfile.Fill(path, func(to io.Writer) error {
				size, refusal = a.Client.WriteCheckpoint(ctx, &adminv1.DownloadCheckpointRequest{Checkpoint: args[0]}, to)
				return refusal
			})
			if err != nil {
				return cmp.Or(refusal, err)
			}
			// The user should learn now that an archive cannot be restored, and not on the day it is
			// needed.
			if err := checkArchive(path); err != nil {
				a.Say("Warning: no environment can be restored from this archive: %v", err)
			}
			return a.Printf("Saved %s (%s). It holds secrets in the clear.\n", path, render.ByteSize(size))
		}),
	}
}

func (a *app) checkpointRestoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Build a new, halted environment from a downloaded checkpoint",
		Long: `Build a halted environment from a downloaded checkpoint, on any controller. It gets
the name that it had, unless -e gives another. That name must be free, or be of an
environment that was never used. A damaged archive restores nothing.

Resume it only when no other environment manages the same objects.`,
		Example: "  reeve checkpoint restore prod.tar.gz -e prod-restored",
		RunE: a.connected(func(ctx context.Context, args []string) error {
			archive, err := os.Open(args[0])
			if err != nil {
				return errors.Annotate(err, "reading the archive")
			}
			defer archive.Close()
			var name *string
			if a.namesEnvironment() {
				name = &a.Environment
			}
			restored, err := a.Client.ReadCheckpoint(ctx, name, archive)
			if errors.Is(err, errors.NotValid) {
				return errors.Annotate(err, args[0])
			} else if err != nil {
				return err
			}
			a.Environment = restored.GetEnvironment().GetName()
			fmt.Fprint(a.Stderr, render.Warnings(restored.GetWarnings()))
			if err := a.Print(render.Restored(restored)); err != nil {
				return err
			}
			a.Say("\nNext:\n  %s   (for each agent that has not joined here)\n  %s\n  %s   (once nothing else manages these objects)",
				a.Suggest("agent", "token", "NAME"), a.Suggest("plan", "--refresh"), a.Suggest("env", "resume"))
			return nil
		}),
	}
}

// checkArchive says why no environment can be restored from an archive, if none can.
func checkArchive(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	read, err := checkpoint.ReadArchive(file, checkpoint.AdmitAll, checkpoint.Discard)
	if err == nil {
		_, err = read.Restorable()
	}
	return err
}
