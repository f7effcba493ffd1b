// Package problem collects what is wrong with a configuration, and words it for the user: with
// its place, an excerpt of the source, and no sensitive value.
package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model/limit"
)

const (
	maxShownProblems = 20
	maxExcerpt       = 160
)

// Problem is one thing that is wrong with a configuration.
type Problem struct {
	At      hcl.Range
	Summary string
	Detail  string
}

func (p Problem) String() string {
	text := p.Summary
	if p.Detail != "" {
		text += ": " + p.Detail
	}
	if p.At.Filename == "" {
		return text
	}
	return Position(p.At) + ": " + text
}

// Position returns where a range starts, as FILE:LINE:COLUMN.
func Position(at hcl.Range) string {
	return fmt.Sprintf("%s:%d:%d", at.Filename, at.Start.Line, at.Start.Column)
}

// List collects problems. The zero List is empty.
type List []Problem

// Add adds a problem. The detail is one or more whole sentences, or empty.
func (ps *List) Add(at hcl.Range, summary, detail string) {
	*ps = append(*ps, Problem{at, summary, detail})
}

// AddDiagnostics adds the errors among diags, and reports whether there were none.
func (ps *List) AddDiagnostics(diags hcl.Diagnostics) bool {
	for _, diag := range diags {
		if diag.Severity != hcl.DiagError {
			continue
		}
		p := Problem{Summary: diag.Summary, Detail: diag.Detail}
		if diag.Subject != nil {
			p.At = *diag.Subject
		}
		*ps = append(*ps, p)
	}
	return !diags.HasErrors()
}

// Sorted returns the problems in the order of the source, with one for each place and summary. A problem
// in a block would otherwise be listed once for each instance.
func (ps List) Sorted() List {
	place := func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.At.Filename, b.At.Filename), cmp.Compare(a.At.Start.Line, b.At.Start.Line),
			cmp.Compare(a.At.Start.Byte, b.At.Start.Byte), cmp.Compare(a.Summary, b.Summary))
	}
	ps = slices.Clone(ps)
	slices.SortFunc(ps, func(a, b Problem) int { return cmp.Or(place(a, b), cmp.Compare(a.Detail, b.Detail)) })
	return slices.CompactFunc(ps, func(a, b Problem) bool {
		return place(a, b) == 0 && (a.Summary != MissingArgument || a.Detail == b.Detail)
	})
}

// MissingArgument is HCL's summary for a required argument that is absent. HCL reports all of a block's at
// the same place, so Sorted tells them apart by their details.
const MissingArgument = "Missing required argument"

// First returns the first problem in one line, or "".
func (ps List) First() string {
	if len(ps) == 0 {
		return ""
	}
	return ps.Sorted()[0].String()
}

// Err returns the problems as one error of the kind errors.NotValid, or nil if there are none. Each has an
// excerpt from its file, whose text source returns.
func (ps List) Err(source func(filename string) []byte) error {
	if len(ps) == 0 {
		return nil
	}
	ps = ps.Sorted()
	var parts []string
	for _, p := range ps[:min(len(ps), maxShownProblems)] {
		parts = append(parts, p.String()+excerpt(source(p.At.Filename), p.At))
	}
	if more := len(ps) - maxShownProblems; more > 0 {
		parts = append(parts, fmt.Sprintf("... and %d more", more))
	}
	return errors.NewNotValid(nil, strings.Join(parts, "\n\n"))
}

// AddRefusal adds the problem that a limit was passed.
func (ps *List) AddRefusal(at hcl.Range, err *limit.Error) {
	ps.AddDiagnostics(hcl.Diagnostics{guard.Refusal(at, err)})
}

// Suggest returns " Did you mean ...?" with the nearest of the names, or "" if none is near.
func Suggest(given string, names []string) string {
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
