package cli

import (
	"context"
	"strconv"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) freezeCommand() *cobra.Command {
	return help.Group("freeze", "Refuse releases for a time, while repairs go on", a.freezeAddCommand(), a.freezeListCommand(), a.freezeLiftCommand())
}

func (a *app) freezeAddCommand() *cobra.Command {
	request := &adminv1.CreateFreezeRequest{}
	command := &cobra.Command{
		Use:   "add",
		Short: "Freeze an environment now, later, or on a schedule",
		Long: `While a freeze holds, the environment takes no release, no approval of what is
held, and no change of its state by hand. Repairs go on, and so does a release
that was made before. Any operator can add a freeze, and only an admin lifts one.

With no flags it holds from now until it is lifted. With --schedule it holds for
--for from each of the schedule's times, and only between --from and --until.`,
		Example: `  reeve freeze add -e prod -m 'incident 4711'
  reeve freeze add -e prod --from 2030-12-20 --until 2031-01-06 -m holidays
  reeve freeze add -e prod --schedule '0 16 * * FRI' --for 64h --zone Europe/Berlin -m weekends`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			if a.given("for") && a.given("until") && !a.given("schedule") {
				return help.UsageError(a.command, "without --schedule, give only one of --for and --until")
			}
			request.Environment = a.Environment
			created, err := a.Client.CreateFreeze(ctx, request)
			if err != nil {
				return err
			}
			return a.Print(render.Freezes([]*adminv1.Freeze{created.GetFreeze()}))
		}),
	}
	flags := command.Flags()
	flags.StringVarP(&request.Reason, "message", "m", "", "why, for those whose changes are refused")
	dateFlag(command, &request.Starts, "from", "start at this `date`, with an optional time (default: now)")
	dateFlag(command, &request.Ends, "until", "end at this `date`, with an optional time (default: when it is lifted)")
	flags.Func("for", "hold for this `duration`, such as 90m or 3d", func(text string) error {
		length, err := model.ParseDuration(text)
		if request.Length = durationpb.New(length); err != nil || length <= 0 {
			return errors.New("use a duration such as 90m or 3d")
		}
		return nil
	})
	flags.StringVar(&request.Schedule, "schedule", "", "begin again at the times of this `cron` line: minute, hour, day, month and weekday")
	flags.StringVar(&request.Zone, "zone", "", "the schedule's time `zone` (default UTC)")
	return command
}

func (a *app) freezeListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List the freezes that hold now or will later",
		Example: "  reeve freeze list -e prod",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			response, err := a.Client.ListFreezes(ctx, &adminv1.ListFreezesRequest{Environment: a.Environment})
			if err != nil {
				return err
			}
			return printItems(a, response.GetFreezes(), render.Freezes)
		}),
	})
}

func (a *app) freezeLiftCommand() *cobra.Command {
	var once bool
	command := &cobra.Command{
		Use:   "lift ID",
		Short: "End a freeze",
		Example: `  reeve freeze lift 3 -e prod
  reeve freeze lift 4 -e prod --once`,
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return "", help.UsageError(a.command, "%q is not the id of a freeze", args[0])
			}
			if _, err := a.Client.LiftFreeze(ctx, &adminv1.LiftFreezeRequest{Environment: a.Environment, Id: id, Once: once}); err != nil {
				return "", err
			}
			if once {
				return "Freeze " + args[0] + " is lifted for one window.\n", nil
			}
			return "Freeze " + args[0] + " is lifted.\n", nil
		}),
	}
	command.Flags().BoolVar(&once, "once", false, "keep its schedule, and skip only the window that is open now, or else the next one")
	return command
}
