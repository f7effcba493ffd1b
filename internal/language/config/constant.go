package config

import "fmt"

// requireConstant adds a problem if an expression in a module cannot be worked out before anything is
// deployed. What names the thing that must be, for the user.
func (l *loader) requireConstant(m *Module, e *Expression, what string) {
	if ref, found := firstVarying(m, e, map[*Symbol]bool{}); found {
		l.problems.Add(e.Syntax.Range(), "Invalid "+what, fmt.Sprintf(
			"It must be known before anything is deployed, but it depends on %s at %s:%d.", ref.Name, ref.at.Filename, ref.at.Start.Line))
	}
}

// firstVarying follows an expression's variables and locals to the first reference that is no constant.
func firstVarying(m *Module, e *Expression, seen map[*Symbol]bool) (Reference, bool) {
	for _, ref := range e.References {
		s, inner := m.Symbols[ref.Name], m
		switch {
		case ref.Root == "path" || ref.Name == "terraform.workspace" || ref.Name == "tofu.workspace":
			continue
		case s == nil || s.Kind != LocalSymbol && s.Kind != VariableSymbol || s.Kind == VariableSymbol && s.Variable.NeverConstant:
			return ref, true
		case seen[s] || s.Value == nil:
			continue
		case s.Kind == VariableSymbol:
			inner = m.Caller.Module
		}
		seen[s] = true
		if found, ok := firstVarying(inner, s.Value, seen); ok {
			return found, true
		}
	}
	return Reference{}, false
}

// checkConstants checks all that must be known before anything is deployed.
func (l *loader) checkConstants() {
	l.config.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			if s.Kind == VariableSymbol && s.Variable.constant && s.Value != nil {
				l.requireConstant(m.Caller.Module, s.Value, "value for the const variable "+s.Label())
			}
			if s.Kind == ProviderSymbol && s.ForEach != nil {
				l.requireConstant(m, s.ForEach, "for_each of a provider")
			}
		}
	})
}
