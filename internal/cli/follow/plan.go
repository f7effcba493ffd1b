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
	progressRequest := &adminv1.GetPlanProgressRequest{Environment: request.GetEnvironment(), PlanId: request.GetPlanId()}
	var reporter sync.WaitGroup
	defer reporter.Wait()
	planning, stop := context.WithCancel(ctx)
	defer stop()
	reporter.Go(func() { reportPlanProgress(planning, s, progressRequest) })
	return s.Client.PlanRelease(ctx, request)
}

func reportPlanProgress(ctx context.Context, s *session.Session, progressRequest *adminv1.GetPlanProgressRequest) {
	for pause, lastLine := quickPlan, time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		progress, _ := s.Client.GetPlanProgress(ctx, progressRequest) // the plan's own call reports any trouble
		switch {
		case progress.GetWaitsFor() != "":
			s.Say("Still planning: waiting for %s.", progress.GetWaitsFor())
			pause, lastLine = longestSilence, time.Now()
		case time.Since(lastLine) >= longestSilence+quickPlan:
			s.Say("Still planning: waiting for the controller.")
			pause, lastLine = longestSilence, time.Now()
		default:
			pause = time.Second // a controller that forwards the plan has an answer only for the second call
		}
	}
}
