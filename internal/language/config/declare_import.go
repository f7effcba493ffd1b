package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
)

var importSchema = schemaOf([]string{"to", "id", "for_each", "provider"})

// Import is the target of an import block. The block's id is its symbol's Value.
type Import struct {
	To       []ImportStep
	At       hcl.Range
	provider string // empty unless it names one
}

// ImportStep is a module call or a resource block in an import's target address.
type ImportStep struct {
	Name string
	Key  *Step // nil for none
}

func (l *loader) declareImport(m *Module, s *Symbol, block *hcl.Block) {
	content := l.content(block.Body, importSchema, "to", "id")
	if m.Caller != nil {
		l.problems.Add(s.At, "Invalid import block", "It may stand only in the root module.")
	}
	if content.Attributes["to"] == nil || content.Attributes["id"] == nil {
		return
	}
	to := content.Attributes["to"].Expr
	s.Import = &Import{To: l.importTarget(to), At: to.Range()}
	if s.Import.To == nil {
		l.problems.Add(to.Range(), "Invalid import target", "It must be the address of a resource instance.")
		return
	}
	if attribute, ok := content.Attributes["provider"]; ok {
		s.Import.provider = l.providerReference(attribute.Expr).String()
	}
	s.Kind, s.Name = ImportSymbol, fmt.Sprintf("import.%d", len(m.Ordered))
	s.Value, s.ForEach = l.optional(content.Attributes["id"]), l.optional(content.Attributes["for_each"])
}

// importTarget takes apart the address in an import's "to". It returns nil unless that names a resource
// instance.
func (l *loader) importTarget(expr hcl.Expression) []ImportStep {
	start, after, complete := l.chain(Unwrap(l.toNative(l.unquoted(expr), nil)), nil, nil)
	if start == nil || !complete {
		return nil
	}
	steps, _ := literalSteps(start.Traversal[1:])
	steps = slices.Concat([]Step{{Literal: start.Traversal.RootName(), Dotted: true}}, steps, after)
	var to []ImportStep
	for len(steps) >= 2 && steps[0].Dotted && steps[1].Dotted && steps[0].Literal != "data" {
		next := ImportStep{Name: steps[0].Literal + "." + steps[1].Literal}
		steps = steps[2:]
		if len(steps) > 0 && !steps[0].Dotted {
			next.Key, steps = &steps[0], steps[1:]
		}
		to = append(to, next)
		if !IsCall(next.Name) && len(steps) == 0 {
			return to
		} else if !IsCall(next.Name) {
			break
		}
	}
	return nil
}

// resolveImport ties an import block to the resource block that it fills.
func (l *loader) resolveImport(s *Symbol) {
	var target *Symbol
	for m, to := s.Module, s.Import.To; len(to) > 0; to = to[1:] {
		target = m.Symbols[to[0].Name]
		hasKey := to[0].Key != nil
		if target == nil || hasKey != (target.Shape() != Single) {
			l.problems.Add(s.Import.At, "Invalid import target", "The configuration declares no such resource instance.")
			return
		} else if target.Kind == CallSymbol {
			m = target.Call.Child
		}
	}
	if provider := s.Import.provider; provider != "" && provider != target.Resource.providerRef.String() {
		l.problems.Add(s.At, "Invalid import provider", "It must be the one that the resource block has.")
	}
	target.Resource.Imports = append(target.Resource.Imports, s)
	target.Fingerprint = append(target.Fingerprint, s.Name)
}
