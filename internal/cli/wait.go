package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
)

// finalAnswerTimeout is how long after --timeout the controller may take to say what is not deployed.
const finalAnswerTimeout = 10 * time.Second

func (a *app) waitCommand() *cobra.Command {
	var timeout time.Duration
	var agent string
	command := &cobra.Command{
		Use:   "wait",
		Short: "Wait until every declared resource is deployed",
		Long: `Wait until every declared resource is deployed, through failures, retries and
restarts of the controller. One that is drifted or unverified is not deployed.
Exits 3 if the timeout comes first.`,
		Example: `  reeve wait --timeout 5m
  reeve wait --agent 'web-*'`,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			if timeout < 0 {
				return help.UsageError(a.command, "--timeout is negative")
			}
			var deadline time.Time
			if a.given("timeout") {
				deadline = time.Now().Add(timeout)
				var cancel context.CancelFunc
				ctx, cancel = context.WithDeadline(ctx, deadline.Add(finalAnswerTimeout))
				defer cancel()
			}
			response, err := a.wait(ctx, &adminv1.WaitRequest{Environment: a.Environment, Agent: agent}, deadline)
			if err != nil && !errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return err
			}
			response = cmp.Or(response, &adminv1.WaitResponse{})
			text := "Everything is deployed.\n"
			if !response.GetDeployed() {
				a.Say("Still waiting after %s.", timeout)
				text = render.Unsettled(response.GetResources())
			}
			if err := a.printMessage(response, render.Plain(text)); err != nil || response.GetDeployed() {
				return err
			}
			return session.ExitWaiting
		}),
	}
	command.Flags().DurationVar(&timeout, "timeout", 0, "give up after this long; 0s only looks (default: never)")
	command.Flags().StringVar(&agent, "agent", "", "wait only for the agents that match this `glob`")
	return a.withJSON(command)
}

// wait calls Wait again and again while the controller is away, until the deadline. With no deadline it
// gives up only if it has never reached the controller.
func (a *app) wait(ctx context.Context, request *adminv1.WaitRequest, deadline time.Time) (*adminv1.WaitResponse, error) {
	const pause = 200 * time.Millisecond
	reached := false
	for attempt := 0; ; attempt++ {
		if !deadline.IsZero() {
			request.Timeout = durationpb.New(max(0, time.Until(deadline)))
		}
		response, err := a.Client.Wait(ctx, request)
		if !client.Temporary(err) {
			return response, err
		}
		reached = reached || !errors.Is(err, client.ErrUnreachable)
		if attempt == 0 && (reached || !deadline.IsZero()) {
			a.Say("Reconnecting: %v", err)
		}
		switch {
		case !reached && !time.Now().Before(deadline):
			return nil, err
		case !deadline.IsZero() && !time.Now().Before(deadline):
			return &adminv1.WaitResponse{}, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}
