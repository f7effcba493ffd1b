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
	root.InitDefaultCompletionCmd()
	setDefaults(root)
	root.InitDefaultHelpCmd()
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

// setDefaults makes each command in a tree check its arguments, and each group show its help. Cobra alone
// would answer a misspelt subcommand with help and exit code 0.
func setDefaults(command *cobra.Command) {
	if command.HasSubCommands() {
		command.Args = noSubcommand
	} else if command.Args == nil {
		command.Args = CheckArgs
	}
	if !command.Runnable() {
		command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	}
	for _, child := range command.Commands() {
		setDefaults(child)
	}
}

func describeCompletion(command *cobra.Command) {
	command.Short = "Print the script that makes a shell complete commands and names"
	command.Long = `Print the script that makes a shell complete commands, flags, environments, addresses,
agents, releases, settings and outputs. Bash needs its bash-completion package.`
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
