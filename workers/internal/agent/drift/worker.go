package drift

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
)

const (
	// checkTimeout keeps a provider that never answers from holding its place for ever.
	checkTimeout = 5 * time.Minute
	// logInterval is the least time between two lines about failed checks.
	logInterval = time.Minute
)

// lane holds the checks of one model.Lane that are due, so that a slow
// provider delays no other's.
type lane struct {
	running int
	waiting []*watch
}

// Start starts the worker that runs the checks.
func (c *Checker) Start(context.Context, *actors.Node) (actors.Worker, error) {
	return catacomb.Go(func(ctx context.Context) error {
		defer c.closeSessions()
		var checks sync.WaitGroup
		defer checks.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		watched := &pathWatcher{open: c.newWatcher, wake: c.wake, warn: c.warnUnwatched}
		defer watched.close()
		c.mu.Lock()
		for id := range c.watches {
			c.markPathStale(id)
		}
		c.mu.Unlock()
		for ctx.Err() == nil {
			c.syncPaths(watched)
			var due <-chan time.Time
			if next, ok := c.step(ctx, &checks, time.Now()); ok {
				due = time.After(time.Until(next))
			}
			select {
			case <-due:
			case <-c.wake:
			case <-ctx.Done():
			}
		}
		return nil
	}), nil
}

// step begins the checks that are due and have room. It returns when the next one is due, if any is.
func (c *Checker) step(ctx context.Context, checks *sync.WaitGroup, now time.Time) (time.Time, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.timetable) > 0 && !c.timetable[0].due.After(now) {
		w := c.timetable[0]
		c.timetable.remove(w)
		c.queue(w, w.Task.Lane())
	}
	for name, l := range c.lanes {
		for len(l.waiting) > 0 && l.running < c.capacity(name) {
			w := l.waiting[0]
			l.waiting[0], l.waiting = nil, l.waiting[1:]
			if w.lane == name { // otherwise checkNow has moved it to another lane
				w.lane = ""
				c.begin(ctx, checks, l, w, now)
			}
		}
		if l.running == 0 {
			delete(c.lanes, name)
		}
	}
	c.advanceSweeps(checks)
	if len(c.timetable) == 0 {
		return time.Time{}, false
	}
	return c.timetable[0].due, true
}

func (c *Checker) queue(w *watch, name model.ProviderName) {
	if c.lanes[name] == nil {
		c.lanes[name] = &lane{}
	}
	c.lanes[name].waiting, w.lane = append(c.lanes[name].waiting, w), name
}

// capacity returns how many checks may run at once on a provider configuration. That is half as many as
// actions may, and only one while any action runs there.
func (c *Checker) capacity(name model.ProviderName) int {
	if name == changedLane || name == arrivedLane {
		return immediateCapacity
	}
	if c.config.Actions.Using(name) {
		return 1
	}
	return max(1, c.parallelism/2)
}

func (c *Checker) begin(ctx context.Context, checks *sync.WaitGroup, l *lane, w *watch, now time.Time) {
	if c.watches[w.Task.Resource] != w {
		return
	}
	task, inspect := w.plan(now), c.config.Inspect
	if c.config.Actions.Acting(task.Resource) {
		c.scheduleNext(w, now)
		return
	}
	if w.TooLarge {
		inspect = refuseTooLarge
	} else if !isTimed(task) {
		s := c.sweeps[task.Provider.Name]
		task.Provider, inspect = s.provider, c.sessionOf(s).Inspect
	}
	ctx, stop := context.WithCancel(ctx)
	w.stop, w.stale = stop, false
	l.running++
	checks.Go(func() {
		defer stop()
		found := handler.Finding(task, c.check(ctx, task, inspect))
		c.mu.Lock()
		defer c.mu.Unlock()
		l.running--
		w.stop = nil
		c.wake.Notify()
		now := time.Now()
		switch {
		case c.watches[task.Resource] != w:
			return
		case ctx.Err() == nil:
			c.report(w, found, now)
			c.scheduleNext(w, now)
		case isTimed(task): // the check was cancelled, and the watch is still due
			c.timetable.add(w)
		default:
			c.queue(w, task.Provider.Name)
		}
		if w.stale {
			c.checkNow(w, changedLane)
		}
	})
}

func refuseTooLarge(_ context.Context, task model.Task, _ string) model.Result {
	return handler.Untouched(task, model.Errored, errors.Errorf(
		"its agent has no room to keep its values, within a memory cap of %d MiB; give that more memory and raise its GOMEMLIMIT", memory.Process().Cap()>>20))
}

// scheduleNext puts a watch back in the timetable, or leaves it for the next sweep.
func (c *Checker) scheduleNext(w *watch, now time.Time) {
	if isTimed(w.Task) {
		w.advance(now)
		c.timetable.add(w)
	}
}

func (c *Checker) check(ctx context.Context, task model.Task, inspect func(context.Context, model.Task, string) model.Result) model.Result {
	ctx, cancel := context.WithTimeout(ctx, task.VisibilityTimeout+checkTimeout)
	defer cancel()
	dir, err := c.config.Dir(ctx)
	if err != nil {
		return handler.Untouched(task, model.Errored, err)
	}
	result := inspect(ctx, task, dir)
	if result.Outcome == model.Withdrawn && ctx.Err() != nil {
		result.Message = fmt.Sprintf("there was no answer within %s", checkTimeout)
	}
	return result
}

// report sends what a check found, and logs a failure.
func (c *Checker) report(w *watch, found model.Drift, now time.Time) {
	if now.Sub(c.pausedAt) > pausedRetention {
		c.paused = nil
	}
	found.Serial = w.Serial
	c.unsent = append(c.unsent, found)
	c.found.Notify()

	switch {
	case found.Error == "":
	case now.Sub(c.loggedAt) < logInterval:
		c.unlogged++
	default:
		c.config.Logger.Warn("a check for drift failed", zap.String("address", string(w.Task.Address)),
			zap.String("message", found.Error), zap.Int("earlier_failures_not_logged", c.unlogged))
		c.loggedAt, c.unlogged = now, 0
	}
}
