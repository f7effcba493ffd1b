package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/reeve/reeve/internal/cli/session"
)

func newRoot() *cobra.Command {
	return (&app{Session: session.New("reeve")}).root()
}

// shownCommands returns a command and all that --help leads to from there, parents first.
func shownCommands(command *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{command}
	for _, child := range command.Commands() {
		if !child.Hidden {
			all = append(all, shownCommands(child)...)
		}
	}
	return all
}

// callsIn returns the arguments of each call of reeve in a shell script.
func callsIn(t *testing.T, script string) (calls [][]string) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("a shell would refuse the examples: %v", err)
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "reeve" {
			continue
		}
		for _, word := range call.Args {
			for _, part := range word.Parts {
				if bare, ok := part.(*syntax.Lit); ok && strings.ContainsAny(bare.Value, "*?[") {
					t.Errorf("a shell would take %s for a pattern of files; quote it", bare.Value)
				}
			}
		}
		args, err := expand.Fields(&expand.Config{
			Env:      expand.FuncEnviron(func(string) string { return "value" }),
			CmdSubst: func(w io.Writer, _ *syntax.CmdSubst) error { _, err := io.WriteString(w, "value"); return err },
		}, call.Args[1:]...)
		if err != nil {
			t.Fatal(err)
		}
		calls = append(calls, args)
	}
	return calls
}

// parse does all that a run does before the command's own code.
func parse(args []string) (*cobra.Command, error) {
	command, rest, err := newRoot().Find(args)
	if err != nil {
		return command, err
	}
	if err := command.ParseFlags(rest); err != nil {
		return command, err
	}
	for _, err := range []error{command.ValidateArgs(command.Flags().Args()), command.ValidateRequiredFlags(), command.ValidateFlagGroups()} {
		if err != nil {
			return command, err
		}
	}
	return command, nil
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, command := range shownCommands(newRoot()) {
		t.Run(command.CommandPath(), func(t *testing.T) {
			if command.Short == "" {
				t.Error("it has no Short")
			}
			shown := false
			for _, args := range callsIn(t, command.Example) {
				called, err := parse(args)
				if err != nil {
					t.Errorf("reeve %s: %v", strings.Join(args, " "), err)
				}
				shown = shown || strings.HasPrefix(called.CommandPath()+" ", command.CommandPath()+" ")
			}
			if !shown {
				t.Error("no Example shows it in use")
			}
		})
	}
}

func TestWhatWouldNotRunDoesNotParse(t *testing.T) {
	for _, example := range []string{"reeve aply .", "reeve apply", "reeve apply . --yess", "reeve wait --timeout soon", "x=$(reeve output --json --raw a)"} {
		if _, err := parse(callsIn(t, example)[0]); err == nil {
			t.Errorf("%s parses", example)
		}
	}
}
