package cli

import (
	"os"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// withJSON adds --json to a command, and returns the command.
func (a *app) withJSON(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.asJSON, "json", false, "print JSON")
	return command
}

// withLimit adds --limit and --json to a command that prints a list, and returns the command.
func (a *app) withLimit(command *cobra.Command) *cobra.Command {
	command.Flags().Uint16Var(&a.limit, "limit", 0, "only this `many` (default: all)")
	return a.withJSON(command)
}

// withFollow adds the flags of a command that follows a release or a request, and returns the command.
func (a *app) withFollow(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.noWait, "no-wait", false, "return once it is committed, without following it")
	command.Flags().BoolVarP(&a.Verbose, "verbose", "v", false, "also print the actions that only read or were postponed")
	return command
}

// namesEnvironment reports whether the user chose an environment, with -e or REEVE_ENV.
func namesEnvironment(command *cobra.Command) bool {
	return command.Flags().Changed("env") || os.Getenv("REEVE_ENV") != ""
}

const sinceUsage = "only from this `time` on: an age such as 2h or 7d, or a date with an optional time"

func timeFlag(command *cobra.Command, field **timestamppb.Timestamp, name, usage string) {
	command.Flags().Func(name, usage, func(text string) error {
		t, err := parseTime(text, time.Now())
		*field = timestamppb.New(t)
		return err
	})
}

// parseTime reads an age, or a time. One without a zone is local, as tables print them.
func parseTime(text string, now time.Time) (time.Time, error) {
	if age, err := model.ParseDuration(text); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New("use an age such as 90m or 7d, or a time such as 2030-03-04, '2030-03-04 12:00' or 2030-03-04T12:00:00Z")
}

// variableFlag adds to one list for --var and --var-file, because the later one wins.
type variableFlag struct {
	list *[]vars.Flag
	file bool
}

func (f variableFlag) String() string { return "" }
func (f variableFlag) Type() string   { return "string" }

func (f variableFlag) Set(text string) error {
	*f.list = append(*f.list, vars.Flag{File: f.file, Text: text})
	return nil
}

func variableFlags(command *cobra.Command, list *[]vars.Flag) {
	command.Flags().Var(variableFlag{list, false}, "var", "set a variable, as `NAME=VALUE`; may be repeated")
	command.Flags().Var(variableFlag{list, true}, "var-file", "read variables from this `file`; may be repeated")
}

// addLimitFlag adds --limit NAME=VALUE to every command. Not only servers need it, since the command line
// evaluates a configuration too.
func addLimitFlag(root *cobra.Command) {
	settings := root.PersistentFlags().StringArray("limit", nil, "change a limit of this process, as `NAME=VALUE`; repeatable [$REEVE_LIMIT]")
	next := root.PersistentPreRunE
	root.PersistentPreRunE = func(command *cobra.Command, args []string) error {
		if err := limit.Set(os.Getenv("REEVE_LIMIT")); err != nil {
			return errors.Annotate(err, "REEVE_LIMIT")
		}
		for _, setting := range *settings {
			if err := limit.Set(setting); err != nil {
				return errors.Annotate(err, "--limit")
			}
		}
		return next(command, args)
	}
}
