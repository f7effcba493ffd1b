package inspect

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/mask"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// Preview is what would be done with a resource that is held or drifted, as it may be shown.
type Preview struct {
	Intent   model.Intent // empty if the scheduler knows no plan of it
	Diff     []model.AttributeDiff
	Deposed  bool // the object to destroy is not the current one
	Readable bool // a request to read it would do so
	// Fingerprint changes with the rest, and with each release, since that may change a
	// value that is masked here. An approval quotes it to say what was seen.
	Fingerprint string
}

func hasPreview(status model.Status) bool { return status == model.Held || status == model.Drifted }

// GetPreviews returns, by address, the previews of those of some resources that are held or drifted.
func (s *Service) GetPreviews(ctx context.Context, caller access.Caller, environment string, resources []resourcedb.Summary) (map[model.Address]*Preview, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	return s.previews(ctx, env, resources)
}

// previews returns, by address, the previews of those of some resources that have one.
func (s *Service) previews(ctx context.Context, env state.Environment, resources []resourcedb.Summary) (map[model.Address]*Preview, error) {
	var addresses []model.Address
	for _, r := range resources {
		if hasPreview(r.Status) {
			addresses = append(addresses, r.Address)
		}
	}
	records, err := resourcedb.Records(ctx, s.db, env.ID, addresses)
	if err != nil {
		return nil, err
	}
	previews := make(map[model.Address]*Preview, len(records))
	for i := range records {
		if previews[records[i].Address], err = showPreview(env, &records[i].Row); err != nil {
			return nil, err
		}
	}
	return previews, nil
}

// showPreview returns nil for a resource that is neither held nor drifted.
func showPreview(env state.Environment, r *model.Resource) (*Preview, error) {
	if !hasPreview(r.Status) {
		return nil, nil
	}
	var stored model.Preview
	if r.Preview != nil {
		stored = *r.Preview
	}
	lines, err := previewDiff(r, stored)
	if err != nil {
		return nil, errors.Annotatef(err, "reading the attributes of %s", r.Address)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s %s %s %#v", env.UUID, env.LastRelease, r.ID, stored.Intent, stored.Deposed, lines))
	return &Preview{stored.Intent, lines, stored.Deposed != "", stored.Readable, hex.EncodeToString(sum[:16])}, nil
}

// HeldChange returns the preview of a held resource as a plan would have it, sensitive values included.
func HeldChange(r *model.Resource) (model.PlannedChange, error) {
	preview := *r.Preview
	change := model.PlannedChange{
		Address: r.Address, Type: r.Type, Agent: r.Agent, Intent: preview.Intent, Reason: r.Reason, Diff: preview.Diff,
		Before: previewedObject(r, preview), Destroys: preview.Intent == model.IntentDestroy || preview.Intent == model.IntentReplace,
	}
	switch {
	case preview.Intent == model.IntentDestroy:
	case r.PlannedValue != nil && r.PlannedValue.Changes:
		change.After = r.PlannedValue.Planned
	default: // a drift check found it, and reported only the lines that differ
		change.After = change.Before
		lines, err := previewDiff(r, preview)
		if err != nil {
			return change, errors.Annotatef(err, "reading the attributes of %s", r.Address)
		}
		for _, line := range lines {
			change.Reason += fmt.Sprintf("\n%s: %s -> %s", line.Path, line.Before, line.After)
		}
	}
	if preview.Intent == model.IntentCreate {
		change.Before = model.Value{}
	}
	return change, nil
}

// previewedObject returns the object that a preview is about, or the zero value if there is none.
func previewedObject(r *model.Resource, stored model.Preview) model.Value {
	if i := slices.IndexFunc(r.Deposed, func(o model.Object) bool { return o.Key == stored.Deposed }); i >= 0 && stored.Deposed != "" {
		return mask.Presentable(r.Deposed[i].State)
	} else if r.Current != nil {
		return mask.Presentable(r.Current.State)
	}
	return model.Value{}
}

// previewDiff returns the diff of a preview. As in a plan, a line is masked
// on both sides if either side holds a secret of the object. The agent that
// wrote the line may not have known of that secret yet.
func previewDiff(r *model.Resource, stored model.Preview) ([]model.AttributeDiff, error) {
	pair, err := diff.NewPair(previewedObject(r, stored), model.Value{}, nil)
	if err != nil {
		return nil, err
	}
	if stored.Intent == model.IntentDestroy {
		return removalOf(pair), nil
	}
	lines := slices.Clone(stored.Diff)
	for i, line := range lines {
		if pair.Reveals(line.Before) || pair.Reveals(line.After) {
			lines[i].Before, lines[i].After = mask.Shown, mask.Shown
		}
	}
	return lines, nil
}

// removalOf returns a line for each attribute that an object has before it is destroyed.
func removalOf(pair diff.Pair) (lines []model.AttributeDiff) {
	const longest = 200
	object := pair.Before
	if object.IsMarked() || object.IsNull() || !object.Type().IsObjectType() {
		return nil
	}
	for name, value := range object.Elements() {
		if value.IsNull() {
			continue
		}
		text := mask.Shown
		if !value.IsMarked() {
			text = diff.ToJSON(value)
		}
		if runes := []rune(text); len(runes) > longest {
			text = string(runes[:longest]) + "…"
		}
		lines = append(lines, model.AttributeDiff{Path: name.AsString(), Before: text, After: "null"})
	}
	return lines
}

// StillAsShown takes the fingerprints of previews that an operator has seen, and returns the sorted addresses
// of those that still have a status, which is held or drifted. It is state.ErrStale if there is none, or if one
// now has another preview.
func StillAsShown(ctx context.Context, db *state.DB, env state.Environment, status model.Status, shown map[model.Address]string) (still []model.Address, _ error) {
	records, err := resourcedb.Records(ctx, db, env.ID, slices.Collect(maps.Keys(shown)))
	if err != nil {
		return nil, err
	}
	refusal := "nothing was approved"
	if status == model.Drifted {
		refusal = "no drift was undone"
	}
	for i := range records {
		row := &records[i].Row
		if row.Status != status {
			continue
		}
		preview, err := showPreview(env, row)
		if err != nil {
			return nil, err
		}
		if preview.Fingerprint != shown[row.Address] {
			return nil, errkind.Errorf(state.ErrStale,
				"%s, since a release came or the plan for %s changed after it was shown; look at it again", refusal, row.Address)
		}
		still = append(still, row.Address)
	}
	if len(still) == 0 {
		return nil, errkind.Errorf(state.ErrStale, "%s, since what was shown is no longer %s", refusal, status)
	}
	slices.Sort(still)
	return still, nil
}
