package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
)

func (a *app) sourceCommand() *cobra.Command {
	return help.Group("source", "Follow a branch of a git repository", a.sourceSetCommand(), a.sourceShowCommand(), a.sourceRemoveCommand())
}

func (a *app) sourceSetCommand() *cobra.Command {
	request := &adminv1.SetSourceRequest{}
	var interval time.Duration
	var readCredential bool
	command := &cobra.Command{
		Use:   "set URL",
		Short: "Have the controller follow a branch, and propose each new commit",
		Long: `Have the controller follow a branch. Each commit that changes the configuration becomes
a proposal. With --auto it becomes a release, if it destroys nothing durable and the
environment's rules allow that.

This replaces all of an earlier source's settings. Its credential stays if the URL does.
The secret for the repository's webhook is printed once, the first time.`,
		Example: `  reeve source set https://git.example.com/ops/infra.git --branch main --dir prod
  reeve source set https://git.example.com/ops/infra.git --branch main --auto --credential < token.txt`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if request.GetBranch() == "" {
				return help.UsageError(a.command, "name the branch with --branch")
			}
			request.Environment, request.Repository, request.Interval = a.Environment, args[0], durationpb.New(interval)
			if readCredential {
				token, err := terminal.ReadSecret(ctx, "Access token: ")
				if err != nil {
					return err
				}
				request.Credential = &token
			}
			response, err := a.Client.SetSource(ctx, request)
			if err != nil {
				return err
			}
			a.Say("The environment follows %s. `reeve source show -e %s` tells what became of its newest commit.", request.GetBranch(), a.Environment)
			if response.GetWebhookSecret() == "" {
				return nil
			}
			a.Say("This secret is for a webhook of the repository that posts to /hooks/%s, and cannot be shown again.", a.Environment)
			return a.Print(response.GetWebhookSecret() + "\n")
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Branch, "branch", "", "the `name` of the branch to follow")
	flags.StringVar(&request.Dir, "dir", ".", "the root module's `folder` in the repository")
	flags.StringArrayVar(&request.VarFiles, "var-file", nil, "a `file` of variables in the repository, by its path from --dir; may be repeated")
	flags.BoolVar(&request.Auto, "auto", false, "release a commit that destroys nothing durable, with no proposal")
	flags.StringVar(&request.Forge, "forge", "", "also plan pull requests, on this `kind` of forge: github, gitlab or gitea")
	flags.DurationVar(&interval, "interval", time.Minute, "the `time` between two looks at the branch")
	flags.BoolVar(&readCredential, "credential", false, "read an access token for the repository from stdin; an empty line removes it")
	flags.BoolVar(&request.NewWebhookSecret, "new-webhook-secret", false, "replace the webhook's secret, and print the new one")
	return command
}

func (a *app) sourceShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show",
		Short:   "Show the source, and what became of its newest commit",
		Example: "  reeve source show -e prod",
		RunE: showing(a, render.Source, func(ctx context.Context, _ []string) (*adminv1.GetSourceResponse, error) {
			return a.Client.GetSource(ctx, &adminv1.GetSourceRequest{Environment: a.Environment})
		}),
	})
}

func (a *app) sourceRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "remove",
		Short:   "Stop following the source",
		Long:    "Stop following the source, and forget its credential. Resources, variables and open proposals stay.",
		Example: "  reeve source remove -e prod",
		RunE: a.printing(func(ctx context.Context, _ []string) (string, error) {
			_, err := a.Client.RemoveSource(ctx, &adminv1.RemoveSourceRequest{Environment: a.Environment})
			return fmt.Sprintf("The environment %s no longer follows a source.\n", a.Environment), err
		}),
	}
}
