package cli

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) outputCommand() *cobra.Command {
	var asJSON, raw, showSensitive bool
	command := &cobra.Command{
		Use:   "output [NAME]",
		Short: "Print the root module's outputs",
		Long: `Print all outputs, or one. As with tofu, the plain list hides sensitive values,
while --json and asking for one by name show them.`,
		Example: `  reeve output
  reeve output --json
  reeve output --raw ca_pem > ca.pem`,
		Args: asInUse,
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		if raw && len(args) == 0 {
			return usageError(command, errors.New("--raw needs the NAME of one output"))
		}
		request := &adminv1.GetOutputsRequest{Environment: a.environment, ShowSensitive: showSensitive || asJSON || len(args) > 0}
		response, err := c.GetOutputs(ctx, request)
		if errors.Is(err, errors.Forbidden) && !showSensitive {
			request.ShowSensitive = false // a viewer still gets the others
			response, err = c.GetOutputs(ctx, request)
		}
		switch outputs := response.GetOutputs(); {
		case err != nil:
			return err
		case len(args) > 0:
			return a.printOutput(outputs, args[0], asJSON, raw)
		case asJSON:
			return render.OutputsJSON(a.stdout, outputs)
		case len(outputs) == 0:
			a.say("The environment %q has no outputs, or none that is known yet.", a.environment)
			return nil
		default:
			return a.print(render.Outputs(outputs))
		}
	})
	jsonFlag(command, &asJSON)
	command.Flags().BoolVar(&raw, "raw", false, "print a string, number or boolean bare, with no newline")
	command.Flags().BoolVar(&showSensitive, "show-sensitive", false, "show sensitive values in the list")
	command.MarkFlagsMutuallyExclusive("json", "raw")
	return command
}

func (a *app) printOutput(outputs map[string]*adminv1.Output, name string, asJSON, raw bool) error {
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
	case asJSON:
		return a.print(value + "\n")
	case !raw:
		return a.print(render.Value(value) + "\n")
	}
	text, err := render.Raw(value)
	if err != nil {
		return errors.Annotatef(err, "--raw cannot print %q", name)
	}
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return a.print(text)
	}
	_, err = os.Stdout.WriteString(text) // a file or a pipe gets the exact bytes
	return err
}
