package eval

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// LeavesOut reports whether the release's selection leaves a resource as it is.
func (e *Evaluator) LeavesOut(address model.Address) bool {
	switch selection := e.inputs.Release.Selection; {
	case !selection.IsPartial():
		return false
	case address.IsCall():
		return slices.ContainsFunc(e.calls[address].after, func(group model.Address) bool { return !e.selected.CoversPartOf(group) })
	case selection.Destroy && address.IsData():
		return false // it may feed the provider of something that is destroyed
	}
	return !e.selected.Covers(address)
}

// withdrawDestroyed reports the instances that the release's selection destroys as removed. They stay evaluated, so
// when such a release comes or goes, all instances are reported anew.
func (e *Evaluator) withdrawDestroyed(changes *Changes, instances map[model.Address]*Instance) {
	if e.reportsAll {
		e.reportsAll, changes.Expanded = false, true
		e.eachWatched(cell{kind: indexCell, module: rootInstance}, func(_ cell, r result) {
			if instance, ok := r.detail.(*Instance); ok {
				instances[instance.Address] = instance
			}
		})
	}
	if !e.inputs.Release.Selection.Destroy {
		return
	}
	before := len(changes.Removed)
	for address := range instances {
		if e.selected.Covers(address) {
			changes.Removed = append(changes.Removed, address)
			delete(instances, address)
		}
	}
	slices.Sort(changes.Removed[before:])
}
