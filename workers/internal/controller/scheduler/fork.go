package scheduler

import (
	"context"

	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// requestFork has the loop make a Fork between two steps. It runs in a plan's goroutine.
func (w *Worker) requestFork(ctx context.Context) dispatcher.Fork {
	answer := make(chan dispatcher.Fork, 1)
	select {
	case w.forks <- answer:
		return <-answer
	case <-w.catacomb.Dying():
	case <-ctx.Done():
	}
	return dispatcher.Fork{}
}

// fork leaves out the rows while some are not saved yet, since a plan goes only by what is.
func (w *Worker) fork() dispatcher.Fork {
	fork := dispatcher.Fork{Evaluation: w.schedule.Fork()}
	if w.saver.inFlight == 0 {
		fork.Rows = w.ownership.Remember(w.schedule.SavedRows())
	}
	return fork
}
