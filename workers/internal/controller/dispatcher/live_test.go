package dispatcher

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

func TestLiveLinesAreKeptOnlyForTheSendersOpenActions(t *testing.T) {
	b := New()
	open := []schedule.Assignment{{Agent: "web", Journal: "j", Task: &model.Task{Action: "a"}}}
	log := model.LiveLog{Action: "a", Lines: make([]model.LogLine, maxLiveLines+1)}
	want := func(when string, lines int) {
		t.Helper()
		if got := len(b.LiveLogs()["a"]); got != lines {
			t.Errorf("%s: %d lines, want %d", when, got, lines)
		}
	}
	b.Reset(open)
	b.AgentQueue("db").Log("j", log)
	b.AgentQueue("web").Log("standby", log)
	want("from others", 0)
	b.AgentQueue("web").Log("j", log)
	b.Reset(open)
	want("while it is open", maxLiveLines)
	b.Publish(schedule.Output{Closed: open}, nil)
	b.AgentQueue("web").Log("j", log)
	want("once it is closed", 0)
}
