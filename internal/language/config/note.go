package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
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
	if output := call.Call.Child.Symbols["output."+ref.attribute(call)]; output != nil && output.Deprecated != "" {
		l.note(ref.at, output.DeprecationNote())
	}
}

// DeprecatedReads returns a note for each deprecated attribute of a resource that the configuration refers
// to. A provider warns only of the arguments that it is given, and never learns what is read.
func (c *Config) DeprecatedReads(builds map[model.ProviderSource]model.ProviderBuild) []string {
	var notes problem.Notes
	visit := func(r *Reads, where Site) {
		for _, ref := range r.References {
			target := where.Module.Symbols[ref.Name]
			if target == nil || target.Kind != ResourceSymbol {
				continue
			}
			name, schema := ref.attribute(target), builds[target.Resource.Provider.Provider.Source].Schema.Of(target.Type())
			if schema == nil {
				continue
			}
			if read := schema.Block.Attributes[name]; read != nil && read.Deprecated != "" {
				notes.Add(problem.Position(ref.at), fmt.Sprintf("the attribute %q of %s is deprecated: %s", name, target.Type(), read.Deprecated))
			}
		}
	}
	c.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			s.EachReads(visit)
		}
	})
	return notes.Lines()
}

// attribute returns the name that a reference reads of one of its target's instances, or "".
func (ref Reference) attribute(target *Symbol) string {
	steps := ref.Steps
	if target.Shape() != Single && len(steps) > 0 {
		steps = steps[1:]
	}
	if len(steps) == 0 {
		return ""
	}
	return steps[0].Literal
}
