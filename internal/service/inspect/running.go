package inspect

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	// maxRunning is how many open actions are shown at once, which is more than fit a screen.
	maxRunning = 100
	// refreshPeriod is the shortest time between two refreshes of the running actions.
	refreshPeriod = 200 * time.Millisecond
)

// running keeps the oldest open actions of an environment for someone who watches. It
// reads the database only after a commit, and only when it is asked to refresh.
type running struct {
	service *Service
	env     state.EnvironmentID
	stale   bool
	actions []resourcedb.Action // each with its last log line, if it has one
}

// committed notes a commit, and drops the actions that are known to have ended.
func (r *running) committed(ended []resourcedb.Action) {
	r.stale = true
	r.actions = slices.DeleteFunc(slices.Clone(r.actions), func(open resourcedb.Action) bool {
		return slices.ContainsFunc(ended, func(a resourcedb.Action) bool { return a.ID == open.ID })
	})
}

func (r *running) refresh(ctx context.Context) (changed bool, err error) {
	now := slices.Clone(r.actions)
	if r.stale {
		if now, err = resourcedb.OpenActions(ctx, r.service.db, r.env, maxRunning); err != nil {
			return false, err
		}
	}
	if len(now) > 0 {
		logs := r.service.controller.LiveLogs(r.env)
		for i := range now {
			lines := logs[now[i].ID]
			now[i].Logs = lines[max(0, len(lines)-1):]
		}
	}
	changed = !slices.EqualFunc(r.actions, now, func(a, b resourcedb.Action) bool {
		return a.ID == b.ID && slices.EqualFunc(a.Logs, b.Logs, func(x, y model.LogLine) bool { return x.Time.Equal(y.Time) })
	})
	r.actions, r.stale = now, false
	return changed, nil
}

// livePeriod is how often a follower looks for new lines, in memory.
const livePeriod = 100 * time.Millisecond

// liveSearch finds the log lines of open actions that have not yet been sent to one follower.
type liveSearch struct {
	search actionSearch
	seen   map[model.ActionID]time.Time // of each action's last line
}

// sendNew sends the open actions that have new lines. Only if there are any does it query the
// database, which applies the filters and leaves out the actions that have ended meanwhile.
func (l *liveSearch) sendNew(ctx context.Context, logs map[model.ActionID][]model.LogLine, send func([]resourcedb.Action) error) error {
	seen, fresh := map[model.ActionID]time.Time{}, map[model.ActionID][]model.LogLine{}
	for id, lines := range logs {
		seen[id] = l.seen[id]
		for _, line := range lines {
			if !line.Time.After(seen[id]) {
				continue
			}
			seen[id] = line.Time
			if !l.search.omits(line) {
				fresh[id] = append(fresh[id], line)
			}
		}
	}
	l.seen = seen

	search := l.search
	q := &search.query
	q.Status, q.Order, q.Levels, q.WithLogs = model.Deploying, resourcedb.ByStart, nil, false
	for q.IDs = range slices.Chunk(slices.Collect(maps.Keys(fresh)), followBatch) {
		open, err := search.fetch(ctx, nil, followBatch)
		if err != nil {
			return err
		}
		if len(open) == 0 {
			continue
		}
		for i := range open {
			open[i].Logs = fresh[open[i].ID]
		}
		if err := send(open); err != nil {
			return err
		}
	}
	return nil
}
