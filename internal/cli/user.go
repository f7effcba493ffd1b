package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) userCommand() *cobra.Command {
	return help.Group("user", "Manage users, their roles and their tokens",
		a.userAddCommand(), a.userGrantCommand(), a.userListCommand(), a.userShowCommand(),
		a.userTokenCommand(), a.userRevokeCommand(), a.userRemoveCommand())
}

// withNewToken makes a command print the token that create returns, and returns the command.
func (a *app) withNewToken(command *cobra.Command, create func(context.Context, *adminv1.CreateTokenRequest) (string, error)) *cobra.Command {
	request := &adminv1.CreateTokenRequest{}
	var lifetime time.Duration
	command.RunE = a.printing(func(ctx context.Context, args []string) (string, error) {
		request.User = args[0]
		if a.given("ttl") {
			if lifetime <= 0 {
				return "", help.UsageError(command, "--ttl must be above zero; leave it out for a token that never expires")
			}
			request.Lifetime = durationpb.New(lifetime)
		}
		token, err := create(ctx, request)
		return token + "\n", err
	})
	command.Flags().DurationVar(&lifetime, "ttl", 0, "how long the token lasts, such as 720h (default: until it is revoked)")
	command.Flags().StringVar(&request.Note, "note", "", "a `text` that says what the token is for")
	return command
}

func (a *app) userAddCommand() *cobra.Command {
	return a.withNewToken(&cobra.Command{
		Use:   "add NAME",
		Short: "Add a user, and print their token",
		Long: `Add a user, and print their token, which cannot be shown again. They see nothing
until "reeve user grant" gives them a role.`,
		Example: `  reeve user add alice
  reeve user add ci --ttl 720h --note 'deploy pipeline'`,
	}, func(ctx context.Context, r *adminv1.CreateTokenRequest) (string, error) {
		response, err := a.Client.CreateUser(ctx, &adminv1.CreateUserRequest{User: r.GetUser(), Lifetime: r.GetLifetime(), Note: r.GetNote()})
		return response.GetToken(), err
	})
}

func (a *app) userTokenCommand() *cobra.Command {
	return a.withNewToken(&cobra.Command{
		Use:     "token NAME",
		Short:   "Print another token for a user",
		Long:    "Print another token for a user. Their earlier ones stay valid until they are revoked.",
		Example: "  reeve user token alice --ttl 24h --note laptop",
	}, func(ctx context.Context, r *adminv1.CreateTokenRequest) (string, error) {
		response, err := a.Client.CreateToken(ctx, r)
		return response.GetToken(), err
	})
}

func (a *app) userGrantCommand() *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:   "grant NAME ROLE",
		Short: "Set a user's role in an environment, over all, or on a registered checkpoint",
		Long: `Set a user's role in the environment, over all, or on a name in the registry of
checkpoints. It replaces the one that they had there.

  viewer    reads everything but sensitive values, release files and state
  planner   also plans and proposes
  operator  also reads those, and applies, approves, deploys, pauses and manages checkpoints
  admin     also manages environments, users, agents' tokens, grants and workers
  none      takes the grant back`,
		Example: `  reeve user grant alice operator -e production
  reeve user grant alice viewer --all
  reeve user grant alice viewer --checkpoint web
  reeve user grant alice none -e production`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			request := &adminv1.SetGrantRequest{User: args[0], Role: args[1], Scope: &adminv1.SetGrantRequest_Environment{Environment: a.Environment}}
			switch registered := a.given("checkpoint"); {
			case all && registered:
				return "", help.UsageError(a.command, "give only one of --all and --checkpoint")
			case all && a.given("env"):
				return "", help.UsageError(a.command, "give only one of --all and --env")
			case all:
				request.Scope = &adminv1.SetGrantRequest_All{All: true}
			case registered:
				request.Scope = &adminv1.SetGrantRequest_Checkpoint{Checkpoint: a.checkpoint}
			}
			response, err := a.Client.SetGrant(ctx, request)
			return render.Granted(request, response), err
		}),
	}
	command.Flags().BoolVar(&all, "all", false, "over all environments, now and later")
	command.Flags().StringVar(&a.checkpoint, "checkpoint", "", "on this `name` in the registry, whatever its environment")
	return command
}

func (a *app) userListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List users with their roles",
		Example: "  reeve user list --json",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			return printList(a, a.Client.Users(ctx, &adminv1.ListUsersRequest{}), render.Users)
		}),
	})
}

func (a *app) userShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "show [NAME]",
		Short: "Show a user's roles and tokens, by default your own",
		Example: `  reeve user show
  reeve user show alice`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			caller, err := a.Client.GetCaller(ctx, &adminv1.GetCallerRequest{})
			user := caller.GetUser()
			if err == nil && len(args) > 0 {
				var response *adminv1.GetUserResponse
				response, err = a.Client.GetUser(ctx, &adminv1.GetUserRequest{User: args[0]})
				user = response.GetUser()
			}
			if err != nil {
				return err
			}
			return a.printMessage(user, render.Plain(render.User(user, caller.GetTokenId())))
		}),
	})
}

func (a *app) userRevokeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "revoke NAME [TOKEN_ID]",
		Short: "Void all of a user's tokens at once, or one",
		Long: `Void all of a user's tokens, or the one with an id from "reeve user show". Their open
calls and console sessions end, and the join tokens that were made with them are void.
Agents that have joined stay. The user keeps their roles, for a token that is made later.

If no admin has a token left, restart a controller: it writes a new admin.token.`,
		Example: `  reeve user revoke alice
  reeve user revoke alice 3f2a9c1e07b4`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			response, err := a.Client.RevokeTokens(ctx, &adminv1.RevokeTokensRequest{User: args[0], TokenId: optional(args, 1)})
			if err != nil {
				return "", err
			}
			text := render.Revoked(args[0], response.GetTokens(), response.GetJoinTokens())
			if args[0] == "admin" {
				text += "If a controller's admin.token is void now, its next start writes a new one.\n"
			}
			return text, nil
		}),
	}
}

func (a *app) userRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME",
		Short:   "Revoke a user's tokens, drop their roles and free their name",
		Long:    "Revoke a user's tokens, drop their roles and free their name. The audit trail keeps what they did.",
		Example: "  reeve user remove alice",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			response, err := a.Client.RemoveUser(ctx, &adminv1.RemoveUserRequest{User: args[0]})
			return render.Revoked(args[0], response.GetTokens(), response.GetJoinTokens()) + "The user is removed.\n", err
		}),
	}
}
