package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
)

func (a *app) varCommand() *cobra.Command {
	return help.Group("var", "Keep sealed variables for the commits of a source", a.varSetCommand(), a.varListCommand(), a.varUnsetCommand())
}

func (a *app) varSetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "set NAME[=VALUE]",
		Short: "Set a variable, and have the source's newest commit planned with it",
		Long: `Set a variable for the commits of the environment's source. It is read as --var is, and
overrides the repository's variable files. Plan and apply of a folder do not use it.

Without =VALUE the value is read from stdin, less one final line break, and so stays out
of the shell's history. Declare a secret as sensitive, or else plans will show it.`,
		Example: `  reeve var set replicas=3 -e prod
  reeve var set db_password -e prod < password.txt`,
		RunE: a.printing(func(ctx context.Context, args []string) (_ string, err error) {
			name, value, given := strings.Cut(args[0], "=")
			if !given {
				if value, err = readValue(ctx); err != nil {
					return "", err
				}
			}
			if !utf8.ValidString(value) {
				return "", errors.New("the value is not UTF-8 text")
			}
			_, err = a.Client.SetVariable(ctx, &adminv1.SetVariableRequest{Environment: a.Environment, Name: name, Value: value})
			return fmt.Sprintf("Set the variable %s.\n", name), err
		}),
	}
}

// readValue reads a line from a terminal, or else all of stdin, since a key may have many lines.
func readValue(ctx context.Context) (string, error) {
	if terminal.Is(os.Stdin) {
		return terminal.ReadSecret(ctx, "Value: ")
	}
	text, err := terminal.ReadAll(ctx)
	if err == nil && text == "" {
		err = errors.New("stdin is empty; for an empty value, write NAME=")
	}
	if line, ok := strings.CutSuffix(text, "\n"); ok {
		text = strings.TrimSuffix(line, "\r")
	}
	return strings.TrimPrefix(text, "\ufeff"), err
}

func (a *app) varListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List the variables, without their values",
		Example: "  reeve var list -e prod",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			response, err := a.Client.ListVariables(ctx, &adminv1.ListVariablesRequest{Environment: a.Environment})
			if err != nil {
				return err
			}
			return printItems(a, response.GetVariables(), render.StoredVariables)
		}),
	})
}

func (a *app) varUnsetCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "unset NAME",
		Short:   "Remove a variable, and have the source's newest commit planned without it",
		Example: "  reeve var unset replicas -e prod",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.UnsetVariable(ctx, &adminv1.UnsetVariableRequest{Environment: a.Environment, Name: args[0]})
			return fmt.Sprintf("Removed the variable %s.\n", args[0]), err
		}),
	}
}
