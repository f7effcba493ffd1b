package state

import (
	"context"
	"sync"
	"time"

	"github.com/reeve/reeve/state/internal/topic"
)

// lookAgainAfter is the pause after a look at the database that failed.
const lookAgainAfter = 3 * time.Second

// Watch returns a watcher of at least one topic. It is for the packages below this one, which
// offer a function for each thing that can be watched.
func (db *DB) Watch(topics ...topic.Topic) *Watcher { return db.watchers.watch(topics...) }

// WatchEnvironments fires when an environment is created or removed, or its owner changes.
func (db *DB) WatchEnvironments() *Watcher { return db.Watch(topic.Environments) }

// WatchSettings fires when the settings of any environment change.
func (db *DB) WatchSettings() *Watcher { return db.Watch(topic.Settings) }

// WatchReleases fires when the environment gets a release.
func (db *DB) WatchReleases(env EnvironmentID) *Watcher {
	return db.Watch(topic.Releases(env))
}

// WatchControls fires when the environment's Controls change, or it gets a request
// or a provider build.
func (db *DB) WatchControls(env EnvironmentID) *Watcher {
	return db.Watch(topic.Controls(env))
}

// WatchProgress fires when the environment's scheduler commits, or it is removed.
func (db *DB) WatchProgress(env EnvironmentID) *Watcher {
	return db.Watch(topic.Progress(env))
}

// WatchAnything fires when anything changes in these environments, and whenever
// WatchEnvironments does.
func (db *DB) WatchAnything(environments []EnvironmentID) *Watcher {
	topics := []topic.Topic{topic.Environments}
	for _, env := range environments {
		topics = append(topics, topic.Anything(env))
	}
	return db.Watch(topics...)
}

// Watcher is a worker that says when something is worth reading again. It needs a
// Listener to hear of changes, but outlives any one of them, and makes no query.
type Watcher struct {
	set     *watcherSet
	topics  []topic.Topic
	changes chan struct{}
	dead    chan struct{}
	timer   *time.Timer // see Meanwhile; the hub's mutex guards it
}

// Changes delivers one event at once, and then one for any number of changes since
// the last was received. A read that begins after an event sees what caused it.
// There may be events without a change. The channel is never closed.
func (w *Watcher) Changes() <-chan struct{} { return w.changes }

// Serve is Meanwhile for the rest of the watcher's life, so stop also kills it.
func (w *Watcher) Serve(look func(context.Context) error) (stop func()) {
	end := w.OnChange(look)
	return func() {
		w.Kill()
		end()
	}
}

// OnChange takes the events and calls look for each, and again soon after it fails, one call
// at a time. It has a goroutine only during a call, and so suits what there is one of for each
// of many agents. stop cancels the call that is under way, and waits for it.
func (w *Watcher) OnChange(look func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var looking sync.Mutex
	var timer *time.Timer
	due := false
	looking.Lock()
	defer looking.Unlock()
	timer = time.AfterFunc(0, func() {
		looking.Lock()
		defer looking.Unlock()
		if ctx.Err() != nil {
			return
		}
		select {
		case <-w.changes:
			due = true
		default:
		}
		if due = due && look(ctx) != nil; due {
			timer.Reset(lookAgainAfter)
		}
	})
	w.setTimer(timer)
	return func() {
		w.setTimer(nil)
		cancel()
		looking.Lock()
		defer looking.Unlock()
		timer.Stop()
	}
}

func (w *Watcher) setTimer(timer *time.Timer) {
	w.set.mu.Lock()
	defer w.set.mu.Unlock()
	w.timer = timer
}

// Kill stops the watcher.
func (w *Watcher) Kill() {
	w.set.mu.Lock()
	defer w.set.mu.Unlock()
	if _, ok := w.set.byTopic[w.topics[0]][w]; !ok {
		return
	}
	for _, t := range w.topics {
		if delete(w.set.byTopic[t], w); len(w.set.byTopic[t]) == 0 {
			delete(w.set.byTopic, t)
		}
	}
	close(w.dead)
}

// Wait blocks until the watcher is killed. A watcher never fails.
func (w *Watcher) Wait() error {
	<-w.dead
	return nil
}

func (w *Watcher) wake() {
	select {
	case w.changes <- struct{}{}:
	default:
	}
	if w.timer != nil {
		w.timer.Reset(0)
	}
}

// watcherSet holds the live watchers of a DB.
type watcherSet struct {
	mu      sync.Mutex
	byTopic map[topic.Topic]map[*Watcher]struct{}
}

// watch needs at least one topic.
func (h *watcherSet) watch(topics ...topic.Topic) *Watcher {
	w := &Watcher{set: h, topics: topics, changes: make(chan struct{}, 1), dead: make(chan struct{})}
	w.wake()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byTopic == nil {
		h.byTopic = map[topic.Topic]map[*Watcher]struct{}{}
	}
	for _, t := range topics {
		if h.byTopic[t] == nil {
			h.byTopic[t] = map[*Watcher]struct{}{}
		}
		h.byTopic[t][w] = struct{}{}
	}
	return w
}

func (h *watcherSet) wake(t topic.Topic) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for w := range h.byTopic[t] {
		w.wake()
	}
	for w := range h.byTopic[t.Wildcard()] {
		w.wake()
	}
}

func (h *watcherSet) wakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, watchers := range h.byTopic {
		for w := range watchers {
			w.wake()
		}
	}
}
