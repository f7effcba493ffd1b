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

// told is what consumers have last been told.
type told struct {
	release int
	status  model.ReleaseStatus
}

// next returns what they are to be told now. Work that is under way is news only in a new
// release: telling of each step for one consumer would cost as much as they are many.
func (last told) next(p model.Progress) told {
	same := p.Release == last.release
	switch {
	case p.Status == model.ReleaseDeploying && same:
		return last
	case p.Status != model.ReleaseDeployed:
	case slices.ContainsFunc(stuck, func(status model.Status) bool { return p.Counts[status] > 0 }):
		return told{p.Release, degraded}
	case last.status == degraded && same && p.Counts[model.Deploying] > 0:
		return last // a retry may fail again
	}
	return told{p.Release, p.Status}
}
