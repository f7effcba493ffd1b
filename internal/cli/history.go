package cli

import (
	"context"
	"io"
	"os"
	"strconv"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) resourceHistoryCommand() *cobra.Command {
	var asJSON bool
	var limit uint16
	command := &cobra.Command{
		Use:   "history ADDRESS",
		Short: "Show how a resource's object has changed, newest first",
		Long: `Show how a resource's object has changed, newest first. It follows the resource
across renames, and works for one that is gone.`,
		Example: `  reeve resource history 'host_file.conf["web-1"]'`,
		Args:    asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			versions, err := collect(c.Versions(ctx, &adminv1.ListVersionsRequest{
				Environment: a.environment, Address: args[0], PageSize: pageSize(limit),
			}), int(limit))
			if err != nil {
				return err
			}
			if asJSON {
				return render.HistoryJSON(a.stdout, versions)
			}
			if len(versions) == 0 {
				a.say("%s has had no object yet.", args[0])
			}
			return printPainted(render.History(versions, hasColour(os.Stdout)))
		}),
	}
	command.Flags().Uint16Var(&limit, "limit", 0, "only this `many` (default: all)")
	jsonFlag(command, &asJSON)
	return command
}

// printPainted writes past a.stdout, which would escape the colours of text that is safe already.
func printPainted(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func (a *app) releaseCommand() *cobra.Command {
	return group("release", "Look at releases, and compare them", a.releaseListCommand(), a.releaseShowCommand(), a.releaseDiffCommand())
}

func (a *app) releaseListCommand() *cobra.Command {
	request := &adminv1.ListReleasesRequest{}
	var asJSON bool
	var limit uint16
	command := &cobra.Command{
		Use:     "list",
		Short:   "List releases, newest first",
		Example: `  reeve release list --limit 10`,
		Args:    asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, _ []string) error {
			request.Environment, request.PageSize = a.environment, pageSize(limit)
			return printList(a, c.Releases(ctx, request), int(limit), asJSON, render.Releases)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Status, "status", "", "only this `status`: deploying, deployed, failed, waiting or superseded")
	flags.StringVar(&request.Author, "author", "", "only those that this `user` made")
	flags.StringVar(&request.Sort, "sort", "", "the `order`: -number (default) or number")
	flags.Uint16Var(&limit, "limit", 0, "only this `many` (default: all)")
	jsonFlag(command, &asJSON)
	return command
}

func (a *app) releaseShowCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "show RELEASE",
		Short:   "Show a release's status, providers, variables and files",
		Example: `  reeve release show 7`,
		Args:    asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			numbers, err := releaseNumbers(args)
			if err != nil {
				return err
			}
			detail, err := c.GetRelease(ctx, &adminv1.GetReleaseRequest{Environment: a.environment, Number: numbers[0]})
			if err != nil {
				return err
			}
			if asJSON {
				return render.ReleaseJSON(a.stdout, detail)
			}
			return a.print(render.Release(detail))
		}),
	}
	jsonFlag(command, &asJSON)
	return command
}

func (a *app) releaseDiffCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "diff FROM TO",
		Short: "Show the files, variables and resources that differ between two releases",
		Long: `Show the files, variables and resources that differ between two releases. Resources
are compared as they were when each release gave way to the next.`,
		Example: `  reeve release diff 6 7`,
		Args:    asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			numbers, err := releaseNumbers(args)
			if err != nil {
				return err
			}
			comparison, err := c.Comparison(ctx, &adminv1.CompareReleasesRequest{Environment: a.environment, From: numbers[0], To: numbers[1]})
			if err != nil {
				return err
			}
			if asJSON {
				return render.ComparisonJSON(a.stdout, comparison)
			}
			return printPainted(render.Comparison(comparison, hasColour(os.Stdout)))
		}),
	}
	jsonFlag(command, &asJSON)
	return command
}

func releaseNumbers(args []string) ([]int32, error) {
	numbers := make([]int32, len(args))
	for i, text := range args {
		number, err := strconv.ParseInt(text, 10, 32)
		if err != nil || number < 1 {
			return nil, errors.Errorf("%q is not the number of a release; `reeve release list` shows them all", text)
		}
		numbers[i] = int32(number)
	}
	return numbers, nil
}

// asOfFlag refuses 0, which the API takes for the present.
func asOfFlag(command *cobra.Command, release *int32) {
	command.Flags().Func("release", "as things were when the release with this `number` gave way to the next", func(text string) error {
		numbers, err := releaseNumbers([]string{text})
		if err == nil {
			*release = numbers[0]
		}
		return err
	})
}
