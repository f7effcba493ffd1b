package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

var generate = flag.Bool("generate", false, "write docs/reference/commands.md anew")

func TestTheReferenceIsCurrent(t *testing.T) {
	t.Setenv("REEVE_ENV", "") // which is a flag's default
	path, want := filepath.Join(testenv.Root(), "docs", "reference", "commands.md"), reference(newRoot())
	if *generate {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := udiff.Unified("docs/reference/commands.md", "--help", strings.ReplaceAll(string(got), "\r\n", "\n"), want); diff != "" {
		t.Errorf("`make generate` would change this:\n%s", diff)
	}
}

// reference is the page of all commands, in the sections of the root's help.
func reference(root *cobra.Command) string {
	var index, sections strings.Builder
	for _, group := range append(slices.Clone(root.Groups()), &cobra.Group{Title: "Other"}) {
		title := strings.TrimSuffix(group.Title, ":")
		var links []string
		fmt.Fprintf(&sections, "\n## %s\n", title)
		for _, top := range root.Commands() {
			if top.GroupID != group.ID || top.Hidden {
				continue
			}
			links = append(links, fmt.Sprintf("[%s](#reeve-%[1]s)", top.Name()))
			if top.Name() == "completion" { // whose subcommands are all alike
				sections.WriteString(section(top, true))
				continue
			}
			for _, command := range shownCommands(top) {
				// A mere group's examples are those of its commands.
				sections.WriteString(section(command, !isGroup(command)))
			}
		}
		fmt.Fprintf(&index, "| %s | %s |\n", title, strings.Join(links, ", "))
	}
	return "# Commands\n\n<!-- `make generate` writes this page from the commands' help. -->\n\n" +
		"[cli.md](cli.md) has what they share: tokens, exit codes, output and JSON.\n\n| For | Commands |\n|---|---|\n" + index.String() +
		"\nEvery command takes these:\n" + flagTable(root.PersistentFlags()) + sections.String()
}

func isGroup(command *cobra.Command) bool {
	return command.HasSubCommands() && !command.HasAvailableLocalFlags()
}

func section(command *cobra.Command, withExamples bool) string {
	text := fmt.Sprintf("\n### %s\n\n", command.CommandPath())
	if _, args, ok := strings.Cut(command.Use, " "); ok {
		text += fmt.Sprintf("`%s %s`\n\n", command.CommandPath(), args)
	}
	// A long text may start with the short one, or go on from it.
	about := command.Short + "."
	if first, _, _ := strings.Cut(command.Short, " "); strings.HasPrefix(command.Long, first+" ") {
		about = command.Long
	} else if command.Long != "" {
		about += "\n\n" + command.Long
	}
	text += prose(about) + "\n" + flagTable(command.LocalFlags())
	if withExamples {
		text += "\n```sh\n" + regexp.MustCompile(`(?m)^  `).ReplaceAllString(command.Example, "") + "\n```\n"
	}
	return text
}

var markup = strings.NewReplacer("*", `\*`, "<", `\<`, "~", `\~`, "|", `\|`, "$", `\$`)

// prose keeps help's plain text from being read as Markdown, and its indented lines as they are.
func prose(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "  ") {
			lines[i] = "  " + line
			continue
		}
		parts := strings.Split(line, "`")
		for j := 0; j < len(parts); j += 2 {
			parts[j] = markup.Replace(parts[j])
		}
		lines[i] = strings.Join(parts, "`")
	}
	return strings.Join(lines, "\n")
}

var variable = regexp.MustCompile(` \[\$(\w+)\]$`)

func flagTable(flags *pflag.FlagSet) string {
	var rows string
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + strings.ToUpper(value))
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		var notes string
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			notes = fmt.Sprintf(" (default: `%s`)", f.DefValue)
		}
		rows += fmt.Sprintf("| `%s` | %s |\n", name, prose(variable.ReplaceAllString(usage, "")+notes+variableNote(usage)))
	})
	if rows == "" {
		return ""
	}
	return "\n| Flag | Meaning |\n|---|---|\n" + rows
}

func variableNote(usage string) string {
	if found := variable.FindStringSubmatch(usage); found != nil {
		return "; `" + found[1] + "`"
	}
	return ""
}
