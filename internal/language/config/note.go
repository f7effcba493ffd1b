package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/problem"
)

// note is something that the user should know and that refuses nothing, with every place that it is about.
type note struct {
	text   string
	places []hcl.Range
}

func (l *loader) note(at hcl.Range, text string) {
	i := slices.IndexFunc(l.config.notes, func(n note) bool { return n.text == text })
	if i < 0 {
		l.config.notes = append(l.config.notes, note{text, []hcl.Range{at}})
	} else if n := &l.config.notes[i]; !slices.Contains(n.places, at) {
		n.places = append(n.places, at)
	}
}

// Notes returns what the user should know of the configuration, such as what Reeve ignores. A note that
// holds for many places comes once, with the first of them.
func (c *Config) Notes() []string {
	var lines []string
	for _, n := range c.notes {
		line := problem.Problem{At: n.places[0], Summary: n.text}.String()
		if len(n.places) > 1 {
			line += fmt.Sprintf(" (%d places in all)", len(n.places))
		}
		lines = append(lines, line)
	}
	return lines
}

// DeprecationNote returns the note for a use of a deprecated variable or output.
func (s *Symbol) DeprecationNote() string {
	kind := "variable"
	if s.Kind == OutputSymbol {
		kind = "output"
	}
	return fmt.Sprintf("the %s %s is deprecated: %s", kind, s.Label(), s.Deprecated)
}

// noteDeprecatedOutput adds a note if a reference to a module call names a deprecated output.
func (l *loader) noteDeprecatedOutput(ref Reference, call *Symbol) {
	steps := ref.Steps
	if call.Shape() != Single && len(steps) > 0 {
		steps = steps[1:]
	}
	if len(steps) > 0 {
		if output := call.Call.Child.Symbols["output."+steps[0].Literal]; output != nil && output.Deprecated != "" {
			l.note(ref.at, output.DeprecationNote())
		}
	}
}
