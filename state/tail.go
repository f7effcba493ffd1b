package state

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

const (
	// tailLife is long enough for those who follow an environment, and have not fallen behind.
	tailLife  = 2 * time.Second
	tailBytes = 32 << 20
)

// tails holds the actions that this process has just committed as ended. Each is wanted at
// once, by the log file and by whoever follows, and reading it back costs about a third of
// what saving it did. What is not here is read from the database.
type tails struct {
	life time.Duration

	mu   sync.Mutex
	size int
	of   map[EnvironmentID]*tail
}

// tail is the last commits of an environment, with no position between them left out.
type tail struct {
	commits []tailCommit // never empty
	expiry  *time.Timer
}

type tailCommit struct {
	after, through Position
	ended          []EndedAction // by position
	size           int
	expires        time.Time
}

// add takes the commit's slice over.
func (ts *tails) add(env EnvironmentID, c tailCommit) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.of[env]
	if t != nil && t.commits[len(t.commits)-1].through != c.after {
		ts.trim(env, len(t.commits))
	}
	if ts.size+c.size > tailBytes {
		return
	}
	if t = ts.of[env]; t == nil {
		t = &tail{expiry: time.AfterFunc(ts.life, func() { ts.expire(env) })}
		if ts.of == nil {
			ts.of = map[EnvironmentID]*tail{}
		}
		ts.of[env] = t
	}
	c.expires = time.Now().Add(ts.life)
	t.commits, ts.size = append(t.commits, c), ts.size+c.size
}

func (ts *tails) expire(env EnvironmentID) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t := ts.of[env]; t != nil {
		expired, _ := slices.BinarySearchFunc(t.commits, time.Now(), func(c tailCommit, now time.Time) int {
			return cmp.Or(c.expires.Compare(now), -1)
		})
		if ts.trim(env, expired); len(t.commits) > 0 {
			t.expiry.Reset(ts.life / 2)
		}
	}
}

// forget is for an environment whose positions may be used again.
func (ts *tails) forget(env EnvironmentID) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t := ts.of[env]; t != nil {
		ts.trim(env, len(t.commits))
	}
}

// trim drops a tail's first n commits. The mutex is held.
func (ts *tails) trim(env EnvironmentID, n int) {
	t := ts.of[env]
	for _, c := range t.commits[:n] {
		ts.size -= c.size
	}
	if t.commits = slices.Delete(t.commits, 0, n); len(t.commits) == 0 {
		t.expiry.Stop()
		delete(ts.of, env)
	}
}

// read returns the first actions between two positions, and the position up to which those are all.
func (ts *tails) read(env EnvironmentID, after, through Position, limit int) (actions []EndedAction, reached Position) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.of[env]
	if t == nil || after < t.commits[0].after {
		return nil, after
	}
	first, _ := slices.BinarySearchFunc(t.commits, after+1, func(c tailCommit, p Position) int { return cmp.Compare(c.through, p) })
	reached = after
	for _, c := range t.commits[first:] {
		for _, action := range c.ended {
			if len(actions) == limit || action.Position > through {
				return actions, min(through, max(after, action.Position-1))
			} else if action.Position > after {
				actions = append(actions, action)
			}
		}
		reached = min(through, c.through)
	}
	return actions, reached
}
