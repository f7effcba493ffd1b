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

// Log adds lines to the live log of an action. It ignores them unless the action is open and was sent to
// the process with this journal.
func (q *AgentQueue) Log(journal string, log model.LiveLog) {
	d := q.dispatcher
	d.mu.Lock()
	defer d.mu.Unlock()
	kept, known := d.live[log.Action]
	assignment, open := q.open[log.Action]
	full := !known && len(d.live) >= maxLiveActions
	if !open || assignment.Journal != journal || full {
		return
	}
	lines := slices.Concat(kept, log.Lines)
	first, size := len(lines), 0
	for ; first > max(0, len(lines)-maxLiveLines); first-- {
		size += len(lines[first-1].Level) + len(lines[first-1].Message)
		if size > maxLiveBytes {
			break
		}
	}
	d.live[log.Action] = slices.Clone(lines[first:]) // a copy, so that the dropped lines can be collected
}

// SetLog replaces the lines of a log that belongs to no action, such as a plan's. With no lines, it
// removes that log.
func (d *Dispatcher) SetLog(id model.ActionID, lines ...model.LogLine) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.live[id] = lines
	if len(lines) == 0 {
		delete(d.live, id)
	}
}

// LiveLogs returns the last lines of open actions. The slices are shared, and never change.
func (d *Dispatcher) LiveLogs() map[model.ActionID][]model.LogLine {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.live)
}
