package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reeve/reeve/internal/model"
)

var flagVocabularies = map[string]vocabulary{
	"env": environments, "agent": agents, "release": releases, "data": folders, "provider-dir": folders, "provider-cache": folders,
}

// choicesOf returns the values of a flag that takes one of a few.
func choicesOf(command *cobra.Command, flag string) []string {
	switch group := strings.Fields(command.CommandPath() + " -")[1]; {
	case flag == "level" || flag == "log-level":
		return logLevels
	case flag == "log-format":
		return logFormats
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

// addCompletion teaches a command and those below it what their arguments and flags
// take, unless they say so themselves.
func (a *app) addCompletion(command *cobra.Command) {
	if command.ValidArgsFunction == nil && len(command.ValidArgs) == 0 {
		command.ValidArgsFunction = func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return a.complete(command.Context(), vocabularyOf(command, len(args)), typed)
		}
	}
	register := func(flag *pflag.Flag) {
		var complete cobra.CompletionFunc
		if choices := choicesOf(command, flag.Name); choices != nil {
			complete = cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
		} else if v, ok := flagVocabularies[flag.Name]; ok {
			complete = func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
				return a.complete(command.Context(), v, typed)
			}
		} else {
			return
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, complete) // it fails if the flag has its own
	}
	command.Flags().VisitAll(register)
	command.PersistentFlags().VisitAll(register)
	for _, child := range command.Commands() {
		a.addCompletion(child)
	}
}

// complete says nothing of errors, which would land in the middle of a line being typed.
func (a *app) complete(ctx context.Context, v vocabulary, typed string) ([]string, cobra.ShellCompDirective) {
	const plain = cobra.ShellCompDirectiveNoFileComp
	switch v {
	case anything:
		return nil, plain
	case folders:
		return nil, cobra.ShellCompDirectiveFilterDirs
	case files:
		return nil, cobra.ShellCompDirectiveDefault
	case settings:
		var keys []string
		for _, name := range startingWith(typed, a.names(ctx, nil, v, "")) {
			keys = append(keys, name+"=")
		}
		return keys, plain | cobra.ShellCompDirectiveNoSpace
	}
	c, _, err := a.connect()
	if err != nil {
		return nil, plain
	}
	defer c.Close()
	ctx, cancel := context.WithTimeout(ctx, lookupTime)
	defer cancel()
	names := startingWith(typed, a.names(ctx, c, v, typed))
	if v == addresses {
		names = nextLevel(typed, names)
	}
	return names, plain | cobra.ShellCompDirectiveKeepOrder
}

func startingWith(typed string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) })
}

// nextLevel offers modules and blocks in place of all that they hold, until only one is
// left. It then offers that one, and the level below it.
func nextLevel(typed string, all []string) (offered []string) {
	for shortest := len(typed); ; {
		var level []string
		seen := map[string]bool{}
		for _, address := range all {
			chain := holders(address)
			if i := slices.IndexFunc(chain, func(name string) bool { return len(name) >= shortest }); i >= 0 && !seen[chain[i]] {
				seen[chain[i]], level = true, append(level, chain[i])
			}
		}
		if offered = append(offered, level...); len(level) != 1 {
			return offered
		}
		shortest = len(level[0]) + 1
	}
}
