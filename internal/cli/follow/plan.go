package follow

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/session"
)

// quickPlan is how long a plan may take before it says what it waits for.
const quickPlan = 3 * time.Second

// Plan calls PlanRelease. While that takes long, it says now and then what the plan waits for.
func Plan(ctx context.Context, s *session.Session, request *adminv1.PlanReleaseRequest) (*adminv1.PlanReleaseResponse, error) {
	request.PlanId = rand.Text()
	defer reportWaits(ctx, s, "planning", &adminv1.GetPlanProgressRequest{Environment: request.GetEnvironment(), PlanId: request.GetPlanId()})()
	return s.Client.PlanRelease(ctx, request)
}

// Check says now and then why a call that checks a configuration waits, until stop is called.
func Check(ctx context.Context, s *session.Session, environment string) (stop func()) {
	return reportWaits(ctx, s, "checking", &adminv1.GetPlanProgressRequest{Environment: environment})
}

// Import is Check for a state import.
func Import(ctx context.Context, s *session.Session, environment string) (stop func()) {
	return reportWaits(ctx, s, "importing", &adminv1.GetPlanProgressRequest{Environment: environment})
}

func reportWaits(ctx context.Context, s *session.Session, doing string, request *adminv1.GetPlanProgressRequest) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var reporter sync.WaitGroup
	reporter.Go(func() { pollWaits(ctx, s, doing, request) })
	return func() {
		cancel()
		reporter.Wait()
	}
}

func pollWaits(ctx context.Context, s *session.Session, doing string, progressRequest *adminv1.GetPlanProgressRequest) {
	for pause, lastLine := quickPlan, time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		progress, _ := s.Client.GetPlanProgress(ctx, progressRequest) // the plan's own call reports any trouble
		switch {
		case progress.GetWaitsFor() != "":
			s.Say("Still %s: waiting for %s.", doing, progress.GetWaitsFor())
			pause, lastLine = longestSilence, time.Now()
		case time.Since(lastLine) >= longestSilence+quickPlan:
			s.Say("Still %s: waiting for the controller.", doing)
			pause, lastLine = longestSilence, time.Now()
		default:
			pause = time.Second // a controller that forwards the plan has an answer only for the second call
		}
	}
}
