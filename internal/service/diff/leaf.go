package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

// maxJSONBytes bounds the strings that are taken apart as JSON.
const maxJSONBytes = 64 << 10

// fill sets a node from two values that have no parts. Strings that hold JSON or
// several lines are split into parts, which are easier to read.
func (n *Node) fill(before, after cty.Value, allowance *Allowance) {
	was, wasText := textOf(before)
	is, isText := textOf(after)
	if isTooLong(was) || isTooLong(is) || !allowance.compares(was, is) {
		n.Before, n.After = summarise(before), summarise(after)
		return
	}
	if wasText && isText {
		old, wasJSON := decode(before)
		now, isJSON := decode(after)
		// A change in spacing alone shows only in the text.
		if wasJSON && isJSON && opOf(old, now) == n.Op && (n.Op != Change || alike(old, now)) {
			n.Shape, n.Parts = JSON, place{}.compare("", old, now)
			return
		}
		if strings.Contains(was, "\n") || strings.Contains(is, "\n") {
			n.Shape, n.Parts = Text, lines(was, is)
			return
		}
	}
	n.Before, n.After = spell(before), spell(after)
}

// isTooLong reports whether a string is more than anyone would read, as a large file or a binary one in base64 is.
func isTooLong(text string) bool {
	const maxLine, maxText = 64 << 10, 1 << 20
	return len(text) > maxText || len(text) > maxLine && !strings.Contains(text, "\n")
}

// summarise is like spell, but gives only the size and the hash of a string.
func summarise(value cty.Value) string {
	if text, _ := textOf(value); text != "" {
		return summaryOf(text)
	}
	return spell(value)
}

func summaryOf(text string) string {
	return fmt.Sprintf("(%d bytes, SHA-256 %s)", len(text), packed.Sum(text))
}

// textOf takes an absent value for an empty string.
func textOf(value cty.Value) (string, bool) {
	if value.Type() != cty.String || value.IsNull() || !value.IsKnown() {
		return "", isAbsent(value)
	}
	return value.AsString(), true
}

// decode reads a string that holds a JSON object or array. An absent value stays so.
func decode(value cty.Value) (cty.Value, bool) {
	if isAbsent(value) {
		return absent, true
	}
	text := strings.TrimSpace(value.AsString())
	if len(text) > maxJSONBytes || !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") || !json.Valid([]byte(text)) {
		return absent, false
	}
	var decoded ctyjson.SimpleJSONValue
	err := decoded.UnmarshalJSON([]byte(text))
	return decoded.Value, err == nil
}

func lines(before, after string) (nodes []Node) {
	was, is := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	next := 0
	keepUntil := func(end int) {
		for _, line := range was[next:end] {
			nodes = append(nodes, Node{Op: Keep, Shape: Leaf, Before: line, After: line})
		}
	}
	for _, edit := range lcs.DiffLines(was, is) {
		keepUntil(edit.Start)
		for _, line := range was[edit.Start:edit.End] {
			nodes = append(nodes, Node{Op: Remove, Shape: Leaf, Before: line})
		}
		for _, line := range is[edit.ReplStart:edit.ReplEnd] {
			nodes = append(nodes, Node{Op: Add, Shape: Leaf, After: line})
		}
		next = edit.End
	}
	keepUntil(len(was))
	return nodes
}

// spell writes an unmarked value that has no parts.
func spell(value cty.Value) string {
	switch {
	case isAbsent(value) || !value.IsKnown():
		return ""
	case value.IsNull():
		return "null"
	case value.Type() == cty.String:
		return quote(value.AsString())
	case value.Type() == cty.Bool:
		return strconv.FormatBool(value.True())
	}
	return value.AsBigFloat().Text('f', -1)
}

func quote(text string) string {
	key := model.StringKey(text)
	return string(key[1 : len(key)-1])
}

func spellName(name string) string {
	if hclsyntax.ValidIdentifier(name) {
		return name
	}
	return quote(name)
}

// fingerprint is the same for two values that would be written alike, whatever their
// marks and types. It holds their secrets.
func fingerprint(value cty.Value) string {
	var b strings.Builder
	writeFingerprint(&b, value)
	return b.String()
}

func writeFingerprint(b *strings.Builder, value cty.Value) {
	switch value, _ = value.Unmark(); {
	case isUnknown(value):
		b.WriteByte('?')
	case isKeyed(value):
		parts := partsOf(value)
		b.WriteByte('{')
		for _, name := range namesOf(parts, nil) {
			b.WriteString(strconv.Quote(name))
			writeFingerprint(b, parts[name])
		}
		b.WriteByte('}')
	case isSequence(value):
		b.WriteByte('[')
		for _, part := range elementsOf(value) {
			writeFingerprint(b, part)
		}
		b.WriteByte(']')
	default:
		b.WriteString(spell(value) + ",")
	}
}

func fingerprints(values []cty.Value) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = fingerprint(value)
	}
	return all
}
