package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/service/diff"
)

// differenceLine is one line of a unified diff.
type differenceLine struct {
	Op   diff.Op // empty for a note on what is left out
	Text string
}

var signs = map[diff.Op]string{diff.Add: "+", diff.Remove: "−", diff.Change: "~"}

// Sign returns the +, − or ~ that is shown in the margin.
func (l differenceLine) Sign() string { return signs[l.Op] }

const (
	maxDifferenceLines = 1000
	nearLines          = 2 // of a text, shown unchanged on each side of a change
)

// differenceLines lays out what differs, and folds what does not.
func differenceLines(nodes []diff.Node) []differenceLine {
	var d difference
	d.parts("", nodes, 0)
	return d.limited(maxDifferenceLines)
}

// actionLines lays out an action's diff, whose values come written as in the language.
func actionLines(attributes []model.AttributeDiff) []differenceLine {
	var d difference
	for _, a := range attributes {
		if a.Replaces {
			d.add("", "# "+a.Path+" forces a replacement")
		}
		if text := compareTexts(a); text != nil {
			d.parts("", text, 0)
			continue
		}
		if a.Before != "" && a.Before != "null" {
			d.add(diff.Remove, a.Path+" = "+a.Before)
		}
		if a.After != "" && a.After != "null" {
			d.add(diff.Add, a.Path+" = "+a.After)
		}
	}
	return d.limited(maxDifferenceLines)
}

// compareTexts compares two strings line by line. It is nil unless both are whole and have lines.
func compareTexts(a model.AttributeDiff) []diff.Node {
	var sides [2]model.Value
	for i, written := range []string{a.Before, a.After} {
		text, err := strconv.Unquote(written)
		if err != nil || !strings.Contains(text, "\n") || !utf8.ValidString(text) {
			return nil
		}
		if sides[i], err = codec.Encode(cty.StringVal(text)); err != nil {
			return nil
		}
	}
	pair, err := diff.NewPair(sides[0], sides[1], nil)
	if err != nil || a.Before == a.After { // they differ in a part that was left out
		return nil
	}
	return pair.Named(a.Path)
}

type difference []differenceLine

func (d *difference) limited(most int) []differenceLine {
	lines, more := first(*d, most)
	if more > 0 {
		lines = append(lines, differenceLine{Text: "… " + plural(more, "more line")})
	}
	return lines
}

func (d *difference) add(op diff.Op, text string) { *d = append(*d, differenceLine{op, text}) }

func (d *difference) parts(indent string, nodes []diff.Node, near int) {
	changed := func(n diff.Node) bool { return n.Op != diff.Keep }
	hidden := 0
	fold := func() {
		if hidden > 0 {
			d.add("", indent+"… "+number(hidden)+" unchanged")
		}
		hidden = 0
	}
	for i, n := range nodes {
		if !slices.ContainsFunc(nodes[max(0, i-near):min(len(nodes), i+near+1)], changed) {
			hidden++
			continue
		}
		if near > 0 { // where no unchanged neighbours are shown, one count at the end will do
			fold()
		}
		d.node(indent, n)
	}
	fold()
}

func (d *difference) node(indent string, n diff.Node) {
	if n.Replaces {
		d.add("", indent+"# this forces a replacement")
	}
	if n.Unknown && !n.Sensitive {
		if n.Op == diff.Change {
			d.node(indent, diff.Node{Name: n.Name, Op: diff.Remove, Shape: n.Shape, Before: n.Before, Parts: n.Parts})
		}
		n = diff.Node{Name: n.Name, Op: diff.Add, Shape: diff.Leaf, After: "(known after apply)"}
	}
	start := indent + n.Name + either(n.Name == "", "", either(n.Shape == diff.Block, " ", " = "))
	if n.Shape == diff.Leaf {
		before, after := strings.TrimSuffix(n.Before, "\n"), strings.TrimSuffix(n.After, "\n")
		switch {
		case n.Sensitive:
			d.add(n.Op, start+"(sensitive)")
		case n.Op == diff.Change:
			d.add(diff.Remove, start+before)
			d.add(diff.Add, start+after)
		default:
			d.add(n.Op, start+cmp.Or(after, before))
		}
		return
	}
	opening, closing, near := "{", "}", 0
	switch n.Shape {
	case diff.List:
		opening, closing, near = "[", "]", 1
	case diff.Set:
		opening, closing = "[", "]"
	case diff.Text:
		opening, closing, near = "<<-EOT", "EOT", nearLines
	case diff.JSON:
		opening, closing = "jsonencode(", ")"
	}
	op := n.Op
	if op == diff.Change {
		op = diff.Keep // its parts say how
	}
	if len(n.Parts) == 0 {
		d.add(op, start+opening+closing)
		return
	}
	d.add(op, start+opening)
	d.parts(indent+"  ", n.Parts, near)
	d.add(op, indent+closing)
}
