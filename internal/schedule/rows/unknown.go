package rows

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
)

// A create that is cut off before it answers may or may not have made an object. Its row then
// holds an UnknownCreate, until a retry, an import or an operator settles the question.

// MayCreate reports whether an action could leave an object that no state knows of.
// Any deploy can, unless it is forbidden to: it creates when its read finds nothing.
func MayCreate(run *model.Run) bool {
	return (run.Task.Kind == model.KindDeploy || run.Task.Kind == model.KindRepair) && !run.Task.NoCreate
}

// MayHaveUntracked reports whether a create that was cut off may have left a remote object.
func MayHaveUntracked(row *model.Resource) bool {
	create := row.UnknownCreate
	return create != nil && !create.Resolved && IsRemote(create.Source)
}

// NeedsResolving reports whether an operator must say what became of a cut-off create, given
// that the resource is no longer declared and so gets no retry.
func NeedsResolving(row *model.Resource) bool {
	create := row.UnknownCreate
	if create == nil || create.Resolved {
		return false
	}
	probablyUpdated := create.IfGone && row.Current != nil // the destroy's read will tell
	return !probablyUpdated && (!create.Repeatable || IsRemote(create.Source))
}

// NoteUnknownCreate records that an action may have made an object.
func NoteUnknownCreate(row *model.Resource, run *model.Run, memo []byte) {
	row.UnknownCreate = &model.UnknownCreate{
		Action: run.Task.Action, Memo: memo, Placement: run.Placement, Repeatable: run.Repeatable, Config: run.Task.Config, Started: run.Started,
	}
	// An earlier plan knows nothing of that object, yet would pass for its plan when a later
	// replacement above leaves the same inputs unknown. All that still holds of the plan is
	// that the tracked object must be replaced.
	if row.PlannedValue != nil && (row.Current == nil || !row.PlannedValue.Replace) {
		row.PlannedValue = nil
	}
}

// SettleIfGone is for a lost action that created an object only if the old one was gone. If a
// read has found the old one, there was no create. Otherwise there may have been.
func SettleIfGone(row *model.Resource, found bool) {
	switch {
	case row.UnknownCreate == nil || !row.UnknownCreate.IfGone:
	case found:
		row.UnknownCreate = nil
	default:
		row.UnknownCreate = new(*row.UnknownCreate)
		row.UnknownCreate.IfGone = false
	}
}

// CanAssumeCreated reports whether AssumeCreated applies to a row: it has a cut-off create of a host
// resource that would simply be retried, and of a thing that the row does not track already.
func CanAssumeCreated(row *model.Resource) bool {
	create, current := row.UnknownCreate, row.Current
	if create == nil || create.Source != model.HostProvider || !create.Repeatable || create.Resolved || create.Config.IsZero() {
		return false
	}
	tracked := current != nil && current.Agent == create.Agent && current.Owns == create.Owns
	return !tracked && row.Running == nil
}

// AssumeCreated turns a cut-off create into an object, made from the create's arguments and its
// memo. The memo says whether the thing was there before, so the object can be destroyed like any
// other, and what Reeve did not make stays. It is deposed unless it is all that a removed resource has.
func AssumeCreated(row *model.Resource, removed bool) {
	create := row.UnknownCreate
	object := model.Object{State: model.State{Value: create.Config, Private: create.Memo, Tainted: true}, Placement: create.Placement}
	row.UnknownCreate = nil
	row.Serial++ // an answer that comes after all is stale
	if removed && row.Current == nil {
		row.Current = &object
		return
	}
	object.Key, object.Unasked = create.Action, true
	row.Deposed = append(slices.Clip(row.Deposed), object)
}
