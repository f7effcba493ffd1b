package cli

import (
	"cmp"
	"context"
	"strconv"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) resourceHistoryCommand() *cobra.Command {
	return a.withLimit(&cobra.Command{
		Use:   "history ADDRESS",
		Short: "Show how a resource's object has changed, newest first",
		Long: `Show how a resource's object has changed, newest first. It follows the resource
across renames, and works for one that is gone.`,
		Example: `  reeve resource history 'host_file.conf["web-1"]'`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			versions, err := collect(a.Client.Versions(ctx, &adminv1.ListVersionsRequest{
				Environment: a.Environment, Address: args[0], PageSize: pageSize(a.limit),
			}), int(a.limit))
			if err != nil {
				return err
			}
			if a.asJSON {
				return render.JSONList(a.Stdout, versions)
			}
			if len(versions) == 0 {
				a.Say("%s has had no object yet.", args[0])
			}
			return a.Results.Paint(a.Results.Palette.History(versions))
		}),
	})
}

func (a *app) releaseCommand() *cobra.Command {
	return help.Group("release", "Look at releases, and compare them", a.releaseListCommand(), a.releaseShowCommand(), a.releaseDiffCommand())
}

func (a *app) releaseListCommand() *cobra.Command {
	request := &adminv1.ListReleasesRequest{}
	command := &cobra.Command{
		Use:     "list",
		Short:   "List releases, newest first",
		Example: `  reeve release list --limit 10`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			request.Environment, request.PageSize = a.Environment, pageSize(a.limit)
			return printList(a, a.Client.Releases(ctx, request), render.Releases)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Status, "status", "", "only this `status`: deploying, deployed, failed, waiting or superseded")
	flags.StringVar(&request.Author, "author", "", "only those that this `user` made")
	flags.StringVar(&request.Sort, "sort", "", "the `order`: -number (default) or number")
	return a.withLimit(command)
}

func (a *app) releaseShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show RELEASE",
		Short:   "Show a release's status, providers, variables and files",
		Example: `  reeve release show 7`,
		RunE: showing(a, render.Release, func(ctx context.Context, args []string) (*adminv1.GetReleaseResponse, error) {
			number, err := releaseNumber(args[0])
			if err != nil {
				return nil, err
			}
			return a.Client.GetRelease(ctx, &adminv1.GetReleaseRequest{Environment: a.Environment, Number: number})
		}),
	})
}

func (a *app) releaseDiffCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "diff FROM TO",
		Short: "Show the files, variables and resources that differ between two releases",
		Long: `Show the files, variables and resources that differ between two releases. Resources
are compared as they were when each release gave way to the next.`,
		Example: `  reeve release diff 6 7`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			from, fromErr := releaseNumber(args[0])
			to, toErr := releaseNumber(args[1])
			if err := cmp.Or(fromErr, toErr); err != nil {
				return err
			}
			comparison, err := a.Client.Comparison(ctx, &adminv1.CompareReleasesRequest{Environment: a.Environment, From: from, To: to})
			if err != nil {
				return err
			}
			return a.printMessage(comparison, a.Results.Palette.Comparison(comparison))
		}),
	})
}

func releaseNumber(text string) (int32, error) {
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil || number < 1 {
		return 0, errors.Errorf("%q is not the number of a release; `reeve release list` shows them all", text)
	}
	return int32(number), nil
}

// asOfFlag adds --release. It refuses 0, which the API would take to mean the present.
func asOfFlag(command *cobra.Command, release *int32) {
	command.Flags().Func("release", "as things were when the release with this `number` gave way to the next", func(text string) (err error) {
		*release, err = releaseNumber(text)
		return err
	})
}
