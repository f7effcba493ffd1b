package notifier

import (
	"testing"
	"time"

	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state/webhookdb"
)

func TestWhenAnOutboxIsDue(t *testing.T) {
	now := time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)
	at := func(seconds time.Duration) time.Time { return now.Add(seconds * time.Second) }
	for name, c := range map[string]struct {
		outbox  webhookdb.Outbox
		seconds time.Duration
	}{
		"an event waits for others":       {webhookdb.Outbox{FirstDue: now, LastDue: now}, 2},
		"each one extends the wait":       {webhookdb.Outbox{FirstDue: at(-20), LastDue: at(-1)}, 1},
		"a storm has ended":               {webhookdb.Outbox{FirstDue: at(-20), LastDue: at(-2)}, 0},
		"a storm goes on":                 {webhookdb.Outbox{FirstDue: at(-30), LastDue: now}, 0},
		"an agent is within its grace":    {webhookdb.Outbox{FirstDue: at(25)}, 27},
		"a new message":                   {webhookdb.Outbox{Message: &webhook.Message{}, FirstDue: now, LastDue: now}, 0},
		"later events do not hurry a try": {webhookdb.Outbox{Message: &webhook.Message{}, RetryAt: at(60), FirstDue: at(-90), LastDue: at(-90)}, 60},
	} {
		c.outbox.Now = now
		if wait, pending := untilDue(c.outbox); !pending || wait != c.seconds*time.Second {
			t.Errorf("%s: got %v and %v, want %d seconds", name, wait, pending, c.seconds)
		}
	}
	if _, pending := untilDue(webhookdb.Outbox{Now: now}); pending {
		t.Error("an empty outbox has a timer")
	}
}

func TestPausesDoubleUpToALimit(t *testing.T) {
	for failures, want := range map[int]time.Duration{1: time.Second, 4: 8 * time.Second, 10: longestPause, 100_000: longestPause} {
		if got := pauseAfter(failures); got != want {
			t.Errorf("after %d failures: got %v, want %v", failures, got, want)
		}
	}
}
