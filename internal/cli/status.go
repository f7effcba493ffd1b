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
	var watch bool
	command := &cobra.Command{
		Use:   "status",
		Short: "Show where an environment stands",
		Long: `Show an environment's release, its resources and agents by status, and what is not
deployed, root causes first, and then the latest repairs. --watch keeps that up to date
until Ctrl-C: in place on a terminal, and elsewhere by printing it again on each change.`,
		Example: `  reeve status
  reeve status --watch
  reeve status -e prod --json | jq .counts`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			if watch {
				return a.watchStatus(ctx)
			}
			for update, err := range a.Client.StatusUpdates(ctx, &adminv1.WatchStatusRequest{Environment: a.Environment}) {
				if err != nil {
					return err
				}
				return a.printMessage(update.GetStatus(), a.Results.Palette.Status(update.GetStatus(), update.GetResources()))
			}
			return errors.New("the controller sent no status")
		}),
	}
	command.Flags().BoolVarP(&watch, "watch", "w", false, "keep it up to date; --json then prints each change, one a line")
	return a.withJSON(command)
}

// watchStatus prints the status whenever it changes. Once it has had an answer, it waits for a lost
// controller to come back.
func (a *app) watchStatus(ctx context.Context) error {
	out := a.Results
	inPlace := out.Animated && !a.asJSON
	show, stop := func(render.Frame) {}, func() {}
	if inPlace {
		show, stop = out.Animate()
	}
	defer stop()
	var last *adminv1.WatchStatusResponse
	var received time.Time
	lost := false
	for update, err := range a.Client.StatusUpdates(ctx, &adminv1.WatchStatusRequest{Environment: a.Environment}) {
		switch {
		case ctx.Err() != nil:
			stop()
			if !inPlace || last == nil {
				return nil
			}
			return out.Paint(out.Palette.Status(last.GetStatus(), last.GetResources())) // for the scrollback
		case err != nil && (last == nil || !client.Temporary(err)):
			return err
		case inPlace:
		case err != nil && !lost:
			a.Say("Reconnecting: %v", err)
		case err == nil:
			if lost {
				a.Say("Reconnected.")
			}
			if err := a.printChange(last, update); err != nil {
				return err
			}
		}
		lost = err != nil
		if !lost {
			last, received = update, time.Now()
		}
		if inPlace {
			show(out.Palette.Watched(last, received, lost))
		}
	}
	return nil
}

// printChange prints an update unless it would look the same as the one before, which may be nil.
func (a *app) printChange(before, now *adminv1.WatchStatusResponse) error {
	if a.asJSON {
		if proto.Equal(before.GetStatus(), now.GetStatus()) {
			return nil
		}
		return render.JSONLine(a.Stdout, now.GetStatus())
	}
	palette := a.Results.Palette
	text := palette.Status(now.GetStatus(), now.GetResources())
	if before != nil && text == palette.Status(before.GetStatus(), before.GetResources()) {
		return nil
	}
	return a.Results.Paint(render.Plain(time.Now().Format(time.DateTime)+"\n") + text + "\n")
}
