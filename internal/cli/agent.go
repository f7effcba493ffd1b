package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/seal"
)

func (a *app) agentCommand() *cobra.Command {
	return help.Group("agent", "Run an agent, and manage an environment's agents",
		a.agentRunCommand(), a.agentTokenCommand(), a.agentListCommand(), a.agentLabelCommand(),
		a.agentPauseCommand("pause", true, "Let an agent finish what it runs, and give it nothing new"),
		a.agentPauseCommand("resume", false, "End an agent's pause"),
		a.agentRevokeCommand(), a.agentRemoveCommand(), a.agentUnsealCommand())
}

func (a *app) agentTokenCommand() *cobra.Command {
	var lifetime, forgetAfter time.Duration
	var pairs []string
	command := &cobra.Command{
		Use:   "token NAME_OR_GLOB",
		Short: "Print a token with which an agent joins",
		Long: `Print a join token for one agent's name, or for a glob. One for a glob claims
only names that are unused, and never "default".

--label and --forget-after count for each name that joins for the first time.`,
		Example: `  reeve agent token web-1
  reeve agent token 'web-*' --ttl 1h
  reeve agent token 'web-*' --label role=web --forget-after 30m`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			if lifetime <= 0 {
				return "", help.UsageError(a.command, "--ttl must be above zero")
			}
			labels, removed, err := a.parseLabels(pairs)
			if err != nil {
				return "", err
			} else if len(removed) > 0 {
				return "", help.UsageError(a.command, "--label takes KEY=VALUE")
			}
			response, err := a.Client.CreateJoinToken(ctx, &adminv1.CreateJoinTokenRequest{
				Environment: a.Environment, Name: args[0], Lifetime: durationpb.New(lifetime),
				Labels: labels, ForgetAfter: durationpb.New(forgetAfter),
			})
			if err != nil {
				return "", err
			}
			// The note is only for a terminal, since a script may capture both outputs as the token.
			if a.Progress.Animated && namesOnlyLoopback(response.GetToken()) {
				a.Say("Note: this token works only on the controller's own host. For others, start that with --listen :7420, or set --advertise.")
			}
			return response.GetToken() + "\n", nil
		}),
	}
	command.Flags().DurationVar(&lifetime, "ttl", 24*time.Hour, "how long the token can be used to join")
	command.Flags().StringArrayVar(&pairs, "label", nil, "a label for the agents that join, as `KEY=VALUE`; may be repeated")
	command.Flags().DurationVar(&forgetAfter, "forget-after", 0, "remove such an agent once it has been away so long (default: never)")
	return command
}

func namesOnlyLoopback(text string) bool {
	token, err := auth.ParseToken(text)
	return err == nil && !slices.ContainsFunc(token.Addresses, func(address string) bool {
		parsed, _ := netip.ParseAddrPort(address) // a name is not known to be loopback
		return !parsed.Addr().IsLoopback()
	})
}

func (a *app) agentListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List agents",
		Example: "  reeve agent list --json",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			return printList(a, a.Client.Agents(ctx, &adminv1.ListAgentsRequest{Environment: a.Environment}), render.Agents)
		}),
	})
}

func (a *app) agentPauseCommand(verb string, paused bool, short string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " NAME",
		Short:   short,
		Example: fmt.Sprintf("  reeve agent %s web-1", verb),
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.UpdateAgent(ctx, &adminv1.UpdateAgentRequest{Environment: a.Environment, Name: args[0], Paused: &paused})
			return fmt.Sprintf("The agent %q is %sd.\n", args[0], verb), err
		}),
	}
}

func (a *app) agentRevokeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "revoke NAME",
		Short: "Shut an agent out at once",
		Long: `Void an agent's credentials and the join tokens for exactly its name. Its processes
lose their links and exit. Its resources stay, and wait for it. Only a new token for
exactly that name lets it back.

Given a glob, this voids the join tokens that were made for that glob, and no agent.`,
		Example: "  reeve agent revoke web-1",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			name := args[0]
			text := fmt.Sprintf("The agent %q is revoked. A token from `%s` lets it back.\n", name, a.Suggest("agent", "token", name))
			if strings.Contains(name, "*") {
				text = fmt.Sprintf("The join tokens for %q are revoked. Agents that have joined with them stay.\n", name)
			}
			_, err := a.Client.RevokeAgent(ctx, &adminv1.RevokeAgentRequest{Environment: a.Environment, Name: name})
			return text, err
		}),
	}
}

func (a *app) agentRemoveCommand() *cobra.Command {
	var forget bool
	command := &cobra.Command{
		Use:   "remove NAME",
		Short: "Revoke an agent and free its name",
		Long: `Revoke an agent and free its name, which a token for a glob can then claim again.
This destroys nothing. It is refused while the agent has objects or a running action,
unless --forget is given.`,
		Example: `  reeve agent remove web-1
  reeve agent remove web-1 --forget   # its host is gone for good`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			removed, err := a.Client.RemoveAgent(ctx, &adminv1.RemoveAgentRequest{Environment: a.Environment, Name: args[0], Forget: forget})
			return render.AgentRemoval(args[0], removed), err
		}),
	}
	command.Flags().BoolVar(&forget, "forget", false, "stop tracking its objects, and leave them as they are")
	return command
}

func (a *app) agentUnsealCommand() *cobra.Command {
	var keyFile string
	command := &cobra.Command{
		Use:   "unseal FILE",
		Short: "Print a sealed file from an agent's data folder",
		Long: `Print the copy of a file that a host_file overwrote, the output of a
host_process that has a sensitive argument, or a result that the controller refused.
Run it on the agent's host, as a user who may read the agent's key. It needs no controller.`,
		Example: `  reeve agent unseal agent/processes/ID.log.sealed
  reeve agent unseal --seal-key-file /etc/reeve/agent.key COPY.sealed >motd`,
		RunE: func(_ *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			keys, err := seal.LoadKeyFile(cmp.Or(keyFile, filepath.Join(filepath.Dir(args[0]), "..", "agent.key")))
			if errors.Is(err, errors.NotFound) && keyFile == "" {
				return errors.Errorf("%v; name the agent's with --seal-key-file, which under systemd is /etc/reeve/agent.key", err)
			} else if err != nil {
				return err
			}
			return errors.Annotatef(keys[0].OpenStream(a.exactOutput(), file), "some or all of %s is left out", args[0])
		},
	}
	command.Flags().StringVar(&keyFile, "seal-key-file", "", "the `file` with the agent's key (default: agent.key in the data folder that holds FILE)")
	return command
}
