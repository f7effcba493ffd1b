package board

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

func TestARemovedAgentsDeskIsFreedWhenAllHaveLetGo(t *testing.T) {
	open := []schedule.Assignment{{Agent: "web", Task: model.Task{Action: "a"}}}
	for last := range 4 {
		b := New()
		b.Reset(open)
		d := b.Desk("web")
		watcher := d.WatchDeploys()
		d.SetPresence(model.Presence{Agent: "web", Connected: true})
		steps := []func(){
			func() { b.Dismiss("web") },
			watcher.Kill,
			func() { d.SetPresence(model.Presence{Agent: "web"}) },
			func() { b.Publish(schedule.Output{Closed: open}, map[string][]model.Ack{"web": {{Action: "a"}}}) },
		}
		for i := range steps {
			if len(b.desks) != 1 {
				t.Fatalf("with step %d last, the desk was gone after %d steps", last, i)
			}
			steps[(last+1+i)%len(steps)]()
		}
		if gone := b.Presence(); len(b.desks)+len(b.changed) != 0 || len(gone) != 1 || gone[0].Connected {
			t.Errorf("with step %d last, there are %d desks, and the scheduler is told %+v", last, len(b.desks), gone)
		}
	}
}

func TestAnAgentThatJoinsAgainKeepsItsDesk(t *testing.T) {
	b := New()
	old := b.Desk("web").WatchDeploys()
	b.Dismiss("web")
	callers := b.Desk("web").Callers
	old.Kill()
	if b.Desk("web").Callers != callers {
		t.Error("its new worker would not hear the caller")
	}
}
