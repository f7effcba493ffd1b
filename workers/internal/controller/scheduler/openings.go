package scheduler

import (
	"context"
	"time"
)

// sendOpenings has the agents open and close the ephemeral resources, as the last step has decided.
func (w *Worker) sendOpenings(ctx context.Context) {
	openings := w.schedule.TakeOpenings()
	if len(openings.Tasks) > 0 {
		if w.openings == nil {
			w.openings = w.Dispatcher.BeginDryRun(nil)
		}
		w.openings.Send(ctx, openings.Tasks)
	}
	if openings.Done {
		w.endOpenings(ctx)
	}
}

func (w *Worker) endOpenings(ctx context.Context) {
	if w.openings != nil {
		w.openings.End(ctx)
		w.openings = nil
	}
}

// opened fires when an agent may have answered.
func (w *Worker) opened() <-chan struct{} {
	if w.openings == nil {
		return nil
	}
	return w.openings.Arrived()
}

func (w *Worker) takeOpened() {
	for _, report := range w.openings.Take() {
		for _, result := range report.Results {
			w.schedule.ReportOpened(time.Now(), report.Agent, result)
		}
	}
}
