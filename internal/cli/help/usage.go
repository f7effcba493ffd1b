package help

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Group returns a command that only holds others.
func Group(name, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: name, Short: short, Example: firstExamples(commands)}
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

// noSubcommand is the Args of a command with subcommands. Cobra calls it only if none of those matched, so
// any argument is an unknown command.
func noSubcommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return UsageError(command, "%v", unknownCommand(command, args[0]))
}

// CheckArgs checks the arguments against the command's own usage line, in which NAME is needed, [NAME] is
// optional and NAME... repeats. It refuses an empty argument, since that is most likely an unset shell
// variable, and an empty address would mean every resource.
func CheckArgs(command *cobra.Command, args []string) error {
	names := strings.Fields(command.Use)[1:]
	for i, name := range names {
		if i >= len(args) && !strings.HasPrefix(name, "[") {
			return UsageError(command, "%s is missing", strings.TrimSuffix(name, "..."))
		}
		if i < len(args) && args[i] == "" {
			return UsageError(command, "%s is empty", strings.Trim(name, "[]."))
		}
	}
	if len(args) > len(names) && !strings.HasSuffix(command.Use, "...") {
		return UsageError(command, "unexpected argument %q", args[len(names)])
	}
	return checkExclusive(command)
}

// checkExclusive refuses two flags that are marked as mutually exclusive. It comes before cobra's own check,
// whose error is hard to read.
func checkExclusive(command *cobra.Command) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		for _, group := range flag.Annotations["cobra_annotation_mutually_exclusive"] {
			for other := range strings.FieldsSeq(group) {
				if other != flag.Name && command.Flags().Changed(other) {
					err = UsageError(command, "--%s and --%s cannot be combined", flag.Name, other)
				}
			}
		}
	})
	return err
}

// UsageError returns an error that ends with the command's usage line and a pointer to its help.
func UsageError(command *cobra.Command, format string, args ...any) error {
	problem := fmt.Sprintf(format, args...)
	if command.HasAvailableSubCommands() { // its usage line says nothing useful
		return errors.Errorf("%s\nSee `%s --help`.", problem, command.CommandPath())
	}
	return errors.Errorf("%s\nUsage: %s\nSee `%s --help`.", problem, command.UseLine(), command.CommandPath())
}

// unknownCommand returns the error for a word that is no command of a group, with what may have been
// meant.
func unknownCommand(group *cobra.Command, word string) error {
	problem := fmt.Sprintf("%q has no command %q", group.CommandPath(), word)
	if instead, ok := tofuCommands[group.CommandPath()+" "+word]; ok {
		return errors.Errorf("%s; %s", problem, instead)
	}
	var names, deeper []string
	for _, command := range group.Commands() {
		if command.Hidden {
			continue
		}
		names = append(names, command.Name())
		for _, below := range command.Commands() {
			if below.Name() == word {
				deeper = append(deeper, strconv.Quote(command.Name()+" "+word))
			}
		}
	}
	if len(deeper) > 0 {
		return errors.Errorf("%s; did you mean %s?", problem, strings.Join(deeper, " or "))
	}
	if name := nearest(word, names); name != "" {
		return errors.Errorf("%s; did you mean %q?", problem, name)
	}
	return errors.New(problem)
}

// ExplainFlagError improves on the parser's error if the command or a flag is misspelt, or a
// flag is written as for tofu. The parser takes -var for three short flags, and
// complains of the second.
func ExplainFlagError(command *cobra.Command, args []string, err error) error {
	if words := command.Flags().Args(); command.HasSubCommands() && len(words) > 0 {
		return unknownCommand(command, words[0])
	}
	for _, arg := range args {
		flag, _, _ := strings.Cut(arg, "=")
		name := strings.TrimLeft(flag, "-")
		if name == flag {
			continue
		}
		if flag == "-"+name && command.Flag(name) != nil {
			return errors.Errorf("%s: write --%s, with two dashes", flag, name)
		}
		if known, ok := tofuFlags[name]; ok && command.Flag(known.on) != nil {
			return errors.Errorf("there is no %s; %s", flag, known.instead)
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if name := nearest(unknown.GetSpecifiedName(), names); name != "" {
			return errors.Errorf("%v; did you mean --%s?", err, name)
		}
	}
	return err
}
