package drift

import (
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/model"
)

// These lanes are for checks that run at once, ahead of the timetable. No provider has such a name. There
// are two so that a changed file does not queue behind the thousands of watches that a new link brings.
const (
	changedLane       model.ProviderName = " changed"
	arrivedLane       model.ProviderName = " arrived"
	immediateCapacity                    = 4
)

// syncPaths makes the watched paths match the watches, and has those that changed checked at once. A watch
// that has just arrived is checked too, once its path is watched, because nothing watched that path while
// its action's result was on the way.
func (c *Checker) syncPaths(watched *pathWatcher) {
	c.mu.Lock()
	idle := !c.primary || c.draining
	tasks := make(map[model.ResourceID]model.Task, len(c.stalePaths))
	for id := range c.stalePaths {
		tasks[id] = model.Task{}
		if w := c.watches[id]; w != nil {
			tasks[id] = w.Task
		}
	}
	c.stalePaths = nil
	c.mu.Unlock()
	if idle {
		watched.close()
		return
	}

	var arrived []model.ResourceID
	for id, task := range tasks {
		path := host.PathOf(task)
		watched.set(id, path)
		if path != "" || host.IsProcess(task) {
			arrived = append(arrived, id)
		}
	}
	changed := watched.changed()

	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range arrived {
		c.checkNow(c.watches[id], arrivedLane)
	}
	for _, id := range changed {
		c.checkNow(c.watches[id], changedLane)
	}
}

// Recheck has a resource checked at once, if it is watched. It does not block.
func (c *Checker) Recheck(id model.ResourceID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.checkNow(c.watches[id], changedLane)
	c.wake.Notify()
}

func (c *Checker) warnUnwatched(err error) {
	c.warned.Do(func() {
		c.config.Logger.Warn("some paths cannot be watched, so their drift is found only every repair_interval; "+
			"on Linux, raise fs.inotify.max_user_watches and fs.inotify.max_user_instances", zap.Error(err))
	})
}

// The methods below need c.mu.

// markPathStale notes that a resource's watch was added, removed or changed.
func (c *Checker) markPathStale(id model.ResourceID) {
	if c.stalePaths == nil {
		c.stalePaths = map[model.ResourceID]struct{}{}
	}
	c.stalePaths[id] = struct{}{}
	c.wake.Notify()
}

// checkNow queues a watch in one of the immediate lanes. If a check is running, another follows it.
func (c *Checker) checkNow(w *watch, name model.ProviderName) {
	switch {
	case w == nil:
	case w.stop != nil:
		w.stale = true
	case w.lane != changedLane && w.lane != name:
		c.timetable.remove(w)
		c.queue(w, name)
	}
}
