package dispatcher

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

func TestLiveLinesAreKeptOnlyForTheSendersOpenActions(t *testing.T) {
	d := New()
	open := []schedule.Assignment{{Agent: "web", Journal: "j", Task: &model.Task{Action: "a"}}}
	log := model.LiveLog{Action: "a", Lines: make([]model.LogLine, maxLiveLines+1)}
	want := func(when string, lines int) {
		t.Helper()
		if got := len(d.LiveLogs()["a"]); got != lines {
			t.Errorf("%s: %d lines, want %d", when, got, lines)
		}
	}
	d.Reset(open)
	d.AgentQueue("db").Log("j", log)
	d.AgentQueue("web").Log("standby", log)
	want("from others", 0)
	d.AgentQueue("web").Log("j", log)
	d.Reset(open)
	want("while it is open", maxLiveLines)
	d.Publish(schedule.Output{Closed: open}, nil)
	d.AgentQueue("web").Log("j", log)
	want("once it is closed", 0)
}
