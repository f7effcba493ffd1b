package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
)

func (a *app) agentLabelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "label NAME KEY=VALUE...",
		Short: "Set or remove an agent's labels",
		Long: `Set labels of an agent that has joined. KEY- removes one. Each data "reeve_agents"
follows at once, with no release. So an agent that loses a label loses the resources
that it had for it: disposable ones are destroyed, and durable ones are held.`,
		Example: `  reeve agent label web-1 role=web zone=a
  reeve agent label web-1 zone-`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			set, remove, err := a.parseLabels(args[1:])
			if err != nil {
				return "", err
			}
			_, err = a.Client.UpdateAgent(ctx, &adminv1.UpdateAgentRequest{Environment: a.Environment, Name: args[0], Labels: set, RemoveLabels: remove})
			return fmt.Sprintf("The labels of the agent %q are changed.\n", args[0]), err
		}),
	}
}

// parseLabels reads words of the forms KEY=VALUE and KEY-.
func (a *app) parseLabels(words []string) (set map[string]string, remove []string, err error) {
	set = map[string]string{}
	for _, word := range words {
		key, value, isPair := strings.Cut(word, "=")
		_, repeated := set[key]
		switch removed, isRemoval := strings.CutSuffix(word, "-"); {
		case repeated:
			return nil, nil, help.UsageError(a.command, "the label %q is given twice", key)
		case isPair:
			set[key] = value
		case isRemoval:
			remove = append(remove, removed)
		default:
			return nil, nil, help.UsageError(a.command, "%q is no label: write KEY=VALUE", word)
		}
	}
	return set, remove, nil
}
