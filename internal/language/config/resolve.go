package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// resolve ties modules to their calls and resources to their providers, and
// checks that every reference leads somewhere.
func (l *loader) resolve() {
	root := l.config.Root
	root.Walk(l.nameProviders)
	root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			switch s.Kind {
			case CallSymbol:
				l.resolveCall(s)
			case ResourceSymbol:
				l.resolveProvider(s)
			case ImportSymbol:
				l.resolveImport(s)
			}
		}
	})
	root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			s.EachReads(func(r *Reads, where Site) {
				s.PerRelease = s.PerRelease || r.PerRelease
				l.checkReads(r, where)
			})
		}
	})
	l.constrainProviders()
}

// resolveCall gives the called module's variables their arguments.
func (l *loader) resolveCall(s *Symbol) {
	l.checkPassedProviders(s)
	child := s.Call.Child
	var variables []string
	for _, inner := range child.Ordered {
		switch inner.Kind {
		case OutputSymbol:
			s.Fingerprint = append(s.Fingerprint, inner.Name)
		case VariableSymbol:
			variables = append(variables, inner.Label())
			if argument, ok := s.Call.Arguments[inner.Label()]; ok {
				at := argument.Expr.Range()
				inner.Value = l.analyse(argument.Expr)
				if inner.Deprecated != "" {
					l.note(argument.NameRange, inner.DeprecationNote())
				}
				inner.Fingerprint = append(inner.Fingerprint, s.Module.Dir, string(at.SliceBytes(l.config.Source(at.Filename))))
			} else if inner.Variable.Default.Type() == cty.NilType {
				l.problems.Add(s.At, problem.MissingArgument, fmt.Sprintf("The module needs a value for %q.", inner.Label()))
			}
		}
	}
	for name, argument := range s.Call.Arguments {
		if child.Symbols["var."+name] == nil {
			l.problems.Add(argument.NameRange, "Unsupported argument",
				fmt.Sprintf("The module has no variable %q.%s", name, problem.Suggest(name, variables)))
		}
	}
	s.Call.Contents = child.contents("")
	for _, group := range s.Call.Contents {
		s.Fingerprint = append(s.Fingerprint, string(group))
	}
}

// contents returns a group for each resource block and module call in or below m.
func (m *Module) contents(prefix model.Address) []model.Address {
	var groups []model.Address
	for _, s := range m.Ordered {
		if s.Kind == ResourceSymbol && s.Resource.Check == nil && !LacksRows(s.Name) || s.Kind == CallSymbol {
			groups = append(groups, prefix.Child(s.Name, model.AnyKey))
		}
		if s.Kind == CallSymbol {
			groups = append(groups, s.Call.Child.contents(prefix.Child(s.Name, model.AnyKey))...)
		}
	}
	return groups
}

func (l *loader) resolveProvider(s *Symbol) {
	r := s.Resource
	r.Provider, r.ProviderKey = l.followProvider(s, r.providerRef)
	if r.Provider == nil {
		l.problems.Add(s.At, "Missing provider configuration", fmt.Sprintf(
			"No provider block or providers argument gives this module %s of %s.", r.providerRef, s.Module.sourceOf(r.providerRef.name)))
		return
	}
	s.Fingerprint = append(s.Fingerprint, r.Provider.ID(), string(r.Provider.Provider.Source))
	if owner := r.ProviderKey.Owner; owner != nil && owner != s {
		s.Fingerprint = slices.Concat(s.Fingerprint, []string{owner.ID()}, owner.Fingerprint)
	}
}

// Site is the context in which an expression stands, which decides what it may refer to.
type Site struct {
	Module *Module
	owner  *Symbol // the block whose each or count it may use; nil if none
	self   bool    // whether it may use self
	// provisions is set in a provisioner and its connection.
	provisions bool
	// Ordering is set in depends_on and subscribe, which name things and read no value.
	Ordering bool
}

// EachReads calls visit for each of the symbol's expressions and bodies, with what that refers to and
// where it stands.
func (s *Symbol) EachReads(visit func(*Reads, Site)) {
	outer, inner := Site{Module: s.Module}, Site{Module: s.Module, owner: s}
	each := func(where Site, exprs ...*Expression) {
		for _, e := range exprs {
			if e != nil {
				visit(&e.Reads, where)
			}
		}
	}
	each(outer, s.Count, s.ForEach, s.Enabled, s.Options.MaxParallel)
	each(inner, s.Options.Agent, s.Options.Drift, s.Options.OnInterrupt, s.Options.Disposable)
	each(Site{Module: s.Module, owner: s, Ordering: true}, slices.Concat(s.DependsOn, s.Options.Subscribe)...)
	for _, c := range s.Conditions {
		each(inner, c.Test, c.Message)
	}
	switch s.Kind {
	case VariableSymbol:
		if caller := s.Module.Caller; caller != nil {
			each(Site{Module: caller.Module, owner: caller}, s.Value)
		}
	case ResourceSymbol:
		visit(&s.Resource.Body.Reads, inner)
		each(outer, s.Resource.PreventDestroy) // it must hold for instances that are gone too
		each(inner, s.Resource.providerRef.key)
		each(inner, s.Resource.Triggers...)
		inner.self = true
		for _, c := range s.Resource.Postconditions {
			each(inner, c.Test, c.Message)
		}
		inner.provisions = true
		for _, p := range s.Resource.Provisioners {
			for _, body := range p.Bodies() {
				visit(&body.Reads, inner)
			}
		}
	case ImportSymbol:
		each(inner, s.Value)
		for _, to := range s.Import.To {
			if to.Key != nil {
				each(inner, to.Key.Key)
			}
		}
	case ProviderSymbol:
		visit(&s.Provider.Body.Reads, inner)
	case CallSymbol:
		for _, passed := range s.Call.providers {
			each(inner, passed.outer.key)
		}
	default:
		each(outer, s.Value)
	}
}

// IsContextual reports whether a reference that starts with this word takes its value from its context, as
// each.key does, and names no symbol.
func IsContextual(root string) bool {
	switch root {
	case "each", "count", "path", "terraform", "tofu", "self":
		return true
	}
	return false
}

func isReservedRoot(root string) bool {
	return IsContextual(root) || slices.Contains([]string{"var", "local", "module", "data", "ephemeral", "resource", "offer", "relation"}, root)
}

func (l *loader) checkReads(r *Reads, where Site) {
	lenient := where.Ordering
	for _, call := range r.Calls {
		name := strings.TrimPrefix(call.Name, "core::")
		lenient = lenient || name == "try" || name == "can"
		l.checkCall(call, where.Module)
	}
	for _, ref := range r.References {
		if IsContextual(ref.Root) {
			if detail := contextualProblem(ref, where); detail != "" {
				l.problems.Add(ref.at, "Invalid reference to "+ref.Name, detail)
			}
		} else {
			l.checkReference(ref, where, lenient)
		}
	}
}

// contextualProblem says what is wrong with a contextual reference, or returns "".
func contextualProblem(ref Reference, where Site) string {
	switch ref.Name {
	case "each.key", "each.value":
		if where.owner == nil || where.owner.ForEach == nil {
			return "It can be used only inside a resource, data, module or provider block that has for_each."
		}
	case "count.index":
		if where.owner == nil || where.owner.Count == nil {
			return "It can be used only inside a resource, data or module block that has count."
		}
	case "self":
		if !where.self {
			return "It can be used only in a postcondition or a provisioner."
		}
	case "path.module", "path.root", "path.cwd", "terraform.workspace", "tofu.workspace", "terraform.applying", "tofu.applying":
	default:
		return "There is no such value." + problem.Suggest(ref.Name,
			[]string{"each.key", "each.value", "count.index", "path.module", "path.root", "path.cwd", "terraform.workspace"})
	}
	return ""
}

// checkReference checks that a reference names a symbol that may be used at its site. If lenient, as under
// try(), a module output that does not exist is left for evaluation to report.
func (l *loader) checkReference(ref Reference, where Site, lenient bool) {
	target := where.Module.Symbols[ref.Name]
	if target == nil || !target.isReferable() {
		what := map[string]string{
			"var": "input variable", "local": "local value", "module": "module", "data": "data source",
			"ephemeral": "ephemeral resource", "offer": "offer", "relation": "relation",
		}[ref.Root]
		if what == "" {
			what = "resource"
		}
		l.problems.Add(ref.at, "Reference to undeclared "+what, fmt.Sprintf("This module declares no %s.%s",
			ref.Name, problem.Suggest(ref.Name, slices.DeleteFunc(slices.Collect(maps.Keys(where.Module.Symbols)),
				func(name string) bool { return !where.Module.Symbols[name].isReferable() }))))
		return
	}
	if target.Kind == ExchangeSymbol {
		l.checkExchangeReference(ref, where)
	}
	if target.Kind == ResourceSymbol && target.Resource.Check != nil && target.Resource.Check != where.owner {
		l.problems.Add(ref.at, "Reference to a check block's data source", "Only that block's assertions may read it.")
	}
	if target.Kind == CallSymbol {
		l.noteDeprecatedOutput(ref, target)
	}
	if lacksInstanceKey(ref, target, where) {
		l.problems.Add(ref.at, "Missing resource instance key",
			fmt.Sprintf("%s has count or for_each, so choose an instance first, as in %[1]s[key].%s.", ref.Name, ref.Steps[0].Literal))
	}
	if name, ok := ref.output(target); ok && !lenient && target.Call.Child.Symbols["output."+name] == nil {
		var outputs []string
		for _, s := range target.Call.Child.Ordered {
			if s.Kind == OutputSymbol {
				outputs = append(outputs, s.Label())
			}
		}
		l.problems.Add(ref.at, "Unsupported attribute", fmt.Sprintf("%s has no output %q.%s", ref.Name, name, problem.Suggest(name, outputs)))
	}
}

// lacksInstanceKey reports whether a reference reads an attribute of a block that has several
// instances. After for_each a name may well be a key, so only a final "id" is taken for a mistake.
func lacksInstanceKey(ref Reference, target *Symbol, where Site) bool {
	if target.Kind != ResourceSymbol || target.Shape() == Single || len(ref.Steps) == 0 || !ref.Steps[0].Dotted {
		return false
	}
	return target.Count != nil || !where.Ordering && len(ref.Steps) == 1 && ref.Steps[0].Literal == "id"
}

func (s *Symbol) isReferable() bool {
	return s.Kind == VariableSymbol || s.Kind == LocalSymbol || s.Kind == ResourceSymbol || s.Kind == CallSymbol || s.Kind == ExchangeSymbol
}

// output returns the one output that a reference to a module call names, if that
// can be seen without evaluating anything.
func (ref Reference) output(target *Symbol) (string, bool) {
	if target.Kind != CallSymbol {
		return "", false
	}
	at := 0
	if target.Shape() != Single {
		at = 1
	}
	if len(ref.Steps) <= at || ref.Steps[0].Key != nil || ref.Steps[at].Key != nil {
		return "", false
	}
	return ref.Steps[at].Literal, true
}
