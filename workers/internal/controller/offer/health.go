package offer

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// degraded is the health of an offer whose release was deployed, and whose later work,
// such as that for a new consumer, is stuck. Unlike a failed release it is no reason for
// the other consumers to stop expecting their replies.
const degraded model.ReleaseStatus = "degraded"

var stuck = []model.Status{model.Failed, model.Unavailable, model.Uncertain, model.Held}

// published is the health that consumers were last sent.
type published struct {
	release int
	status  model.ReleaseStatus
}

// next returns the health to send now. Work that is under way is published only for a new release.
// Otherwise each step for one consumer would cause a message to all of them.
func (last published) next(p model.Progress) published {
	same := p.Release == last.release
	switch {
	case p.Status == model.ReleaseDeploying && same:
		return last
	case p.Status != model.ReleaseDeployed:
	case slices.ContainsFunc(stuck, func(status model.Status) bool { return p.Counts[status] > 0 }):
		return published{p.Release, degraded}
	case last.status == degraded && same && p.Counts[model.Deploying] > 0:
		return last // a retry may fail again
	}
	return published{p.Release, p.Status}
}
