package rows

import (
	"cmp"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// IsPreparatory reports whether actions of a kind only look at a resource that a later action will change.
func IsPreparatory(kind model.Kind) bool { return kind == model.KindPlan || kind == model.KindImport }

// Sanitize makes a result one that its task can have, so that no agent, however confused, can
// make the scheduler lose an object or spin.
func Sanitize(task *model.Task, r *model.Result) {
	r.Change = cmp.Or(r.Change, model.Unchanged)
	if r.Outcome == model.NoHandler {
		r.State = task.Prior
		return
	}
	if fault := faultOf(task, r); fault != "" {
		r.Outcome, r.Message, r.State = model.Errored, fault, cmp.Or(r.State, task.Prior)
	}
	if task.Kind == model.KindProvision && r.Outcome != model.Succeeded {
		r.State = new(*cmp.Or(r.State, task.Prior))
		r.State.Tainted = true
	}
}

// faultOf says why a result cannot be the answer to a task, or returns "".
func faultOf(task *model.Task, r *model.Result) string {
	kind := task.Kind
	mustLeaveObject := r.Outcome == model.Succeeded && kind != model.KindDestroy && kind != model.KindPlan
	wasForbidden := r.State == nil && task.NoCreate || r.State != nil && task.Prior != nil && task.NoUpdate
	switch {
	case r.Outcome == model.Interrupted && kind.IsReadOnly():
		return cmp.Or(r.Message, "no answer came")
	case r.Outcome == model.MustReplace && (task.Prior == nil || kind == model.KindDestroy || kind == model.KindProvision):
		return "the agent wants to replace an object that it was not asked to change"
	case r.Outcome == model.NeedsApproval && !wasForbidden:
		return "the agent wants an approval for what it was free to do"
	case mustLeaveObject && r.State == nil:
		return "the agent reported success, but no object"
	case mustLeaveObject && r.State.Tainted:
		return "the agent reported success, but a tainted object"
	}
	return ""
}

// ReadItsObject reports whether the action behind a result got as far as reading its object, and did not fail.
func ReadItsObject(r model.Result) bool {
	return r.Outcome == model.Succeeded || r.Outcome == model.MustReplace || r.Outcome == model.NeedsApproval
}

// MadeObject reports whether the action behind a result made a new object.
func MadeObject(r model.Result) bool { return r.Change == model.Created || r.Change == model.Replaced }

// KeepState makes the state that an action left the row's current object.
func KeepState(row *model.Resource, run *model.Run, r model.Result, now time.Time) {
	kind, succeeded := run.Task.Kind, r.Outcome == model.Succeeded
	switch {
	case (kind == model.KindRead || kind == model.KindImport) && !succeeded:
		return
	case run.Deposes && (r.State == nil || kind == model.KindPlan):
		return // the action was about a successor, and made none
	case r.State == nil || kind == model.KindDestroy && succeeded:
		row.Current, row.ForceReplace, row.Approved, row.Drift, row.Finding = nil, false, 0, "", nil
		return
	case row.Current != nil && (run.Deposes || kind == model.KindImport && !SameObject(row.Current.State, *r.State)):
		Depose(row, run.Task.Action)
	}

	old, prior := row.Current, run.Task.Prior
	var object model.Object
	if old == nil || MadeObject(r) {
		object = beginObject(row, run, now)
	} else {
		object = continueObject(*old, run, r)
	}
	object.State = StateLeft(row, run, *r.State, object)
	untaintedMeanwhile := prior != nil && prior.Tainted && old != nil && !old.State.Tainted
	if untaintedMeanwhile && r.Change == model.Unchanged {
		object.State.Tainted = false
	}
	if converted := prior != nil && prior.Origin != nil && r.State.Origin == nil; converted {
		object.Provider, object.Source = run.Provider, run.Source // whatever came of the rest
	}
	switch {
	case !succeeded || IsPreparatory(kind):
	case kind == model.KindProvision:
		object.Unprovisioned = false
	default:
		object.Placement, object.Inputs, object.Triggers = run.Placement, run.Inputs, run.Triggers
	}
	if movedToAnotherType := run.Task.Type != row.Type; movedToAnotherType {
		object.Inputs = ""
	}
	row.Current = &object
	// What a late result reported as a second object may be the one that was just found or
	// made. To destroy that would destroy this.
	row.Deposed = slices.DeleteFunc(slices.Clone(row.Deposed), func(other model.Object) bool {
		return (other.Stray || kind == model.KindImport) && SameObject(other.State, object.State)
	})
}

// beginObject returns the object that an action has made or imported, as yet without its state.
// It clears from the row whatever was meant for the object before.
func beginObject(row *model.Resource, run *model.Run, now time.Time) model.Object {
	object := model.Object{Placement: run.Placement}
	row.PlannedValue = nil
	if run.Task.Kind != model.KindImport {
		object.Created, object.Unprovisioned = now, run.Provision
		row.ForceReplace, row.Approved, row.Recreate = false, 0, false
	} else if row.UnknownCreate != nil {
		// It was made with the dependencies of that time.
		object.Dependencies = WithDependencies(row.UnknownCreate.Dependencies, run.Dependencies...)
	}
	return object
}

// continueObject returns an object after an action that did not replace it, as yet with its old state.
func continueObject(object model.Object, run *model.Run, r model.Result) model.Object {
	kind := run.Task.Kind
	triedToChange := r.Outcome != model.NeedsApproval && (kind == model.KindDeploy || kind == model.KindRepair || kind == model.KindDestroy)
	if triedToChange && object.Inputs != run.Inputs {
		object.Inputs = "" // other inputs were tried, even if in vain
	}
	if triedToChange && r.Outcome != model.MustReplace {
		// It may have begun to use its new dependencies.
		object.Dependencies = WithDependencies(object.Dependencies, run.Dependencies...)
	}
	return object
}

// StateLeft returns the state in a result as its row must hold it, since the row may
// have changed type while the action ran. old is the object that the action was given.
func StateLeft(row *model.Resource, run *model.Run, state model.State, old model.Object) model.State {
	switch {
	case run.Task.Kind == model.KindDestroy: // which converts nothing
		state.Origin = old.State.Origin
	case run.Task.Type != row.Type:
		state = state.MovedTo(row.Type, model.Origin{Address: run.Task.Address, Source: run.Source})
	}
	return state
}

// OweRerun makes a command run again after an attempt that may have changed anything, even if its
// old inputs are back by then. Any other type has an object, and a read of that shows the damage.
func OweRerun(row *model.Resource, run *model.Run) {
	if run.Task.Type == model.CommandType && row.Current != nil && !run.Task.Kind.IsReadOnly() {
		row.Events++
	}
}

// OnlyDrift reports whether nothing but drift could make an action change or replace an object.
func OnlyDrift(current *model.Object, run *model.Run) bool {
	return !current.State.Tainted && current.Inputs == run.Inputs && !run.Task.Triggered && !run.Task.Replace
}

// IsForcedByDrift reports whether each attribute that forces a replacement was changed behind Reeve's back.
func IsForcedByDrift(diff []model.AttributeDiff) bool {
	return slices.ContainsFunc(diff, func(d model.AttributeDiff) bool { return d.Replaces }) &&
		!slices.ContainsFunc(diff, func(d model.AttributeDiff) bool { return d.Replaces && !d.Drifted })
}

// TaintOf returns the error that left a row's object tainted, if it is and that is known.
func TaintOf(row *model.Resource) string {
	switch {
	case !IsTainted(row):
	case row.PlannedValue != nil && row.PlannedValue.Taint != "":
		return row.PlannedValue.Taint
	case LastFailure(row) != nil:
		return row.Attempt.Failure.Message
	}
	return ""
}

// ApplyStale records the result of an action that was given up, after the resource has moved on.
// It overwrites nothing. It reports whether the action may have changed the tracked object.
func ApplyStale(row *model.Resource, run *model.Run, r model.Result) (changed bool) {
	if r.Outcome != model.Withdrawn && row.Current != nil && row.Current.Inputs != run.Inputs {
		OweRerun(row, run) // it may have run after the newer command
	}
	made := r.State != nil && MadeObject(r) && run.Source != model.HostProvider
	switch {
	case made && (row.Current == nil || !SameObject(row.Current.State, *r.State)):
		stray := model.Object{State: StateLeft(row, run, *r.State, model.Object{}), Placement: run.Placement, Key: run.Task.Action, Stray: true}
		row.Deposed = append(slices.Clip(row.Deposed), stray)
	case r.Outcome == model.Interrupted && r.State == nil && MayCreate(run) && !run.Repeatable:
		NoteUnknownCreate(row, run, r.Memo)
	case r.Outcome == model.Interrupted || r.Change != model.Unchanged:
		row.Repair = true
		return true
	}
	return false
}
