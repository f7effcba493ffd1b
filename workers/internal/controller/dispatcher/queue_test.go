package dispatcher

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

func TestARemovedAgentsQueueIsFreedWhenAllHaveLetGo(t *testing.T) {
	open := []schedule.Assignment{{Agent: "web", Task: &model.Task{Action: "a"}}}
	for last := range 4 {
		b := New()
		b.Reset(open)
		d := b.AgentQueue("web")
		watcher := d.WatchDeploys()
		d.SetPresence(model.Presence{Agent: "web", Connected: true})
		steps := []func(){
			func() { b.Dismiss("web") },
			watcher.Kill,
			func() { d.SetPresence(model.Presence{Agent: "web"}) },
			func() { b.Publish(schedule.Output{Closed: open}, map[string][]model.Ack{"web": {{Action: "a"}}}) },
		}
		for i := range steps {
			if len(b.queues) != 1 {
				t.Fatalf("with step %d last, the desk was gone after %d steps", last, i)
			}
			steps[(last+1+i)%len(steps)]()
		}
		if gone := b.Presence(); len(b.queues)+len(b.changed) != 0 || len(gone) != 1 || gone[0].Connected {
			t.Errorf("with step %d last, there are %d desks, and the scheduler is told %+v", last, len(b.queues), gone)
		}
	}
}

func TestAnAgentThatJoinsAgainKeepsItsQueue(t *testing.T) {
	b := New()
	old := b.AgentQueue("web").WatchDeploys()
	b.Dismiss("web")
	callers := b.AgentQueue("web").Callers
	old.Kill()
	if b.AgentQueue("web").Callers != callers {
		t.Error("its new worker would not hear the caller")
	}
}

func TestAWatchIsBuiltOnceAndOnlyForAnAgentThatIsThere(t *testing.T) {
	b, built := New(), 0
	queue := b.AgentQueue("web")
	watcher := queue.WatchDeploys()
	watch := schedule.Watch{Agent: "web", Resource: "a", Watch: func() model.Watch { built++; return model.Watch{} }}
	want := func(when string, reset bool, set, removed int) {
		t.Helper()
		built = 0
		if got := watcher.Take().Watches; got.Reset != reset || len(got.Set) != set || built != set || len(got.Removed) != removed {
			t.Errorf("%s, %d were built for %+v", when, built, got)
		}
	}
	b.Publish(schedule.Output{Watches: []schedule.Watch{watch}}, nil)
	want("while it is away", false, 0, 0)
	queue.SetPresence(model.Presence{Agent: "web", Connected: true})
	queue.Resend()
	want("on its arrival", true, 1, 0)
	b.Publish(schedule.Output{Watches: []schedule.Watch{watch, {Agent: "web", Resource: "b"}, watch}}, nil)
	want("after changes", false, 1, 1)
	want("with no change", false, 0, 0)
}
