package wire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// itemSize is what a line or a difference counts for beside its text.
const itemSize = 64

// bound cuts what a result only tells down to limit.ActionLogSize, for each kind of it.
// An agent cuts it shorter, but a controller stores it, and does not rely on that. The result
// is not refused, since it may be the only record of an object; and a repeat is cut alike.
func bound(r model.Result) model.Result {
	r.Message = clip(r.Message)
	if n := fitting(r.StillDiffers, func(path string) int { return len(path) }); n < len(r.StillDiffers) {
		r.StillDiffers = slices.Clone(r.StillDiffers[:n]) // which lets go of the others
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
		if room -= itemSize + size(item); room < 0 {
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
