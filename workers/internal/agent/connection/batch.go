package connection

import (
	"context"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/agent/journal"
)

// batchDelay is how long results, which are safe in the journal, wait for another to share their message.
const batchDelay = 10 * time.Millisecond

// nextResults returns the next results to send, and the position of the last. Each message costs the
// controller a commit, which takes longer than a quick action. So while more actions are running than have
// ended, it waits a moment for their results too. If no other action is running, it never waits.
func nextResults(ctx context.Context, j *journal.Journal, after journal.Position, running func() int, draining <-chan struct{}) ([]model.Result, journal.Position) {
	var timeout <-chan time.Time
	for gathered := 0; ; {
		changed := j.Changed()
		results, last := j.Results(after, maxResultBytes)
		if len(results) == 0 || running == nil || len(results) >= running() {
			return results, last
		}
		if len(results) > gathered {
			gathered, timeout = len(results), time.After(batchDelay)
		}
		select {
		case <-changed:
			continue
		case <-timeout:
		case <-draining:
		case <-ctx.Done():
		}
		return results, last
	}
}
