package help

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

var flagNameKinds = map[string]nameKind{
	"env": environments, "agent": agents, "release": releases, "data": folders, "provider-dir": folders, "provider-cache": folders,
}

// choicesOf returns the values of a flag that takes one of a few.
func choicesOf(command *cobra.Command, flag string) []string {
	switch group := strings.Fields(command.CommandPath() + " -")[1]; {
	case flag == "level" || flag == "log-level":
		return []string{"debug", "info", "warn", "error"}
	case flag == "log-format":
		return []string{"console", "json"}
	case flag == "status" && group == "release":
		return words(model.ReleaseDeploying, model.ReleaseDeployed, model.ReleaseFailed, model.ReleaseWaiting, model.ReleaseSuperseded)
	case flag == "status" && command.CommandPath() == "reeve resource list":
		return words(model.Statuses()...)
	case group != "action" && group != "resource":
		return nil
	case flag == "status":
		return words(model.Deploying, model.Deployed, model.Failed, model.Unavailable, model.Uncertain, model.Pending)
	case flag == "change":
		return words(model.Unchanged, model.Created, model.Updated, model.Replaced, model.Destroyed)
	}
	return nil
}

func words[Word ~string](list ...Word) (texts []string) {
	for _, word := range list {
		texts = append(texts, string(word))
	}
	return texts
}

// addCompletion registers completions for the arguments and flags of a tree of commands, except where a
// command has its own.
func addCompletion(s *session.Session, command *cobra.Command) {
	if command.ValidArgsFunction == nil && len(command.ValidArgs) == 0 {
		command.ValidArgsFunction = func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return complete(command.Context(), s, nameKindOf(command, len(args)), typed)
		}
	}
	register := func(flag *pflag.Flag) {
		var completion cobra.CompletionFunc
		if choices := choicesOf(command, flag.Name); choices != nil {
			completion = cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
		} else if kind, ok := flagNameKinds[flag.Name]; ok {
			completion = func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
				return complete(command.Context(), s, kind, typed)
			}
		} else {
			return
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, completion) // it fails if the flag has its own
	}
	command.Flags().VisitAll(register)
	command.PersistentFlags().VisitAll(register)
	for _, child := range command.Commands() {
		addCompletion(s, child)
	}
}

// complete returns the names of one kind that start with what was typed. It reports no error, since that
// would land in the middle of the user's line.
func complete(ctx context.Context, s *session.Session, kind nameKind, typed string) ([]string, cobra.ShellCompDirective) {
	const plain = cobra.ShellCompDirectiveNoFileComp
	switch kind {
	case anything:
		return nil, plain
	case folders:
		return nil, cobra.ShellCompDirectiveFilterDirs
	case files:
		return nil, cobra.ShellCompDirectiveDefault
	case settings:
		var keys []string
		for _, name := range startingWith(typed, listNames(ctx, s, kind, "")) {
			keys = append(keys, name+"=")
		}
		return keys, plain | cobra.ShellCompDirectiveNoSpace
	}
	if _, err := s.Connect(); err != nil {
		return nil, plain
	}
	defer s.Client.Close()
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	names := startingWith(typed, listNames(ctx, s, kind, typed))
	if kind == addresses {
		names = nextLevel(typed, names)
	}
	return names, plain | cobra.ShellCompDirectiveKeepOrder
}

func startingWith(typed string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) })
}

// nextLevel shortens addresses to the next module or block after what was typed, so that a shell does not
// list thousands of instances. If that leaves only one, it adds the level below too.
func nextLevel(typed string, all []string) (completions []string) {
	for shortest := len(typed); ; {
		var level []string
		seen := map[string]bool{}
		for _, address := range all {
			chain := enclosing(address)
			if i := slices.IndexFunc(chain, func(name string) bool { return len(name) >= shortest }); i >= 0 && !seen[chain[i]] {
				seen[chain[i]], level = true, append(level, chain[i])
			}
		}
		completions = append(completions, level...)
		if len(level) != 1 {
			return completions
		}
		shortest = len(level[0]) + 1
	}
}
