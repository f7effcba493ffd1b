package cli

import (
	"iter"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/internal/cli/render"
)

// group makes a command that only holds others. Cobra alone would answer a
// misspelt subcommand with help and exit code 0.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use:     name,
		Short:   short,
		Example: firstExamples(commands),
		Args:    noSubcommand,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	parent.AddCommand(commands...)
	return parent
}

func firstExamples(commands []*cobra.Command) string {
	var examples []string
	for _, command := range commands {
		first, _, _ := strings.Cut(command.Example, "\n")
		examples = append(examples, first)
	}
	return strings.Join(examples, "\n")
}

func noSubcommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return usageError(command, unknownCommand(command, args[0]))
}

// asInUse checks the arguments against the command's own usage line, in which
// NAME is needed, [NAME] is optional and NAME... repeats. An empty argument is
// refused: it is most likely an unset variable, and an empty address means everything.
func asInUse(command *cobra.Command, args []string) error {
	names := strings.Fields(command.Use)[1:]
	for i, name := range names {
		if i >= len(args) && !strings.HasPrefix(name, "[") {
			return usageError(command, errors.Errorf("%s is missing", strings.TrimSuffix(name, "...")))
		}
		if i < len(args) && args[i] == "" {
			return usageError(command, errors.Errorf("%s is empty", strings.Trim(name, "[].")))
		}
	}
	if len(args) > len(names) && !strings.HasSuffix(command.Use, "...") {
		return usageError(command, errors.Errorf("unexpected argument %q", args[len(names)]))
	}
	return nil
}

func usageError(command *cobra.Command, err error) error {
	if command.HasAvailableSubCommands() { // whose usage line tells nothing
		return errors.Errorf("%v\nSee `%s --help`.", err, command.CommandPath())
	}
	return errors.Errorf("%v\nUsage: %s\nSee `%s --help`.", err, command.UseLine(), command.CommandPath())
}

func jsonFlag(command *cobra.Command, asJSON *bool) {
	command.Flags().BoolVar(asJSON, "json", false, "print JSON")
}

// collect reads a list, all of it unless limit is above zero.
func collect[Item any](list iter.Seq2[Item, error], limit int) ([]Item, error) {
	var items []Item
	for item, err := range list {
		if err != nil {
			return nil, err
		}
		if items = append(items, item); len(items) == limit {
			break
		}
	}
	return items, nil
}

// printList prints nothing until it has the whole list, so that a failure never
// leaves half of one that looks complete.
func printList[Item proto.Message](a *app, list iter.Seq2[Item, error], limit int, asJSON bool, table func([]Item) string) error {
	items, err := collect(list, limit)
	if err != nil {
		return err
	}
	if asJSON {
		return render.JSONList(a.stdout, items)
	}
	return a.print(table(items))
}

// pageSize is the page that a list of at most limit items needs.
func pageSize(limit uint16) int32 { return int32(min(limit, 1000)) }
