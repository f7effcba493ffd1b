package state

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// lookAgainAfter is the pause before OnChange repeats a call that failed.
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

// Watcher is a worker that says when something may have changed, and should be read again. It hears
// of changes through whichever Listener is running, and makes no query itself.
type Watcher struct {
	set     *watcherSet
	topics  []topic.Topic
	changes chan struct{}
	dead    chan struct{}
	timer   *time.Timer // see OnChange; guarded by set.mu
}

// Changes delivers one event at once, and then one for any number of changes since
// the last was received. A read that begins after an event sees what caused it.
// There may be events without a change. The channel is never closed.
func (w *Watcher) Changes() <-chan struct{} { return w.changes }

// Serve is OnChange for the rest of the watcher's life: its stop also kills the watcher.
func (w *Watcher) Serve(handle func(context.Context) error) (stop func()) {
	end := w.OnChange(handle)
	return func() {
		w.Kill()
		end()
	}
}

// OnChange receives the watcher's events, and calls handle for each, one call at a time. If a call fails,
// it is repeated soon. OnChange uses a goroutine only during a call, so it is cheap enough to have one for
// each of many agents. stop cancels the call that is under way, and waits for it.
func (w *Watcher) OnChange(handle func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var handling sync.Mutex
	var timer *time.Timer
	due := false
	handling.Lock()
	defer handling.Unlock()
	timer = time.AfterFunc(0, func() {
		handling.Lock()
		defer handling.Unlock()
		if ctx.Err() != nil {
			return
		}
		select {
		case <-w.changes:
			due = true
		default:
		}
		if !due {
			return
		}
		due = handle(ctx) != nil
		if due {
			timer.Reset(lookAgainAfter)
		}
	})
	w.setTimer(timer)
	return func() {
		w.setTimer(nil)
		cancel()
		handling.Lock()
		defer handling.Unlock()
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
		delete(w.set.byTopic[t], w)
		if len(w.set.byTopic[t]) == 0 {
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
func (s *watcherSet) watch(topics ...topic.Topic) *Watcher {
	w := &Watcher{set: s, topics: topics, changes: make(chan struct{}, 1), dead: make(chan struct{})}
	w.wake()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byTopic == nil {
		s.byTopic = map[topic.Topic]map[*Watcher]struct{}{}
	}
	for _, t := range topics {
		if s.byTopic[t] == nil {
			s.byTopic[t] = map[*Watcher]struct{}{}
		}
		s.byTopic[t][w] = struct{}{}
	}
	return w
}

func (s *watcherSet) wake(t topic.Topic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for w := range s.byTopic[t] {
		w.wake()
	}
	for w := range s.byTopic[t.Wildcard()] {
		w.wake()
	}
}

func (s *watcherSet) wakeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, watchers := range s.byTopic {
		for w := range watchers {
			w.wake()
		}
	}
}

// Listener is a worker that holds the one connection on which a DB hears of
// changes. It fails when that is lost, and is then to be replaced.
type Listener struct {
	catacomb.Worker
}

// NewListener connects, and then wakes every watcher, since each may have missed
// something. The context bounds only the start.
func (db *DB) NewListener(ctx context.Context) (*Listener, error) {
	conn, err := db.connect(ctx, "listening for changes", `LISTEN reeve`)
	if err != nil {
		return nil, err
	}
	db.watchers.wakeAll()
	return &Listener{catacomb.Go(func(ctx context.Context) error {
		defer hangUp(conn)
		for {
			if err := db.hear(ctx, conn); ctx.Err() != nil {
				return nil
			} else if err != nil {
				// What cut this connection has most likely cut the idle ones too.
				pg.Pool(db).Reset()
				return errors.WithType(errors.Annotate(err, "lost the connection to PostgreSQL"), ErrUnavailable)
			}
		}
	})}, nil
}

// hear waits for one notification, and wakes its watchers. After a long silence it pings the
// server instead, since a server that has vanished does not close the connection.
func (db *DB) hear(ctx context.Context, conn *pgx.Conn) error {
	quiet, cancel := context.WithTimeout(ctx, pg.Timeout(db)/2)
	defer cancel()
	notification, err := conn.WaitForNotification(quiet)
	if notification != nil {
		db.watchers.wake(topic.Topic(notification.Payload))
	}
	if err != nil && quiet.Err() != nil {
		return pg.CallWithin(ctx, pg.Timeout(db)/2, "checking on the server", conn.Ping)
	}
	return err
}

// connect opens a connection outside the pool, and runs some SQL on it. The caller must hangUp.
func (db *DB) connect(ctx context.Context, doing, sql string) (conn *pgx.Conn, err error) {
	err = pg.Call(ctx, db, doing, func(ctx context.Context) (err error) {
		if conn, err = pgx.ConnectConfig(ctx, pg.Pool(db).Config().ConnConfig); err != nil {
			return err
		}
		if _, err = conn.Exec(ctx, sql); err != nil {
			conn.Close(ctx)
		}
		return err
	})
	return conn, err
}

func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), pg.PingTimeout)
	defer cancel()
	conn.Close(ctx)
}
