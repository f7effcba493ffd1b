package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/problem"
)

func (l *loader) note(at hcl.Range, text string) { l.config.notes.Add(problem.Position(at), text) }

// Notes returns what the user should know of the configuration, such as what Reeve ignores.
func (c *Config) Notes() []string { return c.notes.Lines() }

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
