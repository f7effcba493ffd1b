package wire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// itemSize estimates the memory that a line or a difference takes beside its text.
const itemSize = 64

// bound cuts the message, the logs and the diff of a result down to limit.ActionLogSize each. A
// well-behaved agent has cut them shorter, but the controller stores them and does not rely on that.
//
// A result that is too large is not refused, since it may be the only record of an object. A repeat of it
// is cut in the same way, and so is still recognised.
func bound(r model.Result) model.Result {
	r.Message = clip(r.Message)
	if n := fitting(r.StillDiffers, func(path string) int { return len(path) }); n < len(r.StillDiffers) {
		r.StillDiffers = slices.Clone(r.StillDiffers[:n]) // a copy, so that the rest can be collected
	}
	r.Diff = boundDiff(r.Diff)
	if n := fitting(r.Logs, func(l model.LogLine) int { return len(l.Level) + len(l.Message) }); n < len(r.Logs) {
		r.Logs = append(r.Logs[:n:n], model.LogLine{
			Time: r.Logs[n].Time, Level: model.LevelWarn,
			Message: fmt.Sprintf("(%d lines left out: %s)", len(r.Logs)-n, limit.ActionLogSize.Advice()),
		})
	}
	return r
}

func boundDiff(diff []model.AttributeDiff) []model.AttributeDiff {
	if n := fitting(diff, func(d model.AttributeDiff) int { return len(d.Path) + len(d.Before) + len(d.After) }); n < len(diff) {
		return slices.Clone(diff[:n])
	}
	return diff
}

// fitting returns how many of the first items fit.
func fitting[T any](items []T, size func(T) int) int {
	room := limit.ActionLogSize.Int()
	for i, item := range items {
		room -= itemSize + size(item)
		if room < 0 {
			return i
		}
	}
	return len(items)
}

func clip(text string) string {
	if most := limit.ActionLogSize.Int(); len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}
