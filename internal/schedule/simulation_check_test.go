package schedule

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// maker is the task that made a thing.
type maker struct {
	model.Task
	late bool // its process was no longer primary
}

func idOf(object model.Object) string { return text(decode(object.State.Value)["id"]) }

// untracked returns the ids of the things that no saved row has.
func (sim *simulation) untracked(stored []model.Resource) []string {
	things := maps.Clone(sim.things)
	for _, row := range stored {
		if row.Current != nil {
			delete(things, idOf(*row.Current))
		}
		for _, object := range row.Deposed {
			delete(things, idOf(object))
		}
	}
	return slices.Sorted(maps.Keys(things))
}

// noteMade demands that no remote thing is made while an earlier one may be all that was
// wanted. Only a create that a former primary ends late can come to that.
func (sim *simulation) noteMade(id string, task model.Task, late bool) {
	sim.tell("%s makes %s", task.Action, id)
	if !late && rows.IsRemote(task.Provider.Source) {
		for _, other := range sim.untracked(sim.snapshot().Resources) {
			if first := sim.makers[other]; first.Address == task.Address && !first.late {
				sim.Fatalf("%s is made twice: as %s by %s, and as %s by %s", task.Address, other, first.Action, id, task.Action)
			}
		}
	}
	sim.makers[id] = maker{task, late}
}

// checkTracked demands that each remote thing is in a row, or that its row awaits or doubts its create.
func (sim *simulation) checkTracked() {
	stored := sim.snapshot().Resources
	for _, id := range sim.untracked(stored) {
		made := sim.makers[id]
		known := slices.ContainsFunc(stored, func(row model.Resource) bool {
			return row.ID == made.Resource && (row.UnknownCreate != nil || row.Running != nil && row.Running.Task.Action == made.Action)
		})
		if !known && !made.late && rows.IsRemote(made.Provider.Source) {
			sim.Fatalf("%s made %s for %s, and nothing knows of it", made.Action, id, made.Address)
		}
	}
}

// attend is an operator who resolves what is uncertain by looking, and approves what is held.
func (sim *simulation) attend() {
	if sim.saved.Progress.Request < int64(len(sim.submitted)) {
		return
	}
	stored := sim.snapshot().Resources
	for _, row := range stored {
		request := model.Request{Kind: model.RequestRetry, Address: row.Address}
		switch {
		case row.Status == model.Held:
			request.Kind, request.Approve = model.RequestDeploy, true
		case row.Status == model.Uncertain && row.Running == nil:
			inBlock := false // an address may name a block too, and a retry would be for all of it
			for _, id := range sim.untracked(stored) {
				if made := sim.makers[id]; made.Resource == row.ID {
					request.Kind, request.ImportID = model.RequestImport, id
				} else if row.Address.Contains(made.Address) && !made.late && rows.IsRemote(made.Provider.Source) {
					inBlock = true
				}
			}
			if inBlock && request.Kind == model.RequestRetry {
				continue
			}
		default:
			continue
		}
		sim.submit(request)
	}
}

// sweep drops the extra things of creates that are safe to repeat. Really those are one
// file, or nothing but a value.
func (sim *simulation) sweep() {
	for _, id := range sim.untracked(sim.snapshot().Resources) {
		if !rows.IsRemote(sim.makers[id].Provider.Source) {
			delete(sim.things, id)
		}
	}
}
