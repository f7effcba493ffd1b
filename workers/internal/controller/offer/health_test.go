package offer

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
)

func TestHealthFollowsLaterWorkWithoutFlapping(t *testing.T) {
	var last published
	for _, step := range []struct {
		what     string
		release  int
		status   model.ReleaseStatus
		resource model.Status
		want     model.ReleaseStatus
	}{
		{"a release", 1, model.ReleaseDeploying, model.Deploying, model.ReleaseDeploying},
		{"its end", 1, model.ReleaseDeployed, model.Deployed, model.ReleaseDeployed},
		{"work for a consumer", 1, model.ReleaseDeployed, model.Deploying, model.ReleaseDeployed},
		{"its failure", 1, model.ReleaseDeployed, model.Failed, degraded},
		{"a retry", 1, model.ReleaseDeployed, model.Deploying, degraded},
		{"an operator's retry", 1, model.ReleaseDeploying, model.Deploying, degraded},
		{"its success", 1, model.ReleaseDeployed, model.Deployed, model.ReleaseDeployed},
		{"another release", 2, model.ReleaseDeploying, model.Deploying, model.ReleaseDeploying},
		{"its failure", 2, model.ReleaseFailed, model.Failed, model.ReleaseFailed},
	} {
		last = last.next(model.Progress{Release: step.release, Status: step.status, Counts: map[model.Status]int{step.resource: 1}})
		if last.status != step.want {
			t.Errorf("after %s the health is %s, not %s", step.what, last.status, step.want)
		}
	}
}
