package cli

import (
	"github.com/spf13/cobra"
)

// finish gives a whole tree of commands what they all share.
func (a *app) finish(root *cobra.Command) *cobra.Command {
	root.SetOut(a.stdout) // completions hold names from the controller
	root.Args = noSubcommand
	root.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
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
	a.addCompletion(root)
	return root
}

func describeCompletion(command *cobra.Command) {
	command.Short = "Print the script that makes a shell complete commands and names"
	command.Long = `Print the script that makes a shell complete commands, flags, environments, addresses,
agents, releases, settings and outputs. Bash needs its bash-completion package.`
	command.Args = noSubcommand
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
