package eval

import (
	"fmt"
	"reflect"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// configuredProvider is a provider block as it evaluates on today's values.
type configuredProvider struct {
	model.Provider
	known   bool
	context model.Digest // see Instance.Context
}

// noProvider stands in for a provider that is gone or not evaluated. It must not be changed.
var noProvider configuredProvider

func (p *configuredProvider) same(other detail) bool { return reflect.DeepEqual(p, other) }

// providerOf evaluates the provider configuration that a resource instance uses.
func (e *Evaluator) providerOf(sc scope, t *trace) *configuredProvider {
	s, chosen := sc.owner.Resource.Provider, sc.owner.Resource.ProviderKey
	m := sc.module.above(s.Module)
	if chosen.Expression == nil {
		return e.provider(cell{kind: providerCell, module: m, name: s.Name}, t)
	}
	unknown := &configuredProvider{Provider: model.Provider{Name: s.Provider.Name, Source: s.Provider.Source}}
	if chosen.Owner.Kind == config.CallSymbol {
		var ok bool
		if sc, ok = e.callerScope(sc.module.above(chosen.Owner.Call.Child)); !ok {
			return unknown
		}
	}
	key, instances := e.metaArgument(sc, chosen.Expression, "provider instance key", cty.String, t), e.expansion(m, s.Name, t)
	switch {
	case !key.IsKnown() || instances.shape == config.Unexpanded:
		return unknown
	case key.IsNull() || !instances.has(key.AsString()):
		t.problems.Add(chosen.Syntax.Range(), "Invalid provider instance key", fmt.Sprintf("%s has no instance with that key.", s.Provider.Name))
		return unknown
	}
	return e.provider(cell{providerCell, m, s.Name, instanceKey{config.ByKey, key.AsString()}}, t)
}

// providerCellOf returns the cell of a provider configuration, and false if the release has none of that name.
func (e *Evaluator) providerCellOf(name model.ProviderName) (cell, bool) {
	block, key := name.Split()
	s := e.config.Providers[block]
	if s == nil || (s.ForEach == nil) != (key == model.NoKey) {
		return cell{}, false
	}
	// A module that configures a provider does not repeat.
	c := cell{providerCell, moduleAt(model.Address(s.Module.Path).Steps()), s.Name, keyOf(key)}
	return c, s.ForEach == nil || e.expansion(c.module, c.name, &trace{}).has(c.key.text)
}

// Configures reports whether the release has the named provider configuration.
func (e *Evaluator) Configures(name model.ProviderName) bool {
	_, ok := e.providerCellOf(name)
	return ok
}

func (e *Evaluator) provider(c cell, t *trace) *configuredProvider {
	if found, ok := e.read(c, t).detail.(*configuredProvider); ok {
		return found
	}
	return &noProvider
}

func (e *Evaluator) computeProvider(sc scope, t *trace) *configuredProvider {
	s, block := sc.owner, sc.owner.Provider
	p := &configuredProvider{Provider: model.Provider{Name: block.Name + model.ProviderName(sc.key.key()), Source: block.Source}}
	if (sc.module != rootInstance || e.inputs.Lenient) && block.IsProxy() && s.ForEach == nil {
		return p
	}
	if block.IsExpected {
		t.problems.Add(s.At, "Missing provider configuration",
			fmt.Sprintf("%s is in configuration_aliases, but a root module has no caller to pass it in. Add a provider block.", block.Name))
	}
	ty := e.blockType(block.Source, "")
	value, ok := e.decode(sc, block.Body, ty, t)
	for i, found := range t.problems {
		if found.At.Filename == "" {
			t.problems[i].Detail += fmt.Sprintf(" Add a provider %q block.", block.Source.Type())
		}
	}
	p.known = ok && sc.key.shape != config.Unexpanded && (value.IsWhollyKnown() || e.leavesToRevealer(t))
	if p.known && !block.Source.IsBuiltIn() {
		p.Version, p.Hashes = ty.build.Version, e.config.Hashes[block.Source]
		p.Config, value = ty.encode(e.hide(value, t), s.At, t)
		if e.mode == liveMode {
			p.context = e.providerContext(p.Provider, ty.build.Binary(), value, t.needs)
		}
	}
	return p
}
