package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

// patience is how long a follower waits for a lost controller to come back.
const timeout = 5 * time.Minute

// subject is a committed release or request.
type subject struct {
	name    string // starts a sentence, such as "Release 3"
	started time.Time
	request *adminv1.FollowRequest
}

// follow reports on a subject until nothing can move, and returns its exit code.
func (a *app) follow(ctx context.Context, c *client.Client, s subject) error {
	err := a.report(ctx, c, s)
	if err != nil && ctx.Err() != nil {
		a.say("\n%s goes on without this command. To watch it, or to let nothing new start:\n  %s\n  %s",
			s.name, a.suggest("status", "--watch"), a.suggest("env", "halt"))
		return exitWaiting
	}
	return err
}

// report shows a subject's progress, and then the summary.
func (a *app) report(ctx context.Context, c *client.Client, s subject) error {
	a.say("%s started in the environment %q.", s.name, a.environment)
	display := newDisplay(a.progress, s, a.verbose)
	defer display.close()
	s.request.WithRunning = true
	var last *adminv1.FollowResponse
	var lost time.Time
	for update, err := range c.Updates(ctx, s.request) {
		switch {
		case err == nil:
			last, lost = update, time.Time{}
			display.update(update)
		case !client.Temporary(err):
			return err
		case lost.IsZero():
			lost = time.Now()
			display.lose(err)
		case time.Since(lost) >= timeout:
			a.say("Gave up after %s: %v\n%s goes on when the controller is back.", timeout, err, s.name)
			return exitWaiting
		}
	}
	elapsed := time.Since(s.started)
	if display.close(); a.progress.animated {
		a.say("")
	}

	outcome := last.GetOutcome()
	success := "deployed"
	if s.request.GetRequest() != 0 {
		success = "finished"
	}
	summary := a.results.palette.Summary(s.name, success, last, a.logsOf(ctx, c, outcome), display.tally, elapsed)
	text := a.advice(outcome)
	if warnings := last.GetProgress().GetWarnings(); len(warnings) > 0 {
		text += "\n" + render.Warnings(warnings)
	}
	if len(outcome.GetOutputs()) > 0 {
		text += "\nOutputs:\n\n" + render.Outputs(outcome.GetOutputs())
	}
	if err := a.results.paint(summary + render.Plain(text)); err != nil {
		return err
	}
	switch model.ReleaseStatus(outcome.GetStatus()) {
	case model.ReleaseDeployed:
		return nil
	case model.ReleaseWaiting:
		return exitWaiting
	}
	return exitFailed
}

// logsOf returns the logs of the failures that the summary shows, as far as they can be
// had soon. The summary is worth printing without them.
func (a *app) logsOf(ctx context.Context, c *client.Client, outcome *adminv1.Outcome) render.Logged {
	const most, soon = 5, 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, soon)
	defer cancel()
	logged := render.Logged{}
	culprits := render.Culprits(outcome.GetResources())
	for _, resource := range culprits[:min(len(culprits), most)] {
		// The newest action may be a retry that has only begun.
		page, err := c.ListActions(ctx, &adminv1.ListActionsRequest{
			Environment: a.environment, Address: resource.GetAddress(), PageSize: 2, WithLogs: true,
		})
		if err != nil {
			break
		}
		// A resource can fail with no action, and an older one's log would then mislead.
		for _, action := range slices.Backward(page.GetActions()) {
			if action.GetAddress() == resource.GetAddress() && action.GetMessage() != "" && strings.Contains(resource.GetReason(), action.GetMessage()) {
				logged[action.GetAddress()] = action
			}
		}
	}
	return logged
}

// advice names the command that helps with each kind of trouble in an outcome.
func (a *app) advice(outcome *adminv1.Outcome) string {
	var b strings.Builder
	seen := map[model.Status]bool{}
	for _, resource := range outcome.GetResources() {
		status := model.Status(resource.GetStatus())
		if seen[status] {
			continue
		}
		seen[status] = true
		switch status {
		case model.Failed:
			fmt.Fprintf(&b, "\nWhat failed is retried by itself. To see its log, or to retry now:\n  %s\n  %s\n",
				a.suggest("resource", "logs", resource.GetAddress()), a.suggest("deploy"))
		case model.Held:
			fmt.Fprintf(&b, "\nWhat is held needs an approval. To see what would be done, and to approve all of it:\n  %s\n  %s\n",
				a.suggest("resource", "show", resource.GetAddress()), a.suggest("deploy", "--yes"))
		case model.Uncertain:
			if resource.GetType() == model.CommandType {
				seen[status] = false // its reason says what to do, and another type may follow
				continue
			}
			fmt.Fprintf(&b, "\nLook, by its arguments, whether the create that was cut off made anything. Then adopt that, or run it again:\n"+
				"  %s\n  %s\n  %s\n"+importBlocksAdvice+"\n",
				a.suggest("resource", "show", resource.GetAddress()),
				a.suggest("resource", "resolve", resource.GetAddress(), "--import", "ID"),
				a.suggest("resource", "resolve", resource.GetAddress(), "--retry"))
		}
	}
	return b.String() + a.joinAdvice(outcome.GetAbsentAgents())
}

// joinAdvice says how to join agents that have never connected.
func (a *app) joinAdvice(absent []string) string {
	if len(absent) == 0 {
		return ""
	}
	const named = 10
	var b strings.Builder
	b.WriteString("\nTo join an agent that has never connected, make its token here and run it on its host:\n")
	for _, name := range absent[:min(len(absent), named)] {
		fmt.Fprintf(&b, "  %s agent run --token \"$(%s)\"\n", shellWord(a.program), a.suggest("agent", "token", name))
	}
	if len(absent) > named {
		fmt.Fprintf(&b, "  … and %d more; a token for a glob, such as 'web-*', serves many.\n", len(absent)-named)
	}
	return b.String()
}
