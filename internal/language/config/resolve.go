package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
)

// resolve ties modules to their calls and resources to their providers, and
// checks that every reference leads somewhere.
func (l *loader) resolve() {
	root := l.config.root
	root.walk(l.nameProviders)
	root.walk(func(m *module) {
		for _, s := range m.ordered {
			switch s.kind {
			case callSymbol:
				l.resolveCall(s)
			case resourceSymbol:
				l.resolveProvider(s)
			case importSymbol:
				l.resolveImport(s)
			}
		}
	})
	l.constrainProviders()
	root.walk(func(m *module) {
		for _, s := range m.ordered {
			s.eachReading(func(r *reads, where site) {
				s.perRelease = s.perRelease || r.perRelease
				l.checkReads(r, where)
			})
		}
	})
}

func (l *loader) resolveCall(s *symbol) {
	child := s.call.child
	var variables []string
	for _, inner := range child.ordered {
		switch inner.kind {
		case outputSymbol:
			s.text = append(s.text, inner.name)
		case variableSymbol:
			variables = append(variables, inner.label())
			if argument, ok := s.call.arguments[inner.label()]; ok {
				at := argument.Expr.Range()
				inner.value = l.analyse(argument.Expr)
				inner.text = append(inner.text, s.module.dir, string(at.SliceBytes(l.config.source(at.Filename))))
			} else if inner.variable.fallback.Type() == cty.NilType {
				l.problems.add(s.at, missingArgument, fmt.Sprintf("The module needs a value for %q.", inner.label()))
			}
		}
	}
	for name, argument := range s.call.arguments {
		if child.symbols["var."+name] == nil {
			l.problems.add(argument.NameRange, "Unsupported argument",
				fmt.Sprintf("The module has no variable %q.%s", name, suggest(name, variables)))
		}
	}
	s.call.contents = child.contents("")
	for _, group := range s.call.contents {
		s.text = append(s.text, string(group))
	}
}

// contents returns a group for each resource block and module call in or below m.
func (m *module) contents(prefix model.Address) []model.Address {
	var groups []model.Address
	for _, s := range m.ordered {
		if s.kind == resourceSymbol && s.resource.check == nil || s.kind == callSymbol {
			groups = append(groups, prefix.Child(s.name, model.AnyKey))
		}
		if s.kind == callSymbol {
			groups = append(groups, s.call.child.contents(prefix.Child(s.name, model.AnyKey))...)
		}
	}
	return groups
}

func (l *loader) resolveProvider(s *symbol) {
	r := s.resource
	name, alias, _ := strings.Cut(r.providerRef, ".")
	if r.provider = l.findProvider(s.module, s.module.sourceOf(name), alias); r.provider == nil {
		l.problems.add(s.at, "Missing provider configuration", fmt.Sprintf(
			"No provider block or providers argument gives this module %s of %s.", r.providerRef, s.module.sourceOf(name)))
		return
	}
	s.text = append(s.text, r.provider.id(), string(r.provider.provider.source))
}

// site is where an expression stands, which decides what it may refer to.
type site struct {
	module *module
	owner  *symbol // whose each or count it may use; nil if none
	self   bool
	// ordering marks depends_on and subscribe, which name things and read no value.
	ordering bool
}

// eachReading visits everything that the symbol reads.
func (s *symbol) eachReading(visit func(*reads, site)) {
	outer, inner := site{module: s.module}, site{module: s.module, owner: s}
	each := func(where site, exprs ...*expression) {
		for _, e := range exprs {
			if e != nil {
				visit(&e.reads, where)
			}
		}
	}
	each(outer, s.count, s.forEach, s.enabled, s.options.maxParallel)
	each(inner, s.options.agent, s.options.drift, s.options.onInterrupt, s.options.disposable)
	each(site{module: s.module, owner: s, ordering: true}, slices.Concat(s.dependsOn, s.options.subscribe)...)
	for _, c := range s.conditions {
		each(inner, c.test, c.message)
	}
	switch s.kind {
	case variableSymbol:
		if caller := s.module.call; caller != nil {
			each(site{module: caller.module, owner: caller}, s.value)
		}
	case resourceSymbol:
		visit(&s.resource.body.reads, inner)
		each(inner, s.resource.triggers...)
		inner.self = true
		for _, c := range s.resource.postconditions {
			each(inner, c.test, c.message)
		}
		for _, p := range s.resource.provisioners {
			visit(&p.body.reads, inner)
		}
	case importSymbol:
		each(inner, s.value)
		for _, to := range s.importing.to {
			if to.key != nil {
				each(inner, to.key.key)
			}
		}
	case providerSymbol:
		visit(&s.provider.body.reads, outer)
	default:
		each(outer, s.value)
	}
}

// isContextual reports whether a reference with this root names no symbol.
func isContextual(root string) bool {
	switch root {
	case "each", "count", "path", "terraform", "tofu", "self":
		return true
	}
	return false
}

func isReservedRoot(root string) bool {
	return isContextual(root) || slices.Contains([]string{"var", "local", "module", "data", "resource", "offer", "relation"}, root)
}

var knownFunctions = sync.OnceValue(func() map[string]function.Function { return funcs.Table(funcs.Env{}) })

func (l *loader) checkReads(r *reads, where site) {
	lenient := where.ordering
	for _, call := range r.calls {
		name := strings.TrimPrefix(call.Name, "core::")
		if lenient = lenient || name == "try" || name == "can"; strings.HasPrefix(call.Name, "provider::") {
			l.unsupported(call.NameRange, "provider functions", "Use a built-in function or one of the provider's data sources.")
		} else if _, ok := knownFunctions()[call.Name]; !ok {
			l.problems.add(call.NameRange, "Call to unknown function", fmt.Sprintf("There is no function named %q.%s",
				call.Name, suggest(call.Name, slices.Collect(maps.Keys(knownFunctions())))))
		}
	}
	for _, ref := range r.references {
		if isContextual(ref.root) {
			if detail := contextualFault(ref, where); detail != "" {
				l.problems.add(ref.at, "Invalid reference to "+ref.name, detail)
			}
		} else {
			l.checkReference(ref, where, lenient)
		}
	}
}

func contextualFault(ref reference, where site) string {
	switch ref.name {
	case "each.key", "each.value":
		if where.owner == nil || where.owner.forEach == nil {
			return "It can be used only inside a resource, data or module block that has for_each."
		}
	case "count.index":
		if where.owner == nil || where.owner.count == nil {
			return "It can be used only inside a resource, data or module block that has count."
		}
	case "self":
		if !where.self {
			return "It can be used only in a postcondition or a provisioner."
		}
	case "path.module", "path.root", "path.cwd", "terraform.workspace", "tofu.workspace":
	default:
		return "There is no such value." + suggest(ref.name,
			[]string{"each.key", "each.value", "count.index", "path.module", "path.root", "path.cwd", "terraform.workspace"})
	}
	return ""
}

// checkReference leaves a missing output to evaluation if it is lenient.
func (l *loader) checkReference(ref reference, where site, lenient bool) {
	target := where.module.symbols[ref.name]
	if target == nil || !target.isReferable() {
		what := map[string]string{
			"var": "input variable", "local": "local value", "module": "module", "data": "data source", "offer": "offer", "relation": "relation",
		}[ref.root]
		if what == "" {
			what = "resource"
		}
		l.problems.add(ref.at, "Reference to undeclared "+what, fmt.Sprintf("This module declares no %s.%s",
			ref.name, suggest(ref.name, slices.DeleteFunc(slices.Collect(maps.Keys(where.module.symbols)),
				func(name string) bool { return !where.module.symbols[name].isReferable() }))))
		return
	}
	if target.kind == exchangeSymbol {
		l.checkExchangeReference(ref, where)
	}
	if target.kind == resourceSymbol && target.resource.check != nil && target.resource.check != where.owner {
		l.problems.add(ref.at, "Reference to a check block's data source", "Only that block's assertions may read it.")
	}
	if target.kind == resourceSymbol && target.shape() != single && len(ref.steps) > 0 && ref.steps[0].dotted &&
		(target.count != nil || !where.ordering && len(ref.steps) == 1 && ref.steps[0].literal == "id") {
		l.problems.add(ref.at, "Missing resource instance key",
			fmt.Sprintf("%s has count or for_each, so choose an instance first, as in %[1]s[key].%s.", ref.name, ref.steps[0].literal))
	}
	if name, ok := ref.output(target); ok && !lenient && target.call.child.symbols["output."+name] == nil {
		var outputs []string
		for _, s := range target.call.child.ordered {
			if s.kind == outputSymbol {
				outputs = append(outputs, s.label())
			}
		}
		l.problems.add(ref.at, "Unsupported attribute", fmt.Sprintf("%s has no output %q.%s", ref.name, name, suggest(name, outputs)))
	}
}

func (s *symbol) isReferable() bool {
	return s.kind == variableSymbol || s.kind == localSymbol || s.kind == resourceSymbol || s.kind == callSymbol || s.kind == exchangeSymbol
}

// output returns the one output that a reference to a module call names, if that
// can be seen without evaluating anything.
func (ref reference) output(target *symbol) (string, bool) {
	if target.kind != callSymbol {
		return "", false
	}
	at := 0
	if target.shape() != single {
		at = 1
	}
	if len(ref.steps) <= at || ref.steps[0].key != nil || ref.steps[at].key != nil {
		return "", false
	}
	return ref.steps[at].literal, true
}
