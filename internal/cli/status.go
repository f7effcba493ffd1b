package cli

import (
	"context"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) statusCommand() *cobra.Command {
	var asJSON, watch bool
	command := &cobra.Command{
		Use:   "status",
		Short: "Show where an environment stands",
		Long: `Show an environment's release, its resources and agents by status, and what is not
deployed, root causes first, and then the latest repairs. --watch keeps that up to date
until Ctrl-C: in place on a terminal, and elsewhere by printing it again on each change.`,
		Example: `  reeve status
  reeve status --watch
  reeve status -e prod --json | jq .counts`,
		Args: asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, _ []string) error {
			if watch {
				return a.watchStatus(ctx, c, asJSON)
			}
			for update, err := range c.StatusUpdates(ctx, &adminv1.WatchStatusRequest{Environment: a.environment}) {
				if err != nil {
					return err
				}
				if asJSON {
					return render.JSON(a.stdout, update.GetStatus())
				}
				return a.results.paint(a.results.palette.Status(update.GetStatus(), update.GetResources()))
			}
			return errors.New("the controller sent no status")
		}),
	}
	command.Flags().BoolVarP(&watch, "watch", "w", false, "keep it up to date; --json then prints each change, one a line")
	jsonFlag(command, &asJSON)
	return command
}

// watchStatus outlasts a controller's absence, unless it never saw one.
func (a *app) watchStatus(ctx context.Context, c *client.Client, asJSON bool) error {
	out := a.results
	inPlace := out.animated && !asJSON
	show, stop := func(render.Frame) {}, func() {}
	if inPlace {
		show, stop = out.animate()
	}
	defer stop()
	var last *adminv1.WatchStatusResponse
	var received time.Time
	lost := false
	for update, err := range c.StatusUpdates(ctx, &adminv1.WatchStatusRequest{Environment: a.environment}) {
		switch {
		case ctx.Err() != nil:
			if stop(); !inPlace || last == nil {
				return nil
			}
			return out.paint(out.palette.Status(last.GetStatus(), last.GetResources())) // for the scrollback
		case err != nil && (last == nil || !client.Temporary(err)):
			return err
		case inPlace:
		case err != nil && !lost:
			a.say("Reconnecting: %v", err)
		case err == nil:
			if lost {
				a.say("Reconnected.")
			}
			if err := a.printChange(last, update, asJSON); err != nil {
				return err
			}
		}
		if lost = err != nil; !lost {
			last, received = update, time.Now()
		}
		if inPlace {
			show(out.palette.Watched(last, received, lost))
		}
	}
	return nil
}

// printChange prints an update unless it reads as the one before it, which may be nil.
func (a *app) printChange(before, now *adminv1.WatchStatusResponse, asJSON bool) error {
	if asJSON {
		if proto.Equal(before.GetStatus(), now.GetStatus()) {
			return nil
		}
		return render.JSONLine(a.stdout, now.GetStatus())
	}
	palette := a.results.palette
	text := palette.Status(now.GetStatus(), now.GetResources())
	if before != nil && text == palette.Status(before.GetStatus(), before.GetResources()) {
		return nil
	}
	return a.results.paint(render.Plain(time.Now().Format(time.DateTime)+"\n") + text + "\n")
}
