package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) ssoCommand() *cobra.Command {
	return help.Group("sso", "Let people and CI jobs sign in through OpenID Connect",
		a.ssoSetCommand(), a.ssoGrantCommand(), a.ssoListCommand(), a.ssoLinkCommand(), a.ssoUnlinkCommand(), a.ssoRemoveCommand())
}

func (a *app) ssoSetCommand() *cobra.Command {
	request := &adminv1.SetIssuerRequest{}
	var clientID, audience, secretFile string
	var lifetime time.Duration
	command := &cobra.Command{
		Use:   "set ISSUER URL",
		Short: "Add an issuer, or replace its settings",
		Long: `Add an OpenID Connect issuer under a name, or replace all the settings of that one. With
--client-id people sign in through it, to the console and with "reeve login --sso". With
--job-audience CI jobs do, with "reeve login --job". Nobody gets in until "reeve sso grant"
gives them a role, or "reeve sso link" a user.`,
		Example: `  reeve sso set company https://id.example.com --client-id reeve --client-secret-file secret.txt --scope groups
  reeve sso set github https://token.actions.githubusercontent.com --job-audience https://reeve.example.com`,
		RunE: a.printing(func(ctx context.Context, args []string) (_ string, err error) {
			switch {
			case (clientID == "") == (audience == ""):
				return "", help.UsageError(a.command, "give either --client-id, for people, or --job-audience")
			case a.given("ttl") && lifetime <= 0:
				return "", help.UsageError(a.command, "--ttl must be above zero")
			case a.given("client-secret-file"):
				if request.ClientSecret, err = readClientSecret(secretFile); err != nil {
					return "", errors.Annotate(err, "--client-secret-file")
				}
			}
			if a.given("ttl") {
				request.Lifetime = durationpb.New(lifetime)
			}
			request.Name, request.IssuerUrl, request.ForJobs, request.Audience = args[0], args[1], audience != "", clientID+audience
			response, err := a.Client.SetIssuer(ctx, request)
			return render.IssuerSet(request, response), err
		}),
	}
	flags := command.Flags()
	flags.StringVar(&clientID, "client-id", "", "for people: the `id` under which Reeve is registered there")
	flags.StringVar(&secretFile, "client-secret-file", "", "for people: the `file` with that client's secret (default: a public client)")
	flags.StringSliceVar(&request.Scopes, "scope", nil, "for people: also ask for this `scope`, such as groups; may be repeated")
	flags.StringVar(&request.NameClaim, "name-claim", "", "for people: the `claim` that names a new user (default: preferred_username, or else email)")
	flags.StringVar(&audience, "job-audience", "", "for jobs: the `audience` that their ID tokens must have")
	flags.DurationVar(&lifetime, "ttl", 0, "how long a sign-in lasts, up to 168h (default: 12h, or 1h for jobs)")
	return command
}

func readClientSecret(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	secret := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	// OAuth allows only printable ASCII.
	if secret == "" || strings.ContainsFunc(secret, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", errors.Errorf("%s must hold the secret alone, as one line of UTF-8", path)
	}
	return secret, nil
}

func (a *app) ssoGrantCommand() *cobra.Command {
	var all bool
	claims := map[string]string{}
	require := func(name, pattern string) error {
		if _, repeated := claims[name]; repeated {
			return errors.Errorf("a rule asks for %s only once; for either of two values, make two rules", name)
		}
		claims[name] = pattern
		return nil
	}
	command := &cobra.Command{
		Use:   "grant ISSUER ROLE",
		Short: "Set the role of a group, or of whoever has some claims",
		Long: `Set the role, in the environment or over all, of those who sign in through an issuer
with all of some claims. In a value, * stands for any text. The roles are those of
"reeve user grant", and none removes the rule.

A new rule counts from the next sign-in. A changed or removed one counts at once.`,
		Example: `  reeve sso grant company operator --group platform -e production
  reeve sso grant company viewer --claim 'email=*@example.com' --all
  reeve sso grant github operator --claim repository=acme/infra --claim ref=refs/heads/main -e production`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			request := &adminv1.SetRuleRequest{Issuer: args[0], Role: args[1], Claims: claims, Scope: &adminv1.SetRuleRequest_Environment{Environment: a.Environment}}
			switch {
			case len(claims) == 0:
				return "", help.UsageError(a.command, "give --group or --claim")
			case all && a.given("env"):
				return "", help.UsageError(a.command, "give only one of --all and --env")
			case all:
				request.Scope = &adminv1.SetRuleRequest_All{All: true}
			}
			_, err := a.Client.SetRule(ctx, request)
			return render.RuleSet(request), err
		}),
	}
	command.Flags().BoolVar(&all, "all", false, "over all environments, now and later")
	command.Flags().Func("group", "for the members of this `group`; short for --claim groups=GROUP", func(group string) error { return require("groups", group) })
	command.Flags().Func("claim", "for those with this claim, as `NAME=VALUE`; may be repeated", func(text string) error {
		name, pattern, _ := strings.Cut(text, "=") // the controller refuses an empty half
		return require(name, pattern)
	})
	return command
}

func (a *app) ssoListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List the issuers and their rules",
		Example: "  reeve sso list",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			response, err := a.Client.ListIssuers(ctx, &adminv1.ListIssuersRequest{})
			if err != nil {
				return err
			}
			return printItems(a, response.GetIssuers(), render.Issuers)
		}),
	})
}

func (a *app) ssoLinkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "link ISSUER SUBJECT USER",
		Short: "Say which existing user a person is",
		Long: `Say that the person whom an issuer knows by a subject is an existing user. From then on
they sign in as that user, with its roles and those of their groups. Without a link,
no sign-in reaches a user that it has not made. One that is refused shows its subject.`,
		Example: "  reeve sso link company 00u1a2b3c4 alice",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.LinkIdentity(ctx, &adminv1.LinkIdentityRequest{Issuer: args[0], Subject: args[1], User: args[2]})
			return fmt.Sprintf("%s at %s signs in as %s.\n", args[1], args[0], args[2]), err
		}),
	}
}

func (a *app) ssoUnlinkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "unlink ISSUER SUBJECT",
		Short:   "Take back a person's link to a user, and end their sign-ins",
		Example: "  reeve sso unlink company 00u1a2b3c4",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.LinkIdentity(ctx, &adminv1.LinkIdentityRequest{Issuer: args[0], Subject: args[1]})
			return fmt.Sprintf("%s at %s is linked to no user.\n", args[1], args[0]), err
		}),
	}
}

func (a *app) ssoRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove ISSUER",
		Short:   "Remove an issuer with its rules, and end its sign-ins",
		Long:    "Remove an issuer with its rules, and void the tokens and sessions that it gave. Users keep their own roles and tokens.",
		Example: "  reeve sso remove company",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			_, err := a.Client.RemoveIssuer(ctx, &adminv1.RemoveIssuerRequest{Name: args[0]})
			return fmt.Sprintf("Removed the issuer %s.\n", args[0]), err
		}),
	}
}
