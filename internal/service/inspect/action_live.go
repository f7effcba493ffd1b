package inspect

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/resourcedb"
)

// livePeriod is how often a follower looks for new lines, in memory.
const livePeriod = 100 * time.Millisecond

// liveSearch finds the lines of open actions that one follower has not had.
type liveSearch struct {
	search actionSearch
	seen   map[model.ActionID]time.Time // of each action's last line
}

// sendNew reads the database only if there are new lines. That applies the filters, and
// leaves out an action whose end the follower may have had.
func (l *liveSearch) sendNew(ctx context.Context, logs map[model.ActionID][]model.LogLine, send func([]resourcedb.Action) error) error {
	seen, fresh := map[model.ActionID]time.Time{}, map[model.ActionID][]model.LogLine{}
	for id, lines := range logs {
		seen[id] = l.seen[id]
		for _, line := range lines {
			if !line.Time.After(seen[id]) {
				continue
			}
			if seen[id] = line.Time; !l.search.omits(line) {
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
