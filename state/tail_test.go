package state

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/reeve/reeve/internal/model"
)

func TestRecentActionsAreReadAsStoredOnesAre(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.tails.life = time.Hour
	var open []model.Action
	for _, starts := range []int{2, 0, 3, 1, 0} {
		var c model.Commit
		for _, action := range open {
			action = ended(action, "fingerprint")
			action.Message, action.Ended = "odd\x00\xff", time.Unix(1e9, 1999)
			c.Ended = append(c.Ended, action)
		}
		for range starts {
			c.Started = append(c.Started, started(newResource("x.a")))
		}
		ok(t, f.Commit(ctx, &c))
		open = c.Started
	}
	last := must(f.Environment(ctx, f.env)).LastPosition
	all := f.tails.of[f.env]
	commits, stranger := all.commits, &DB{pool: f.pool, timeout: f.timeout}
	for _, all.commits = range [][]tailCommit{commits, commits[1:], commits[:2]} {
		for after := range last + 1 {
			for _, q := range []EndedQuery{{Through: last, Limit: 100}, {Through: last, Limit: 2}, {Through: after + 2, Limit: 100}} {
				q.After, q.WithDiff, q.WithLogs = after, true, true
				equal(t, "the actions", must(f.EndedActions(ctx, f.env, q)), must(stranger.EndedActions(ctx, f.env, q)))
			}
		}
	}
}

func TestATailIsShortAndHasNoGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ts := tails{life: tailLife}
		add := func(after Position, size int) {
			ts.add(1, tailCommit{after: after, through: after + 1, ended: []EndedAction{{Position: after + 1}}, size: size})
		}
		holds := func(what string, after Position, want int) {
			t.Helper()
			actions, _ := ts.read(1, after, 100, 100)
			equal(t, what, len(actions), want)
		}
		add(0, 1)
		add(1, 1)
		holds("two commits", 0, 2)
		add(2, tailBytes)
		add(3, 1)
		holds("before one that was too large", 0, 0)
		holds("after it", 3, 1)
		time.Sleep(tailLife - time.Millisecond)
		add(4, 1)
		time.Sleep(tailLife / 4)
		holds("the expired", 3, 0)
		holds("the fresh", 4, 1)
		time.Sleep(2 * tailLife)
		ts.mu.Lock()
		defer ts.mu.Unlock()
		equal(t, "what is kept in the end", ts.size+len(ts.of), 0)
	})
}
