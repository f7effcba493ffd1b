// Package follow shows the progress of a plan, a release or a request while the controller works on
// it, and then its outcome with advice on what to do next.
package follow

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

// reconnectTimeout is how long Report waits for a lost controller to come back.
const reconnectTimeout = 5 * time.Minute

// Subject is the committed release or request that is followed.
type Subject struct {
	Name    string // starts a sentence, such as "Release 3"
	Started time.Time
	Request *adminv1.FollowRequest
}

// Run is Report for a command that the user may interrupt. After Ctrl-C it says that the work goes on.
func Run(ctx context.Context, s *session.Session, subject Subject) error {
	err := Report(ctx, s, subject)
	if err != nil && ctx.Err() != nil {
		s.Say("\n%s goes on without this command. To watch it, or to let nothing new start:\n  %s\n  %s",
			subject.Name, s.Suggest("status", "--watch"), s.Suggest("env", "halt"))
		return session.ExitWaiting
	}
	return err
}

// Report shows a subject's progress until nothing can move, and then its summary. Unless all went well, it
// returns the exit code as an error.
func Report(ctx context.Context, s *session.Session, subject Subject) error {
	s.Say("%s started in the environment %q.", subject.Name, s.Environment)
	display := newDisplay(s.Progress, subject, s.Verbose)
	defer display.close()
	subject.Request.WithRunning = true
	var last *adminv1.FollowResponse
	var lost time.Time
	for update, err := range s.Client.Updates(ctx, subject.Request) {
		switch {
		case err == nil:
			last, lost = update, time.Time{}
			display.update(update)
		case !client.Temporary(err):
			return err
		case lost.IsZero():
			lost = time.Now()
			display.disconnected(err)
		case time.Since(lost) >= reconnectTimeout:
			s.Say("Gave up after %s: %v\n%s goes on when the controller is back.", reconnectTimeout, err, subject.Name)
			return session.ExitWaiting
		}
	}
	elapsed := time.Since(subject.Started)
	display.close()
	if s.Progress.Animated {
		s.Say("")
	}

	outcome := last.GetOutcome()
	success := "deployed"
	if subject.Request.GetRequest() != 0 {
		success = "finished"
	}
	summary := s.Results.Palette.Summary(subject.Name, success, last, failureLogs(ctx, s, outcome), display.tally, elapsed)
	text := advice(s, outcome)
	if warnings := last.GetProgress().GetWarnings(); len(warnings) > 0 {
		text += "\n" + render.Warnings(warnings)
	}
	if len(outcome.GetOutputs()) > 0 {
		text += "\nOutputs:\n\n" + render.Outputs(outcome.GetOutputs())
	}
	if err := s.Results.Paint(summary + render.Plain(text)); err != nil {
		return err
	}
	switch model.ReleaseStatus(outcome.GetStatus()) {
	case model.ReleaseDeployed:
		return nil
	case model.ReleaseWaiting:
		return session.ExitWaiting
	}
	return session.ExitFailed
}

// failureLogs fetches the logs of the first failures that the summary shows. It gives up early on any
// trouble, since the summary is worth printing without them.
func failureLogs(ctx context.Context, s *session.Session, outcome *adminv1.Outcome) render.ActionsByAddress {
	const most, soon = 5, 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, soon)
	defer cancel()
	logged := render.ActionsByAddress{}
	failed := render.FailedResources(outcome.GetResources())
	for _, resource := range failed[:min(len(failed), most)] {
		// The newest action may be a retry that has only begun.
		page, err := s.Client.ListActions(ctx, &adminv1.ListActionsRequest{
			Environment: s.Environment, Address: resource.GetAddress(), PageSize: 2, WithLogs: true,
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
