package handler

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/security/mask"
)

const (
	maxDiffs       = 100
	maxShownBytes  = 512
	sharedContext  = 64 // bytes shown before the first difference of two long strings
	writeOnlyValue = "(write-only)"
)

// differ lists the leaves in which two values differ. A set counts as a leaf, since its elements have no
// path. So does anything sensitive, since even its keys may be secret.
type differ struct {
	log       *Log
	sensitive []model.Path
	replaces  []model.Path
	// stored is the object before it was read, and config is its declaration. They tell drift from a
	// declared change. If the read found no object, stored is cty.NilVal.
	stored, config cty.Value

	diffs   []model.AttributeDiff
	omitted int
}

func (d *differ) between(before, after cty.Value) []model.AttributeDiff {
	d.compareParts(before, after, nil)
	if d.omitted > 0 {
		d.diffs = append(d.diffs, model.AttributeDiff{Path: fmt.Sprintf("(%d more)", d.omitted), Before: "…", After: "…"})
	}
	return d.diffs
}

// writeOnly lists write-only arguments that force a replacement. Neither value is known,
// and both states have a null there.
func (d *differ) writeOnly(paths []model.Path) []model.AttributeDiff {
	var diffs []model.AttributeDiff
	for _, path := range paths {
		diffs = append(diffs, model.AttributeDiff{
			Path: d.name(path), Before: writeOnlyValue, After: writeOnlyValue, Replaces: true,
		})
	}
	return diffs
}

// unmetDiffs lists arguments that are as they were, and whose condition no longer holds.
func unmetDiffs(names []string) (diffs []model.AttributeDiff) {
	for _, name := range names {
		diffs = append(diffs, model.AttributeDiff{Path: name, Before: "(not met)", After: "(met)", Drifted: true, Declared: true})
	}
	return diffs
}

// invisibleChanges describes a change in which between finds no difference: one from null to empty, one of
// type alone, or one that shows in no attribute. It returns at least one line.
func (d *differ) invisibleChanges(before, after cty.Value, replaces bool) []model.AttributeDiff {
	for _, name := range steps(before, after) {
		if old, now := Part(before, name), Part(after, name); !Same(old, now) {
			d.add(old, now, model.Path{name})
		}
	}
	if len(d.diffs) > 0 {
		return d.diffs
	}
	whole := model.AttributeDiff{Path: "(the object)", Before: "(as it is)", After: "(made anew)", Replaces: replaces}
	if before.IsNull() {
		whole.Before = "null"
	}
	return []model.AttributeDiff{whole}
}

func (d *differ) compareParts(before, after cty.Value, at model.Path) {
	for _, step := range steps(before, after) {
		d.compare(Part(before, step), Part(after, step), at.Child(step))
	}
}

func (d *differ) compare(before, after cty.Value, at model.Path) {
	if Same(before, after) || isBlank(before) && isBlank(after) {
		return
	}
	covers := func(path model.Path) bool { return path.Covers(at) }
	if !slices.ContainsFunc(d.sensitive, covers) && haveComparableParts(before, after) {
		d.compareParts(before, after, at)
		return
	}
	d.add(before, after, at)
}

func (d *differ) add(before, after cty.Value, at model.Path) {
	touches := func(path model.Path) bool { return path.Covers(at) || at.Covers(path) }
	diff := model.AttributeDiff{Replaces: slices.ContainsFunc(d.replaces, touches)}
	// Differences that force a replacement matter most, so some are listed beyond the limit.
	if len(d.diffs) >= maxDiffs && (!diff.Replaces || len(d.diffs) >= maxDiffs+maxDiffs/10) {
		d.omitted++
		return
	}
	if d.stored.Type() != cty.NilType {
		diff.Drifted, diff.Declared = !sameOrBlank(at.Follow(d.stored), before), !isBlank(at.Follow(d.config))
	}
	secret := slices.ContainsFunc(d.sensitive, touches)
	diff.Path = d.name(at)
	before, after = d.clip(before, after)
	diff.Before, diff.After = shortenPair(d.format(before, secret), d.format(after, secret))
	d.diffs = append(d.diffs, diff)
}

// clip cuts out of long strings what shortenPair would drop anyway, since quoting them takes long. It keeps what
// lies around their first difference, and their ends.
func (d *differ) clip(before, after cty.Value) (cty.Value, cty.Value) {
	const kept = 4 * maxShownBytes
	sides, texts := [2]cty.Value{before, after}, [2]string{}
	for i, side := range sides {
		if Present(side) && side.Type() == cty.String {
			texts[i] = side.AsString()
		}
	}
	if max(len(texts[0]), len(texts[1])) < packed.MinText {
		return before, after
	}
	texts = [2]string{d.log.redactLong(texts[0]), d.log.redactLong(texts[1])} // while each secret is whole
	from := max(0, sharedLength(texts[0], texts[1])-kept)
	for i, text := range texts {
		if text = text[from:]; len(text) > 3*kept {
			text = text[:2*kept] + text[len(text)-kept:]
		}
		if text != "" {
			sides[i] = cty.StringVal(strings.ToValidUTF8(text, ""))
		}
	}
	return sides[0], sides[1]
}

func (d *differ) name(path model.Path) string {
	return shorten(printable(d.log.redactLong(path.String())), maxShownBytes)
}

// sameOrBlank is Same, except that a null equals an empty collection. The first read of a new object often
// turns the one into the other, though nothing has touched the object.
func sameOrBlank(a, b cty.Value) bool {
	if Same(a, b) || isBlank(a) && isBlank(b) {
		return true
	}
	differs := func(step string) bool { return !sameOrBlank(Part(a, step), Part(b, step)) }
	return haveComparableParts(a, b) && !slices.ContainsFunc(steps(a, b), differs)
}

// isBlank reports whether a value is null or an empty collection.
func isBlank(value cty.Value) bool {
	return value.IsNull() || value.IsKnown() && value.Type().IsCollectionType() && value.LengthInt() == 0
}

// haveComparableParts reports whether two values can be compared part by part.
func haveComparableParts(a, b cty.Value) bool {
	both := func(kind func(cty.Type) bool) bool {
		fits := func(v cty.Value) bool { return v.IsNull() || v.IsKnown() && kind(v.Type()) }
		return fits(a) && fits(b)
	}
	return (both(isKeyed) || both(isSequence)) && len(steps(a, b)) > 0
}

// steps returns the names or indexes that either value has, in order.
func steps(a, b cty.Value) []string {
	var all []string
	length := 0
	for _, value := range []cty.Value{a, b} {
		switch ty := value.Type(); {
		case !Present(value):
		case isKeyed(ty):
			all = slices.AppendSeq(all, maps.Keys(value.AsValueMap()))
		default:
			length = max(length, value.LengthInt())
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	for i := range length {
		all = append(all, strconv.Itoa(i))
	}
	return all
}

// format writes a value as the language would. It redacts strings too, since one may hold a secret that is
// not marked there.
func (d *differ) format(value cty.Value, secret bool) string {
	switch {
	case value.IsNull():
		return "null"
	case !value.IsKnown():
		return model.KnownAfterApply
	case secret:
		return mask.Shown
	case value.Type() == cty.String:
		return quote(d.log.redactLong(value.AsString()))
	case value.Type() == cty.Number:
		return d.log.redactLong(value.AsBigFloat().Text('f', -1))
	case value.Type() == cty.Bool:
		return strconv.FormatBool(value.True())
	}
	var parts []string
	if !isKeyed(value.Type()) {
		for _, part := range value.Elements() {
			parts = append(parts, d.format(part, false))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for key, part := range value.Elements() {
		if !part.IsNull() {
			name := strings.Trim(model.Path{d.log.redactLong(key.AsString())}.String(), "[]")
			parts = append(parts, name+" = "+d.format(part, false))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func quote(text string) string {
	key := model.StringKey(text)
	return string(key[1 : len(key)-1])
}

// shortenPair shortens the texts of an old and a new value. It first drops a long start that they share,
// so that their first difference stays in view.
func shortenPair(before, after string) (string, string) {
	if len(before) <= maxShownBytes && len(after) <= maxShownBytes {
		return before, after
	}
	if cut := sharedLength(before, after) - sharedContext; cut > sharedContext {
		before = before[:1] + "…" + strings.ToValidUTF8(before[cut:], "")
		after = after[:1] + "…" + strings.ToValidUTF8(after[cut:], "")
	}
	return shorten(before, maxShownBytes), shorten(after, maxShownBytes)
}

// sharedLength returns how many bytes two texts have in common at their start.
func sharedLength(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
