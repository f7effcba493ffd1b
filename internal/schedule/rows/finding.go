package rows

import (
	"slices"
	"strings"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// FindingOf returns what an action that changed nothing found out about its object.
func FindingOf(r model.Result) model.Finding {
	return model.Finding{Diff: r.Diff, Gone: r.State == nil, Replace: r.Outcome == model.MustReplace}
}

// SameFinding reports whether two reads found the same.
func SameFinding(a, b model.Finding) bool {
	return a.Gone == b.Gone && a.Replace == b.Replace && slices.Equal(a.Diff, b.Diff)
}

// DiffersByTime reports whether only the passing of time explains how a row's object was found to differ.
func DiffersByTime(row *model.Resource) bool { return row.Finding != nil && row.Finding.ByTime }

// IsDueToTime reports whether a provider plans a change although the object is as it was left, and
// as declared. The host's types have no such changes. A plain difference that the very first check
// finds is rather something that the last action left undone, hence the time of the check before.
func IsDueToTime(row *model.Resource, found model.Finding, lastChecked time.Time) bool {
	explained := slices.ContainsFunc(found.Diff, func(d model.AttributeDiff) bool { return d.Drifted || d.Declared })
	if found.Gone || len(found.Diff) == 0 || IsOnHost(row) || explained {
		return false
	}
	renews := slices.ContainsFunc(found.Diff, func(d model.AttributeDiff) bool { return strings.Contains(d.After, model.KnownAfterApply) })
	return renews || lastChecked.After(LastChange(row))
}

// IntentOf returns what would undo the drift that a finding describes. The finding may be nil.
func IntentOf(finding *model.Finding) model.Intent {
	switch {
	case finding != nil && finding.Gone:
		return model.IntentCreate
	case finding != nil && finding.Replace:
		return model.IntentReplace
	}
	return model.IntentUpdate
}

// SamePreview reports whether two previews, either of which may be nil, are equal.
func SamePreview(a, b *model.Preview) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Intent == b.Intent && a.Deposed == b.Deposed && a.Readable == b.Readable && slices.Equal(a.Diff, b.Diff)
}
