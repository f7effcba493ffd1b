package cli

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/security/auth"
)

func (a *app) agentCommand() *cobra.Command {
	return help.Group("agent", "Run an agent, and manage an environment's agents",
		a.agentRunCommand(), a.agentTokenCommand(), a.agentListCommand(),
		a.agentPauseCommand("pause", true, "Let an agent finish what it runs, and give it nothing new"),
		a.agentPauseCommand("resume", false, "End an agent's pause"),
		a.agentRevokeCommand(), a.agentRemoveCommand(), a.agentUnsealCommand())
}

func (a *app) agentTokenCommand() *cobra.Command {
	var lifetime time.Duration
	command := &cobra.Command{
		Use:   "token NAME_OR_GLOB",
		Short: "Print a token with which an agent joins",
		Long: `Print a join token for one agent's name, or for a glob. One for a glob claims
only names that are unused, and never "default".`,
		Example: `  reeve agent token web-1
  reeve agent token 'web-*' --ttl 1h`,
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		if lifetime <= 0 {
			return help.UsageError(command, errors.New("--ttl must be above zero"))
		}
		response, err := c.CreateJoinToken(ctx, &adminv1.CreateJoinTokenRequest{
			Environment: a.Environment, Name: args[0], Lifetime: durationpb.New(lifetime),
		})
		if err != nil {
			return err
		}
		// The note is only for a terminal, since a script may capture both outputs as the token.
		if a.Progress.Animated && namesOnlyLoopback(response.GetToken()) {
			a.Say("Note: this token works only on the controller's own host. For others, start that with --listen :7420, or set --advertise.")
		}
		return a.Print(response.GetToken() + "\n")
	})
	command.Flags().DurationVar(&lifetime, "ttl", 24*time.Hour, "how long the token can be used to join")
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
		RunE: a.connected(func(ctx context.Context, c *client.Client, _ []string) error {
			return printList(a, c.Agents(ctx, &adminv1.ListAgentsRequest{Environment: a.Environment}), render.Agents)
		}),
	})
}

func (a *app) agentPauseCommand(verb string, paused bool, short string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " NAME",
		Short:   short,
		Example: fmt.Sprintf("  reeve agent %s web-1", verb),
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			if _, err := c.UpdateAgent(ctx, &adminv1.UpdateAgentRequest{Environment: a.Environment, Name: args[0], Paused: &paused}); err != nil {
				return err
			}
			return a.Printf("The agent %q is %sd.\n", args[0], verb)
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
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			name := args[0]
			if _, err := c.RevokeAgent(ctx, &adminv1.RevokeAgentRequest{Environment: a.Environment, Name: name}); err != nil {
				return err
			}
			if strings.Contains(name, "*") {
				return a.Printf("The join tokens for %q are revoked. Agents that have joined with them stay.\n", name)
			}
			return a.Printf("The agent %q is revoked. A token from `%s` lets it back.\n", name, a.Suggest("agent", "token", name))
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
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			removed, err := c.RemoveAgent(ctx, &adminv1.RemoveAgentRequest{Environment: a.Environment, Name: args[0], Forget: forget})
			if err != nil {
				return err
			}
			return a.Print(render.AgentRemoval(args[0], removed))
		}),
	}
	command.Flags().BoolVar(&forget, "forget", false, "stop tracking its objects, and leave them as they are")
	return command
}
