package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
)

func (a *app) stateCommand() *cobra.Command {
	return help.Group("state", "Move state in from OpenTofu or Terraform, and out again", a.stateImportCommand(), a.stateExportCommand())
}

const importedNote = "Imported into the environment %q. Resources: %d. Data sources: %d.\n" +
	"They are inert until the next release, which destroys any that it does not declare.\n" +
	"Look first with `%s`.\n"

const reportsDriftNote = "The setting drift is now \"report\": drift is shown and not undone, since this\n" +
	"configuration was not written to be enforced. To have it undone, run `%s`.\n"

func (a *app) stateImportCommand() *cobra.Command {
	return a.withPropose(&cobra.Command{
		Use:   "import FILE",
		Short: "Take over the objects of a state file",
		Long: `Add the objects of a state file to the environment. FILE is - for standard input.
Nothing is read, changed or destroyed until the next release. The file is refused
as a whole if any of its addresses already has an object.

Before an environment's first release, this sets drift to "report" unless it was set.`,
		Example: `  reeve state import terraform.tfstate
  tofu state pull | reeve state import - -e prod`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			name, content, err := readStateFile(args[0])
			if err != nil {
				return err
			}
			if a.proposes {
				return errors.Annotate(a.propose(ctx, &adminv1.CreateProposalRequest{State: content}), name)
			}
			stop := follow.Import(ctx, a.Session, a.Environment)
			imported, err := a.Client.ImportState(ctx, &adminv1.ImportStateRequest{Environment: a.Environment, Content: content})
			stop()
			if errors.Is(err, errors.NotValid) {
				return errors.Annotate(err, name)
			} else if err != nil {
				return err
			}
			note := fmt.Sprintf(importedNote, a.Environment, imported.GetResources(), imported.GetDataSources(), a.Suggest("plan", "DIR"))
			if imported.GetReportsDrift() {
				note += fmt.Sprintf(reportsDriftNote, a.Suggest("env", "set", "drift=repair"))
			}
			return a.Print(note)
		}),
	})
}

func readStateFile(path string) (name string, content []byte, err error) {
	if path == "-" {
		content, err = io.ReadAll(os.Stdin)
		return "standard input", content, errors.Annotate(err, "reading standard input")
	}
	content, err = os.ReadFile(path)
	return path, content, errors.Annotate(err, "reading the state file")
}

func (a *app) stateExportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export",
		Short: "Print the environment's state as a file that OpenTofu reads",
		Long: `Print the environment's state in format 4, with its sensitive values in the clear.
Reeve goes on managing the objects: halt the environment before tofu takes over.
Host resources and orphans are left out.`,
		Example: `  reeve state export > terraform.tfstate`,
		RunE: a.printing(func(ctx context.Context, _ []string) (string, error) {
			export, err := a.Client.ExportState(ctx, &adminv1.ExportStateRequest{Environment: a.Environment})
			if err != nil {
				return "", err
			}
			a.Warn(export.GetWarnings())
			return string(export.GetContent()), nil
		}),
	}
	command.Flags().Bool("json", false, "print JSON, as it does anyway")
	return command
}
