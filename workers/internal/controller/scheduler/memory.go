package scheduler

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/memory"
)

// An environment for which the controller has no room is parked: its scheduler fails and lets go of all that it
// holds, and its supervisor starts it again now and then.

// checkRoom refuses to load an environment that was parked, until there is room for as much as it had come to need.
// Otherwise each try would take all the free memory for a while.
func (w *Worker) checkRoom() error {
	if shortage, ok := errors.AsType[*memory.Shortage](w.Dispatcher.Fault()); ok {
		return memory.Process().CheckGrowth(w.Environment.AccountName(), shortage.Need)
	}
	return nil
}

// permit is the evaluator's eval.Inputs.Permit.
func (w *Worker) permit(bytes int64) error { return w.account.Need(w.schedule.RowMemory() + bytes) }
