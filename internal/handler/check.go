package handler

import (
	"bytes"
	"cmp"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Finding converts the result of a drift check into what the agent reports. The caller sets the serial.
func Finding(task model.Task, result model.Result) model.Drift {
	found := model.Drift{Resource: task.Resource}
	switch {
	case result.Outcome != model.Succeeded && result.Outcome != model.MustReplace:
		found.Error = cmp.Or(result.Message, "it ended as "+string(result.Outcome))
	case task.Kind == model.KindRead:
		if !sameStates(task.Prior, result.State) {
			found.Difference = "its value has changed"
		}
	default:
		found.Difference, found.Diff = result.Difference(), result.Diff
		found.Gone, found.Replace = result.State == nil, result.Outcome == model.MustReplace
	}
	return found
}

// sameStates reports whether both states exist, and have the same value.
func sameStates(a, b *model.State) bool {
	if a == nil || b == nil {
		return false
	}
	if a.Value.Type == b.Value.Type && bytes.Equal(a.Value.Data, b.Value.Data) {
		return true
	}
	first, firstErr := codec.Decode(a.Value)
	second, secondErr := codec.Decode(b.Value)
	return firstErr == nil && secondErr == nil && Same(first, second)
}
