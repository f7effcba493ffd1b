// Package help tells the user what to type: it checks arguments against usage lines, explains
// mistakes, suggests the name that was probably meant, and completes words in a shell.
package help

import (
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/internal/cli/session"
)

// Finish adds the checks of arguments, the help command and shell completion to a tree of commands. Call
// it once the tree is complete.
func Finish(s *session.Session, root *cobra.Command) {
	root.SetOut(s.Stdout) // completions hold names from the controller
	root.Args = NoSubcommand
	root.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	defaultToCheckArgs(root)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short, command.Long, command.Example = "Show a command's help", "", "  reeve help resource list"
		case "completion":
			describeCompletion(command)
		}
	}
	addCompletion(s, root)
}

// defaultToCheckArgs gives CheckArgs to each command in a tree that has no Args of its own.
func defaultToCheckArgs(command *cobra.Command) {
	if command.Args == nil {
		command.Args = CheckArgs
	}
	for _, child := range command.Commands() {
		defaultToCheckArgs(child)
	}
}

func describeCompletion(command *cobra.Command) {
	command.Short = "Print the script that makes a shell complete commands and names"
	command.Long = `Print the script that makes a shell complete commands, flags, environments, addresses,
agents, releases, settings and outputs. Bash needs its bash-completion package.`
	command.Args = NoSubcommand
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	examples := map[string]string{
		"bash":       "  source <(reeve completion bash)   # in ~/.bashrc",
		"fish":       "  reeve completion fish > ~/.config/fish/completions/reeve.fish",
		"powershell": "  reeve completion powershell | Out-String | Invoke-Expression",
		"zsh":        "  source <(reeve completion zsh)    # in ~/.zshrc, after compinit",
	}
	for _, shell := range command.Commands() {
		shell.Short, shell.Long, shell.Example = "Print the script for "+shell.Name(), "", examples[shell.Name()]
	}
	command.Example = firstExamples(command.Commands())
}
