package cli

import (
	"os"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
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

// given reports whether the command line has a flag.
func (a *app) given(flag string) bool { return a.command.Flags().Changed(flag) }

// namesEnvironment reports whether the user chose an environment, with -e or REEVE_ENV.
func (a *app) namesEnvironment() bool { return a.given("env") || os.Getenv("REEVE_ENV") != "" }

// optional returns the argument at a position, or "" if there is none. A given one is never empty.
func optional(args []string, position int) string {
	if position < len(args) {
		return args[position]
	}
	return ""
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
	if t, ok := parseDate(text); ok {
		return t, nil
	}
	return time.Time{}, errors.New("use an age such as 90m or 7d, or " + dateExamples)
}

const dateExamples = "a time such as 2030-03-04, '2030-03-04 12:00' or 2030-03-04T12:00:00Z"

// dateFlag is timeFlag for a time that may lie ahead, and so takes no age.
func dateFlag(command *cobra.Command, field **timestamppb.Timestamp, name, usage string) {
	command.Flags().Func(name, usage, func(text string) error {
		t, ok := parseDate(text)
		if !ok {
			return errors.New("use " + dateExamples)
		}
		*field = timestamppb.New(t)
		return nil
	})
}

func parseDate(text string) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// variableFlags adds --var and --var-file. They share one list, because the later one wins.
func (a *app) variableFlags(command *cobra.Command) {
	add := func(flag vars.Flag) error {
		a.variables = append(a.variables, flag)
		return nil
	}
	command.Flags().Func("var", "set a variable, as `NAME=VALUE`; may be repeated", func(text string) error { return add(vars.Flag{Text: text}) })
	command.Flags().Func("var-file", "read variables from this `file`; may be repeated", func(text string) error { return add(vars.Flag{File: true, Text: text}) })
}
