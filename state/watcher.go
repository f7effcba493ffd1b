package state

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// topic is the payload of a notification, and what a watcher waits for.
type topic string

const (
	environmentsTopic topic = "environments"
	settingsTopic     topic = "settings"
)

func (env EnvironmentID) topic(kind string) topic {
	return topic(kind + "/" + strconv.FormatInt(int64(env), 10))
}

// anyKind makes the topic that stands for all of an environment's.
const anyKind = "*"

func (env EnvironmentID) releasesTopic() topic { return env.topic("releases") }
func (env EnvironmentID) controlsTopic() topic { return env.topic("controls") }
func (env EnvironmentID) progressTopic() topic { return env.topic("progress") }
func (env EnvironmentID) removalsTopic() topic { return env.topic("removals") }

func (env EnvironmentID) revocationTopic(agent string) topic {
	return env.topic("revocation/" + clip(agent))
}

// WatchEnvironments fires when an environment is created or removed, or its owner changes.
func (db *DB) WatchEnvironments() *Watcher { return db.watchers.watch(environmentsTopic) }

// WatchSettings fires when the settings of any environment change.
func (db *DB) WatchSettings() *Watcher { return db.watchers.watch(settingsTopic) }

// WatchReleases fires when the environment gets a release.
func (db *DB) WatchReleases(env EnvironmentID) *Watcher {
	return db.watchers.watch(env.releasesTopic())
}

// WatchControls fires when the environment's Controls change, or it gets a request
// or a provider build.
func (db *DB) WatchControls(env EnvironmentID) *Watcher {
	return db.watchers.watch(env.controlsTopic())
}

// WatchProgress fires when the environment's scheduler commits, or it is removed.
func (db *DB) WatchProgress(env EnvironmentID) *Watcher {
	return db.watchers.watch(env.progressTopic())
}

// WatchRemovals fires when an agent is removed from the environment.
func (db *DB) WatchRemovals(env EnvironmentID) *Watcher {
	return db.watchers.watch(env.removalsTopic())
}

// WatchRevocation fires when an agent is revoked.
func (db *DB) WatchRevocation(env EnvironmentID, agent string) *Watcher {
	return db.watchers.watch(env.revocationTopic(agent))
}

// WatchAnything fires when anything changes in these environments, and whenever
// WatchEnvironments does.
func (db *DB) WatchAnything(environments []EnvironmentID) *Watcher {
	topics := []topic{environmentsTopic}
	for _, env := range environments {
		topics = append(topics, env.topic(anyKind))
	}
	return db.watchers.watch(topics...)
}

// Watcher is a worker that says when something is worth reading again. It needs a
// Listener to hear of changes, but outlives any one of them, and makes no query.
type Watcher struct {
	hub     *hub
	topics  []topic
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
	end := w.Meanwhile(look)
	return func() {
		w.Kill()
		end()
	}
}

// Meanwhile takes the events and calls look for each, and again soon after it fails, one call
// at a time. It has a goroutine only during a call, and so suits what there is one of for each
// of many agents. stop cancels the call that is under way, and waits for it.
func (w *Watcher) Meanwhile(look func(context.Context) error) (stop func()) {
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
			timer.Reset(model.Heartbeat)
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
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	w.timer = timer
}

// Kill stops the watcher.
func (w *Watcher) Kill() {
	w.hub.mu.Lock()
	defer w.hub.mu.Unlock()
	if _, ok := w.hub.byTopic[w.topics[0]][w]; !ok {
		return
	}
	for _, t := range w.topics {
		if delete(w.hub.byTopic[t], w); len(w.hub.byTopic[t]) == 0 {
			delete(w.hub.byTopic, t)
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

// hub holds the live watchers of a DB.
type hub struct {
	mu      sync.Mutex
	byTopic map[topic]map[*Watcher]struct{}
}

// watch needs at least one topic.
func (h *hub) watch(topics ...topic) *Watcher {
	w := &Watcher{hub: h, topics: topics, changes: make(chan struct{}, 1), dead: make(chan struct{})}
	w.wake()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byTopic == nil {
		h.byTopic = map[topic]map[*Watcher]struct{}{}
	}
	for _, t := range topics {
		if h.byTopic[t] == nil {
			h.byTopic[t] = map[*Watcher]struct{}{}
		}
		h.byTopic[t][w] = struct{}{}
	}
	return w
}

func (h *hub) wake(t topic) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for w := range h.byTopic[t] {
		w.wake()
	}
	if slash := strings.LastIndexByte(string(t), '/'); slash >= 0 {
		for w := range h.byTopic[anyKind+t[slash:]] {
			w.wake()
		}
	}
}

func (h *hub) wakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, watchers := range h.byTopic {
		for w := range watchers {
			w.wake()
		}
	}
}
