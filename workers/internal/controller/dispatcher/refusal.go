package dispatcher

import (
	"maps"
	"slices"

	"github.com/juju/errors"
)

// SetRefusal says why the agent's results are refused again and again, or with nil that they no longer are.
func (q *AgentQueue) SetRefusal(cause error) {
	d := q.dispatcher
	d.mu.Lock()
	defer d.mu.Unlock()
	if cause == nil {
		delete(d.refusals, q.presence.Agent)
	} else {
		d.refusals[q.presence.Agent] = cause
	}
}

// Refusal returns what SetRefusal was given for one of the agents that have open tasks, or nil.
func (d *Dispatcher) Refusal() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, agent := range slices.Sorted(maps.Keys(d.refusals)) {
		if q := d.queues[agent]; q != nil && len(q.open) > 0 {
			return errors.Annotatef(d.refusals[agent], "agent %s keeps a result that cannot be taken", agent)
		}
	}
	return nil
}
