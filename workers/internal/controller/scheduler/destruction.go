package scheduler

import (
	"cmp"
	"fmt"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/checkpointdb"
)

// destruction describes, for its checkpoint, a commit that starts to destroy durable objects.
func (w *Worker) destruction(c *model.Commit) *checkpointdb.Destruction {
	release := w.inputs.Release
	d := &checkpointdb.Destruction{
		Release: release.Number, Request: w.schedule.LastRequest(), What: "a durable object", Actor: release.Author, Owner: w.Controller,
	}
	found := 0
	for i := range c.Resources {
		row := &c.Resources[i]
		if run := row.Running; row.Durable && run != nil && (run.Task.Kind == model.KindDestroy || run.Task.MayReplace) {
			found++
			if found == 1 {
				d.What, d.Actor = string(row.Address), cmp.Or(run.Actor, d.Actor)
			}
		}
	}
	if found > 1 {
		d.What += fmt.Sprintf(" and %d more", found-1)
	}
	return d
}
