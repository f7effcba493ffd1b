package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/diff"
)

var (
	signs      = map[diff.Op]string{diff.Add: "+", diff.Remove: "-", diff.Change: "~"}
	signStyles = map[rune]string{'+': green, '-': red, '~': yellow, '?': yellow, '!': red, '<': cyan, '=': cyan}
)

// page builds the text of a plan or a comparison. Its methods do not escape the text that they are given,
// since that may have colour, so callers escape whatever comes from the API.
type page struct {
	strings.Builder
	palette Palette
}

func (p *page) paint(style, text string) string { return string(p.palette.style(style, text)) }

// line writes text at a depth, with its sign in the margin.
func (p *page) line(depth int, sign, text string) {
	line := strings.Repeat(" ", 4*depth+3-len(sign))
	for _, r := range sign {
		line += p.paint(signStyles[r], string(r))
	}
	if text == "" {
		p.WriteString(strings.TrimRight(line, " ") + "\n")
		return
	}
	p.WriteString(line + " " + text + "\n")
}

// folded writes the line that stands for some unchanged parts, if there are any.
func (p *page) folded(depth, count int, noun string) {
	if count > 0 {
		p.line(depth, "", p.paint(faint, "# ("+counted(count, "unchanged "+noun)+" hidden)"))
	}
}

// view says whether unchanged parts are shown, or folded into a line that counts them.
type view int

const (
	showAll      view = iota
	foldKept          // attributes
	foldKeptKeys      // a map's elements
)

// identifyingAttributes are shown even if they are unchanged, since they say which object it is.
var identifyingAttributes = []string{"id", "name", "path"}

func isKept(d *adminv1.Difference) bool  { return diff.Op(d.GetOp()) == diff.Keep }
func isBlock(d *adminv1.Difference) bool { return diff.Shape(d.GetShape()) == diff.Block }

// fields writes an object's attributes and then its blocks. With toNull, a removed attribute ends in "->
// null".
func (p *page) fields(depth int, parts []*adminv1.Difference, v view, toNull bool) {
	var attributes, blocks []*adminv1.Difference
	var keptAttributes, keptBlocks, width int
	for _, d := range parts {
		switch hidden := v != showAll && isKept(d); {
		case isBlock(d) && hidden:
			keptBlocks++
		case isBlock(d):
			blocks = append(blocks, d)
		case hidden && (!slices.Contains(identifyingAttributes, d.GetName()) || len(d.GetParts()) > 0):
			keptAttributes++
		default:
			attributes, width = append(attributes, d), max(width, utf8.RuneCountInString(d.GetName()))
		}
	}
	for _, d := range attributes {
		end := ""
		if toNull && diff.Op(d.GetOp()) == diff.Remove {
			end = p.paint(faint, " -> null")
		}
		p.value(depth, escape(fmt.Sprintf("%-*s = ", width, d.GetName())), d, end)
	}
	p.folded(depth, keptAttributes, map[view]string{foldKept: "attribute", foldKeptKeys: "element"}[v])
	for i, d := range blocks {
		if i > 0 || len(attributes)+keptAttributes > 0 {
			p.WriteByte('\n')
		}
		p.value(depth, escape(d.GetName())+" ", d, "")
	}
	p.folded(depth, keptBlocks, "block")
}

// value writes one difference. start goes before its first line, and end after its last.
func (p *page) value(depth int, start string, d *adminv1.Difference, end string) {
	op, shape := diff.Op(d.GetOp()), diff.Shape(d.GetShape())
	sign, note := signs[op], ""
	if d.GetReplaces() {
		note = " " + p.paint(red, "# forces replacement")
	}
	if shape == diff.Leaf {
		p.line(depth, sign, start+p.leaf(d)+end+note)
		return
	}
	if d.GetUnknown() {
		end = p.arrow() + unknownValue + end
	}
	opening, closing := "{", "}"
	switch shape {
	case diff.List, diff.Set:
		opening, closing = "[", "]"
	case diff.Text:
		opening, closing = "<<-EOT", "EOT"
	case diff.JSON:
		for _, inner := range d.GetParts() {
			p.value(depth, start+"jsonencode(", &adminv1.Difference{
				Op: d.GetOp(), Shape: inner.GetShape(), Parts: inner.GetParts(), Replaces: d.GetReplaces(),
			}, ")"+end)
		}
		return
	}
	if len(d.GetParts()) == 0 && shape != diff.Text {
		p.line(depth, sign, start+opening+closing+end+note)
		return
	}
	p.line(depth, sign, start+opening+note)
	p.parts(depth+1, d)
	p.line(depth, "", closing+end)
}

const (
	unknownValue   = "(known after apply)"
	sensitiveValue = "(sensitive value)"

	// How many unchanged neighbours are shown on each side of a change.
	contextElements = 1
	contextLines    = 3
)

func (p *page) arrow() string { return " " + p.paint(yellow, "->") + " " }

func (p *page) leaf(d *adminv1.Difference) string {
	before, after := escape(d.GetBefore()), escape(d.GetAfter())
	if d.GetSensitive() {
		before, after = sensitiveValue, sensitiveValue
	}
	if d.GetUnknown() {
		after = unknownValue
	}
	switch op := diff.Op(d.GetOp()); {
	case op == diff.Remove:
		return before
	case op == diff.Change && before != after:
		return before + p.arrow() + after
	}
	return after
}

func (p *page) parts(depth int, d *adminv1.Difference) {
	changes := diff.Op(d.GetOp()) == diff.Change && !d.GetUnknown()
	switch shape := diff.Shape(d.GetShape()); {
	case shape == diff.Text:
		p.text(depth, d.GetParts(), changes)
	case shape == diff.List || shape == diff.Set:
		near := contextElements
		if shape == diff.Set {
			near = 0
		}
		p.withContext(depth, d.GetParts(), near, "element", func(part *adminv1.Difference) { p.value(depth, "", part, ",") })
	case !changes:
		p.fields(depth, d.GetParts(), showAll, shape == diff.Block)
	case shape == diff.Map:
		p.fields(depth, d.GetParts(), foldKeptKeys, true)
	default:
		p.fields(depth, d.GetParts(), foldKept, true)
	}
}

func (p *page) text(depth int, lines []*adminv1.Difference, changes bool) {
	textOf := func(d *adminv1.Difference) string { return cmp.Or(d.GetAfter(), d.GetBefore()) }
	lacksNewline := func(d *adminv1.Difference) bool { return !strings.HasSuffix(textOf(d), "\n") }
	// A gained or lost final newline needs a note, or the changed line would look the same on both sides.
	first := slices.IndexFunc(lines, lacksNewline)
	newlineChanges := changes && first >= 0 && !isKept(lines[first]) && !slices.ContainsFunc(lines[first+1:], lacksNewline)
	p.withContext(depth, lines, contextLines, "line", func(d *adminv1.Difference) {
		sign, line := "", escape(strings.TrimSuffix(textOf(d), "\n"))
		if changes {
			sign = signs[diff.Op(d.GetOp())]
		}
		if newlineChanges && lacksNewline(d) {
			line += " " + p.paint(faint, "# (no newline at the end)")
		}
		p.line(depth, sign, line)
	})
}

// withContext writes the parts that change, each with near neighbours on both sides, and folds the rest.
// If none changes, it writes them all.
func (p *page) withContext(depth int, parts []*adminv1.Difference, near int, noun string, write func(*adminv1.Difference)) {
	changed := func(d *adminv1.Difference) bool { return !isKept(d) }
	whole, hidden := !slices.ContainsFunc(parts, changed), 0
	for i, part := range parts {
		if !whole && !slices.ContainsFunc(parts[max(0, i-near):min(len(parts), i+near+1)], changed) {
			hidden++
			continue
		}
		if near > 0 { // a set has no order, so one count at the end will do
			p.folded(depth, hidden, noun)
			hidden = 0
		}
		write(part)
	}
	p.folded(depth, hidden, noun)
}
