package drift

import (
	"container/heap"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"time"
	"unique"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
)

// isTimed reports whether a watch with this task is checked by the timetable, and not in sweeps.
func isTimed(task model.Task) bool { return task.Provider.Source.IsBuiltIn() }

// watch is one resource that is checked.
type watch struct {
	model.Watch
	// due moves on only when a check has ended, so a check that is cut off is made again.
	due   time.Time
	index int                // in the timetable, while it is there
	stop  context.CancelFunc // set while a check runs
	lane  model.ProviderName // set while it waits in one
	stale bool               // the check that runs may have missed a change

	// visibleBy is the time until which a read that finds no object is repeated instead of believed.
	visibleBy time.Time
	// types keeps one copy of each type's text, which is long and the same for thousands.
	types [3]unique.Handle[string]
	// account is nil unless its values are large.
	account *memory.Account
}

func (w *watch) take(given model.Watch, now time.Time) {
	w.release()
	if weight := given.Task.Weight().Whole(); weight >= model.LargeValue {
		if w.account = memory.Process().KeepIfAmple(); w.account.Set(weight) != nil {
			given = given.WithoutValues()
		}
	}
	w.Watch, w.visibleBy = given, now.Add(given.Task.VisibilityTimeout)
	share := func(i int, value *model.Value) {
		w.types[i] = unique.Make(value.Type)
		value.Type = w.types[i].Value()
	}
	share(0, &w.Task.Config)
	share(1, &w.Task.Provider.Config)
	if prior := given.Task.Prior; prior != nil {
		w.Task.Prior = new(*prior)
		share(2, &w.Task.Prior.Value)
	}
}

// release gives the memory of the watch's values back.
func (w *watch) release() {
	if w.account != nil {
		w.account.Close()
		w.account = nil
	}
}

// plan returns the task of a check that begins now.
func (w *watch) plan(now time.Time) model.Task {
	task := w.Task
	task.VisibilityTimeout = max(0, w.visibleBy.Sub(now))
	return task
}

// stopCheck cancels the check that is running, if any. Its finding is not reported.
func (w *watch) stopCheck() {
	if w.stop != nil {
		w.stop()
	}
}

// advance sets the next due time after now. Checks that were missed are not made up for.
func (w *watch) advance(now time.Time) {
	if !w.due.After(now) {
		w.due = w.due.Add((now.Sub(w.due)/w.Interval + 1) * w.Interval)
	}
}

// firstDelay returns the time to a resource's first check. Its id picks a fixed moment in each interval of
// the wall clock. That spreads the checks out, and a restart of the agent does not shift them.
func firstDelay(id model.ResourceID, interval time.Duration, now time.Time) time.Duration {
	sum := sha256.Sum256([]byte(id))
	span := uint64(interval)
	moment := binary.BigEndian.Uint64(sum[:]) % span
	return time.Duration((moment + span - uint64(now.UnixNano())%span) % span)
}

// timetable is a heap of the watches that are not due yet, the earliest first.
type timetable []*watch

func (t *timetable) add(w *watch) { heap.Push(t, w) }

// remove does nothing if the watch is elsewhere.
func (t *timetable) remove(w *watch) {
	if w.index < len(*t) && (*t)[w.index] == w {
		heap.Remove(t, w.index)
	}
}

func (t *timetable) Len() int           { return len(*t) }
func (t *timetable) Less(i, j int) bool { return (*t)[i].due.Before((*t)[j].due) }

func (t *timetable) Swap(i, j int) {
	s := *t
	s[i], s[j] = s[j], s[i]
	s[i].index, s[j].index = i, j
}

func (t *timetable) Push(item any) {
	w := item.(*watch)
	w.index = len(*t)
	*t = append(*t, w)
}

func (t *timetable) Pop() any {
	s, last := *t, len(*t)-1
	w := s[last]
	s[last], *t = nil, s[:last]
	return w
}
