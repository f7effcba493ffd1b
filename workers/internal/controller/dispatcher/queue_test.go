package dispatcher

import (
	"testing"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
)

func TestARemovedAgentsQueueIsFreedWhenAllHaveLetGo(t *testing.T) {
	open := []schedule.Assignment{{Agent: "web", Task: &model.Task{Action: "a"}}}
	for last := range 4 {
		d := New()
		d.Reset(open)
		q := d.AgentQueue("web")
		watcher := q.WatchDeploys()
		q.SetPresence(model.Presence{Agent: "web", Connected: true})
		steps := []func(){
			func() { d.RemoveAgent("web") },
			watcher.Kill,
			func() { q.SetPresence(model.Presence{Agent: "web"}) },
			func() { d.Publish(schedule.Output{Closed: open}, map[string][]model.Ack{"web": {{Action: "a"}}}) },
		}
		for i := range steps {
			if len(d.queues) != 1 {
				t.Fatalf("with step %d last, the queue was gone after %d steps", last, i)
			}
			steps[(last+1+i)%len(steps)]()
		}
		if gone := d.Presence(); len(d.queues)+len(d.changed) != 0 || len(gone) != 1 || gone[0].Connected {
			t.Errorf("with step %d last, there are %d queues, and the scheduler is told %+v", last, len(d.queues), gone)
		}
	}
}

func TestAnAgentThatJoinsAgainKeepsItsQueue(t *testing.T) {
	d := New()
	old := d.AgentQueue("web").WatchDeploys()
	d.RemoveAgent("web")
	callers := d.AgentQueue("web").Links
	old.Kill()
	if d.AgentQueue("web").Links != callers {
		t.Error("its new worker would not hear the caller")
	}
}

func TestAWatchIsBuiltOnceAndOnlyForAnAgentThatIsThere(t *testing.T) {
	d, built := New(), 0
	queue := d.AgentQueue("web")
	watcher := queue.WatchDeploys()
	watch := schedule.Watch{Agent: "web", Resource: "a", Watch: func() model.Watch { built++; return model.Watch{} }}
	want := func(when string, reset bool, set, removed int) {
		t.Helper()
		built = 0
		if got := watcher.Take().Watches; got.Reset != reset || len(got.Set) != set || built != set || len(got.Removed) != removed {
			t.Errorf("%s, %d were built for %+v", when, built, got)
		}
	}
	d.Publish(schedule.Output{Watches: []schedule.Watch{watch}}, nil)
	want("while it is away", false, 0, 0)
	queue.SetPresence(model.Presence{Agent: "web", Connected: true})
	queue.Resend()
	want("on its arrival", true, 1, 0)
	d.Publish(schedule.Output{Watches: []schedule.Watch{watch, {Agent: "web", Resource: "b"}, watch}}, nil)
	want("after changes", false, 1, 1)
	want("with no change", false, 0, 0)
}
