package cli

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) outputCommand() *cobra.Command {
	var raw, showSensitive bool
	command := &cobra.Command{
		Use:   "output [NAME]",
		Short: "Print the root module's outputs",
		Long: `Print all outputs, or one. As with tofu, the plain list hides sensitive values,
while --json and asking for one by name show them.`,
		Example: `  reeve output
  reeve output --json
  reeve output --raw ca_pem > ca.pem`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if raw && len(args) == 0 {
				return help.UsageError(a.command, "--raw needs the NAME of one output")
			}
			request := &adminv1.GetOutputsRequest{Environment: a.Environment, ShowSensitive: showSensitive || a.asJSON || len(args) > 0}
			response, err := a.Client.GetOutputs(ctx, request)
			if errors.Is(err, errors.Forbidden) && !showSensitive {
				request.ShowSensitive = false // a viewer still gets the others
				response, err = a.Client.GetOutputs(ctx, request)
			}
			switch outputs := response.GetOutputs(); {
			case err != nil:
				return err
			case len(args) > 0:
				return a.printOutput(outputs, args[0], raw)
			case a.asJSON:
				return render.JSON(a.Stdout, response)
			case len(outputs) == 0:
				a.Say("The environment %q has no outputs, or none that is known yet.", a.Environment)
				return nil
			default:
				return a.Print(render.Outputs(outputs))
			}
		}),
	}
	a.withJSON(command)
	command.Flags().BoolVar(&raw, "raw", false, "print a string, number or boolean bare, with no newline")
	command.Flags().BoolVar(&showSensitive, "show-sensitive", false, "show sensitive values in the list")
	command.MarkFlagsMutuallyExclusive("json", "raw")
	return command
}

func (a *app) printOutput(outputs map[string]*adminv1.Output, name string, raw bool) error {
	output, ok := outputs[name]
	if !ok {
		known := "there is none"
		if len(outputs) > 0 {
			known = "there are " + strings.Join(slices.Sorted(maps.Keys(outputs)), ", ")
		}
		return errors.Errorf("the output %q does not exist or is not known yet; %s", name, known)
	}
	value := output.GetValue().GetJson()
	switch {
	case value == "":
		return errors.Errorf("the output %q is sensitive, and this token may not see it", name)
	case a.asJSON:
		return a.Print(value + "\n")
	case !raw:
		return a.Print(render.Value(value) + "\n")
	}
	text, err := render.Raw(value)
	if err != nil {
		return errors.Annotatef(err, "--raw cannot print %q", name)
	}
	_, err = io.WriteString(a.exactOutput(), text)
	return err
}
