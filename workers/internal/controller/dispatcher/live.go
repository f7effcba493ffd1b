package dispatcher

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// The bounds on the log lines that a dispatcher keeps.
const (
	maxLiveActions = 1000
	maxLiveLines   = 500 // the last ones of each action
	maxLiveBytes   = 128 << 10
)

// Log keeps lines of an action, if that is open and was sent to this agent's process with that journal.
func (d *AgentQueue) Log(journal string, log model.LiveLog) {
	b := d.dispatcher
	b.mu.Lock()
	defer b.mu.Unlock()
	kept, known := b.live[log.Action]
	if assignment, open := d.open[log.Action]; !open || assignment.Journal != journal || !known && len(b.live) >= maxLiveActions {
		return
	}
	lines := slices.Concat(kept, log.Lines)
	first, size := len(lines), 0
	for ; first > max(0, len(lines)-maxLiveLines); first-- {
		if size += len(lines[first-1].Level) + len(lines[first-1].Message); size > maxLiveBytes {
			break
		}
	}
	b.live[log.Action] = slices.Clone(lines[first:]) // which lets go of the others
}

// SetLog replaces the lines of a log that is no action's. With none, it removes that log.
func (b *Dispatcher) SetLog(id model.ActionID, lines ...model.LogLine) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.live[id] = lines; len(lines) == 0 {
		delete(b.live, id)
	}
}

// LiveLogs returns the last lines of open actions. The slices are shared, and never change.
func (b *Dispatcher) LiveLogs() map[model.ActionID][]model.LogLine {
	b.mu.Lock()
	defer b.mu.Unlock()
	return maps.Clone(b.live)
}
