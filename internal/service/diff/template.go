package diff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// One secret makes a template's whole result sensitive. Given where the secrets are in the new text, a
// plan can show the rest of that. Nothing says where they were in the old text, which may also have been
// edited on its host. So no byte of the old text is ever shown, nor how many lines of it go.

const removedLines = "(sensitive lines)\n"

// ShowTemplates replaces each sensitive attribute that changes, and that has spans, by its masked lines.
func (p Pair) ShowTemplates(attributes []Node, spans []model.SecretSpan) {
	before, _ := p.Before.UnmarkDeep()
	after, _ := p.After.UnmarkDeep()
	for i, node := range attributes {
		own := slices.DeleteFunc(slices.Clone(spans), func(span model.SecretSpan) bool { return span.Attribute != node.Name })
		if len(own) == 0 || !node.Sensitive || node.Op != Add && node.Op != Change {
			continue
		}
		was, _ := textOf(orAbsent(partsOf(before)[node.Name]))
		is, _ := textOf(partsOf(after)[node.Name])
		if !p.allowance.comparesSecrets(was, is) {
			continue
		}
		if masked, ok := maskLines(is, own); ok {
			attributes[i].Shape, attributes[i].Sensitive, attributes[i].Parts = Text, false, masked.compare(was, is)
		}
	}
}

// maskedText is a text in lines, with its secrets masked. A secret of several lines lies within one.
type maskedText struct {
	lines []string
	// of has, for each line of the real text, the index of the masked line that it belongs to.
	of []int
}

// maskLines reports false if the spans do not fit the text, or if it is safer to show none of that.
func maskLines(text string, spans []model.SecretSpan) (m maskedText, ok bool) {
	var line strings.Builder
	var secrets mask.Finder
	next := 0
	addPublic := func(end int) {
		for part := range strings.Lines(text[next:end]) {
			line.WriteString(part)
			if strings.HasSuffix(part, "\n") {
				m.of, m.lines = append(m.of, len(m.lines)), append(m.lines, line.String())
				line.Reset()
			}
		}
	}
	for _, span := range spans {
		if span.Start < next || span.End < span.Start || span.End > len(text) {
			return maskedText{}, false
		}
		addPublic(span.Start)
		secret := text[span.Start:span.End]
		secrets.Learn(cty.StringVal(secret), []model.Path{{}})
		if !strings.HasSuffix(line.String(), mask.Shown) {
			line.WriteString(mask.Shown)
		}
		m.of, next = append(m.of, slices.Repeat([]int{len(m.lines)}, strings.Count(secret, "\n"))...), span.End
	}
	addPublic(len(text))
	if line.Len() > 0 {
		m.of, m.lines = append(m.of, len(m.lines)), append(m.lines, line.String())
	}
	for i, line := range m.lines {
		// The template may have a secret in the clear too. Its author may also have left one unmarked, knowing
		// that another made the whole text sensitive.
		if strings.Contains(line, "PRIVATE KEY") {
			return maskedText{}, false
		} else if secrets.Reveals(line) || setsCredential(line) {
			m.lines[i] = mask.Shown + "\n"
		}
	}
	return m, true
}

var (
	setting     = regexp.MustCompile(`([\w-]+)["']?(?:\s*[:=]>?\s*|\s+)["']?(\(sensitive\))?`)
	urlPassword = regexp.MustCompile(`://[^/\s]*:([^/\s]*)@`)
)

// setsCredential reports whether a masked line seems to give a password or a token that is not masked.
func setsCredential(line string) bool {
	return slices.ContainsFunc(setting.FindAllStringSubmatch(strings.TrimSpace(line), -1), func(m []string) bool { return mask.IsCredentialName(m[1]) && m[2] == "" }) ||
		slices.ContainsFunc(urlPassword.FindAllStringSubmatch(line, -1), func(m []string) bool { return m[1] != mask.Shown })
}

// compare returns the masked lines, of which those are added whose real lines differ.
func (m maskedText) compare(before, after string) (nodes []Node) {
	of := append(slices.Clip(m.of), len(m.lines))
	added, removedAbove := make([]bool, len(m.lines)+1), make([]bool, len(m.lines)+1)
	for _, edit := range lcs.DiffLines(slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))) {
		first := of[edit.ReplStart]
		removedAbove[first] = removedAbove[first] || edit.End > edit.Start
		if edit.ReplStart > 0 && of[edit.ReplStart-1] == first { // within a secret, where it must not show what kind of edit it is
			added[first], removedAbove[first] = true, true
		}
		for _, i := range of[edit.ReplStart:edit.ReplEnd] {
			added[i] = true
		}
	}
	for i := range removedAbove {
		if removedAbove[i] {
			nodes = append(nodes, Node{Op: Remove, Shape: Leaf, Before: removedLines})
		}
		if i < len(m.lines) && added[i] {
			nodes = append(nodes, Node{Op: Add, Shape: Leaf, After: m.lines[i]})
		} else if i < len(m.lines) {
			nodes = append(nodes, Node{Op: Keep, Shape: Leaf, Before: m.lines[i], After: m.lines[i]})
		}
	}
	return nodes
}
