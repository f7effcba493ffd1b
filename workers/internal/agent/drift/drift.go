// Package drift checks an agent's deployed resources: it reads and plans them, and reports
// what each check finds. It repairs nothing: that is an action, and the controller's to start.
//
// A resource of a built-in type is checked by a timetable, and one that manages a path on
// the host also as soon as that path changes. Resources that need a provider's process are
// checked together, in a sweep, when the controller asks for one.
//
// The watches belong to the Checker, which lasts as long as the agent. Its worker
// only runs the checks, and can be restarted at any moment.
package drift

import (
	"context"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// pausedRetention is how long Checker.paused is kept for the controller to send the watches again.
const pausedRetention = time.Hour

// maxTakenBytes bounds the findings in one message.
const maxTakenBytes = 1 << 20

// Actions says what the real actions are doing, to which checks give way.
type Actions interface {
	// Acting reports whether an action on the resource runs, or is about to.
	Acting(model.ResourceID) bool
	// Using reports whether an action runs on the provider configuration.
	Using(model.ProviderName) bool
}

// Config is what a Checker needs.
type Config struct {
	// Dir returns the folder to run in, once that has the files which were delivered so far.
	Dir func(context.Context) (string, error)
	// Inspect runs a task of a built-in type, and changes nothing.
	Inspect func(ctx context.Context, task model.Task, dir string) model.Result
	// Sweep returns the session of one sweep, whose provider process is newly configured.
	Sweep   func() Session
	Actions Actions
	Logger  *zap.Logger
}

// Checker is safe for concurrent use.
type Checker struct {
	config Config
	wake   wakeup.Signal
	found  wakeup.Signal

	newWatcher func() (*fsnotify.Watcher, error)
	warned     sync.Once // of paths that cannot be watched

	mu          sync.Mutex
	primary     bool
	draining    bool
	parallelism int
	// A watch of a built-in type is always in one of three places: in the timetable, waiting in a lane, or
	// being checked. Any other watch is in one of the last two during a sweep, and otherwise in none. A
	// watch that was removed from this map may still be in the last two, and is ignored there.
	watches   map[model.ResourceID]*watch
	timetable timetable
	lanes     map[model.ProviderName]*lane
	sweeps    map[model.ProviderName]*sweep
	// paused holds the time left until the next check of each watch that a reset or a lost link has
	// dropped. When the watch is sent again it goes on from there, so checks stay spread out and are not
	// postponed.
	paused   map[model.ResourceID]countdown
	pausedAt time.Time
	unsent   []model.Drift
	// stalePaths holds the resources whose watches have changed since the worker last updated its
	// pathWatcher.
	stalePaths map[model.ResourceID]struct{}

	// These bound the log of failed checks.
	loggedAt time.Time
	unlogged int
}

type countdown struct{ left, interval time.Duration }

// New returns a Checker that checks nothing until its worker is started.
func New(config Config) *Checker {
	return &Checker{
		config: config, wake: wakeup.NewSignal(), found: wakeup.NewSignal(),
		watches: map[model.ResourceID]*watch{}, lanes: map[model.ProviderName]*lane{}, sweeps: map[model.ProviderName]*sweep{},
		newWatcher: fsnotify.NewWatcher,
	}
}

// Deliver takes every message of a link. Config.Actions must have been given the message first. It does
// not block.
func (c *Checker) Deliver(message model.ControllerMessage) {
	if message.Role == nil && message.Watches == nil && len(message.Tasks) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if role := message.Role; role != nil {
		c.parallelism = role.Parallelism
		c.primary = role.Primary
		if !c.primary {
			c.pause(now)
		}
	}
	for _, task := range message.Tasks {
		c.remove(task.Resource)
	}
	if change := message.Watches; change != nil && c.primary && !c.draining {
		if change.Reset {
			c.pause(now)
		}
		for _, id := range change.Removed {
			c.remove(id)
		}
		for _, given := range change.Set {
			c.set(given, now)
		}
		for _, provider := range change.Sweeps {
			c.requestSweep(provider)
		}
		c.wake.Notify()
	}
}

// Unlink drops all that came on a link, and what was still to be sent on it.
func (c *Checker) Unlink() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.primary, c.unsent = false, nil
	c.pause(time.Now())
}

// Drain stops the checks for good.
func (c *Checker) Drain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.draining = true
	c.pause(time.Now())
}

// Found yields when Take may have something.
func (c *Checker) Found() <-chan struct{} { return c.found }

// Take hands over some of the findings, oldest first. It stops early if their diffs are large.
func (c *Checker) Take(most int) []model.Drift {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := 0
	for size := 0; n < min(most, len(c.unsent)) && size <= maxTakenBytes; n++ {
		size += c.unsent[n].Size()
	}
	taken, rest := c.unsent[:n:n], c.unsent[n:]
	c.unsent = nil
	if len(rest) > 0 {
		c.unsent = rest
		c.found.Notify()
	}
	return taken
}

// The methods below need c.mu.

// set adds or updates a watch. A resource keeps its place in the timetable unless its interval has
// changed.
func (c *Checker) set(given model.Watch, now time.Time) {
	id := given.Task.Resource
	c.markPathStale(id)
	timed := isTimed(given.Task)
	if timed && given.Interval <= 0 {
		c.remove(id)
		return
	}
	if w := c.watches[id]; w != nil && w.Task.Provider.Name == given.Task.Provider.Name && (!timed || w.Interval == given.Interval) {
		if w.Serial != given.Serial || !w.Task.Config.Equal(given.Task.Config) {
			w.stopCheck() // it checks an earlier version of the resource
		}
		w.take(given, now)
		return
	}
	earlier, resumed := c.paused[id]
	c.remove(id)
	w := &watch{}
	w.take(given, now)
	c.watches[id] = w
	switch {
	case !timed:
		return
	case resumed && earlier.interval == given.Interval:
		w.due = now.Add(earlier.left)
	default:
		w.due = now.Add(firstDelay(id, given.Interval, now))
	}
	c.timetable.add(w)
}

func (c *Checker) remove(id model.ResourceID) {
	delete(c.paused, id)
	w := c.watches[id]
	if w == nil {
		return
	}
	delete(c.watches, id)
	c.timetable.remove(w)
	w.stopCheck()
	w.release()
	c.markPathStale(id)
}

// pause drops every watch, which also ends the sweeps, and remembers when each was due.
func (c *Checker) pause(now time.Time) {
	c.wake.Notify()
	for _, s := range c.sweeps {
		s.requested = false
	}
	if len(c.watches) == 0 {
		return
	}
	if c.paused == nil {
		c.paused = make(map[model.ResourceID]countdown, len(c.watches))
	}
	for id, w := range c.watches {
		if isTimed(w.Task) {
			c.paused[id] = countdown{w.due.Sub(now), w.Interval}
		}
		w.stopCheck()
		w.release()
		c.markPathStale(id)
	}
	for _, l := range c.lanes {
		l.waiting = nil
	}
	c.watches, c.timetable, c.pausedAt = map[model.ResourceID]*watch{}, nil, now
}
