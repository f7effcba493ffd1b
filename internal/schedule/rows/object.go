// Package rows holds what the scheduler does with a single resource row: the questions that
// it asks of one, and the changes that need to know no other row.
//
// A copy of a row must stay a snapshot. So nothing that a row's pointers and slices lead to is
// changed in place, here or elsewhere: it is copied, changed, and put back.
package rows

import (
	"cmp"
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// IsEmpty reports whether dropping a row would lose track of nothing.
func IsEmpty(row *model.Resource) bool {
	return row.Current == nil && len(row.Deposed) == 0 && row.Running == nil && row.UnknownCreate == nil
}

// IsGone reports whether the last read of a row's object found none.
func IsGone(row *model.Resource) bool {
	return row.Current != nil && row.Finding != nil && row.Finding.Gone
}

// IsTainted reports whether a row has an object whose create failed half way.
func IsTainted(row *model.Resource) bool { return row.Current != nil && row.Current.State.Tainted }

// IsOnHost reports whether a row has an object of a built-in host type.
func IsOnHost(row *model.Resource) bool {
	return row.Current != nil && row.Current.Source == model.HostProvider
}

// IsRemote reports whether a provider's objects live somewhere other than the state and the agent's host.
func IsRemote(source model.ProviderSource) bool {
	return !source.IsLocal() && source != model.HostProvider
}

// HasEvents reports whether something that a resource subscribes to has changed since its last successful action.
func HasEvents(row *model.Resource) bool { return row.Events > row.Handled }

// LastAttemptUnfinished reports whether a row's last action failed or was cut off.
func LastAttemptUnfinished(row *model.Resource) bool {
	return row.Attempt != nil && (row.Attempt.Failure != nil || row.Attempt.CutOff)
}

// LastFailure returns why the last action on a row's current object failed, or nil.
func LastFailure(row *model.Resource) *model.Failure {
	if row.Attempt == nil {
		return nil
	}
	return row.Attempt.Failure
}

// EditCurrent gives a row a copy of its current object, and returns that for changing.
func EditCurrent(row *model.Resource) *model.Object {
	row.Current = new(*row.Current)
	return row.Current
}

// SameObject reports whether two states describe one real object. It goes by their identities
// if both have one, else by their ids, and else by their whole values.
func SameObject(a, b model.State) bool {
	if !a.Identity.IsZero() && !b.Identity.IsZero() {
		return a.Identity.Equal(b.Identity)
	}
	x, okX := idOf(a)
	y, okY := idOf(b)
	if okX && okY && !x.IsNull() {
		return x.RawEquals(y)
	}
	return a.Value.Equal(b.Value)
}

func idOf(state model.State) (cty.Value, bool) {
	value, err := codec.Decode(state.Value)
	if err != nil || !value.Type().IsObjectType() || value.IsNull() || !value.Type().HasAttribute("id") {
		return cty.NilVal, false
	}
	return value.GetAttr("id"), true
}

// Depose sets a row's current object aside, to be destroyed once its successor has taken over.
func Depose(row *model.Resource, key model.ActionID) {
	old := *row.Current
	old.Key, old.Inputs = key, ""
	row.Deposed, row.Current = append(slices.Clip(row.Deposed), old), nil
}

// NextDeposed returns the deposed object that is to be destroyed next, or the zero Object.
// Those that have not been tried come first, then those that failed, and strays last.
func NextDeposed(row *model.Resource) model.Object {
	if len(row.Deposed) == 0 {
		return model.Object{}
	}
	rank := func(object model.Object) int64 {
		if object.Stray {
			return math.MaxInt64
		} else if object.Failure != nil {
			return object.Failure.RetryAt.UnixMilli()
		}
		return 0
	}
	return slices.MinFunc(row.Deposed, func(a, b model.Object) int { return cmp.Compare(rank(a), rank(b)) })
}

// Retype marks the objects of a row that has moved here from an address of another type.
// Each keeps its provider, the only one known to understand it, until it is converted.
func Retype(row *model.Resource, from model.Address) {
	mark := func(object *model.Object) {
		object.State, object.Inputs = object.State.MovedTo(row.Type, model.Origin{Address: from, Source: object.Source}), ""
	}
	if row.Current != nil {
		mark(EditCurrent(row))
	}
	row.Deposed, row.PlannedValue = slices.Clone(row.Deposed), nil
	for i := range row.Deposed {
		mark(&row.Deposed[i])
	}
}

// Forget drops the objects that are meant from a row, and what it knows of a cut-off create that is.
// If that takes the current object, the row begins anew.
func Forget(row *model.Resource, meant func(model.Placement) bool) {
	row.Deposed = slices.DeleteFunc(slices.Clone(row.Deposed), func(object model.Object) bool { return meant(object.Placement) })
	if row.UnknownCreate != nil && meant(row.UnknownCreate.Placement) {
		row.UnknownCreate, row.Import, row.Attempt = nil, "", nil
	}
	if row.Current != nil && meant(row.Current.Placement) {
		*row = model.Resource{
			ID: row.ID, Address: row.Address, Type: row.Type, Agent: row.Agent, Status: model.Pending, Paused: row.Paused,
			Serial: row.Serial, Deposed: row.Deposed, UnknownCreate: row.UnknownCreate, Running: row.Running, Lost: row.Lost,
			AskedBy: model.Asker{Kind: model.ByOperator},
		}
	}
	if row.Running == nil {
		row.Serial++ // an answer that comes after all is stale
	}
}
