package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

var recordCommands = flag.Bool("record", false, "make today's commands and flags those of baseline/commands.txt")

func TestReleasedCommandsAndFlagsStay(t *testing.T) {
	path, offered := filepath.Join(testenv.Root(), "baseline", "commands.txt"), promises(newRoot())
	if *recordCommands {
		if err := os.WriteFile(path, []byte(strings.Join(offered, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	released, err := os.ReadFile(path)
	if err != nil || len(released) == 0 {
		t.Fatalf("%s is empty (%v)", path, err)
	}
	for line := range strings.Lines(string(released)) {
		if line = strings.TrimSpace(line); !slices.Contains(offered, line) {
			t.Errorf("scripts may use this, which was changed or removed: %s", line)
		}
	}
}

// promises has a line for each thing that a script can rely on, so that an addition only
// adds lines. What is hidden from the help still counts, since it still works.
func promises(command *cobra.Command) []string {
	path := command.CommandPath()
	lines := []string{path}
	for _, alias := range command.Aliases {
		lines = append(lines, fmt.Sprintf("%s, also as %s", path, alias))
	}
	if command.Runnable() && !command.HasSubCommands() {
		for count := range 4 {
			if command.ValidateArgs(slices.Repeat([]string{"x"}, count)) == nil {
				lines = append(lines, fmt.Sprintf("%s, arguments: %d", path, count))
			}
		}
	}
	command.LocalFlags().VisitAll(func(f *pflag.Flag) {
		name := fmt.Sprintf("%s --%s", path, f.Name)
		if f.NoOptDefVal == "" {
			lines = append(lines, name+" VALUE")
		} else {
			lines = append(lines, name)
		}
		if f.Shorthand != "" {
			lines = append(lines, name+", also as -"+f.Shorthand)
		}
		if found := variable.FindStringSubmatch(f.Usage); found != nil {
			lines = append(lines, name+", also as $"+found[1])
		}
	})
	for _, child := range command.Commands() {
		lines = append(lines, promises(child)...)
	}
	return lines
}
