package config

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
	"github.com/juju/errors"
)

const (
	maxShownProblems = 20
	maxExcerpt       = 160
)

// problem is one fault in a configuration.
type problem struct {
	at      hcl.Range
	summary string
	detail  string
}

func (p problem) String() string {
	text := p.summary
	if p.detail != "" {
		text += ": " + p.detail
	}
	if p.at.Filename == "" {
		return text
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.at.Filename, p.at.Start.Line, p.at.Start.Column, text)
}

type problems []problem

func (ps *problems) add(at hcl.Range, summary, detail string) {
	*ps = append(*ps, problem{at, summary, detail})
}

// take adds the errors among diags, and reports whether there were none.
func (ps *problems) take(diags hcl.Diagnostics) bool {
	for _, diag := range diags {
		if diag.Severity != hcl.DiagError {
			continue
		}
		p := problem{summary: diag.Summary, detail: diag.Detail}
		if diag.Subject != nil {
			p.at = *diag.Subject
		}
		*ps = append(*ps, p)
	}
	return !diags.HasErrors()
}

// sorted returns the problems in the order of the source, one for each place and
// summary: a fault in a block would otherwise stand once for each instance.
func (ps problems) sorted() problems {
	place := func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Start.Line, b.at.Start.Line),
			cmp.Compare(a.at.Start.Byte, b.at.Start.Byte), cmp.Compare(a.summary, b.summary))
	}
	ps = slices.Clone(ps)
	slices.SortFunc(ps, func(a, b problem) int { return cmp.Or(place(a, b), cmp.Compare(a.detail, b.detail)) })
	return slices.CompactFunc(ps, func(a, b problem) bool {
		return place(a, b) == 0 && (a.summary != missingArgument || a.detail == b.detail)
	})
}

// HCL reports every missing argument of a block at the same place.
const missingArgument = "Missing required argument"

// first returns the first problem in one line, or "".
func (ps problems) first() string {
	if len(ps) == 0 {
		return ""
	}
	return ps.sorted()[0].String()
}

// err returns the problems as one error, each with an excerpt from its file.
func (ps problems) err(c *Config) error {
	if len(ps) == 0 {
		return nil
	}
	ps = ps.sorted()
	var parts []string
	for _, p := range ps[:min(len(ps), maxShownProblems)] {
		parts = append(parts, p.String()+excerpt(c.source(p.at.Filename), p.at))
	}
	if more := len(ps) - maxShownProblems; more > 0 {
		parts = append(parts, fmt.Sprintf("... and %d more", more))
	}
	return errors.NewNotValid(nil, strings.Join(parts, "\n\n"))
}

// excerpt shows the first line of a range, with the range underlined.
func excerpt(source []byte, at hcl.Range) string {
	if source == nil || at.Start.Byte > len(source) {
		return ""
	}
	head := string(source[bytes.LastIndexByte(source[:at.Start.Byte], '\n')+1 : at.Start.Byte])
	tail, _, _ := strings.Cut(string(source[at.Start.Byte:]), "\n")
	shown, column := []rune(withoutInlineSecrets(head+tail)), utf8.RuneCountInString(head)
	before, after := slices.Clip(shown[:min(column, len(shown))]), shown[min(column, len(shown)):]
	width := len([]rune(tail[:max(0, min(len(tail), at.End.Byte-at.Start.Byte))]))
	if len(before) > maxExcerpt/2 {
		before = append([]rune("..."), before[len(before)-maxExcerpt/2:]...)
	}
	if len(after) > maxExcerpt/2 {
		after = append(after[:maxExcerpt/2], []rune("...")...)
	}
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(before)+string(after))
	return fmt.Sprintf("\n%5d | %s\n      | %s%s", at.Start.Line, line,
		strings.Repeat(" ", len(before)), strings.Repeat("^", max(1, min(width, len(after)))))
}

// suggest returns a sentence that offers the nearest of the names, if one is near.
func suggest(given string, names []string) string {
	best, distance := "", 3
	for _, name := range names {
		if d := levenshtein.Distance(given, name, nil); d < distance || d == distance && name < best {
			best, distance = name, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", best)
}
