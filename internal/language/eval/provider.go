package eval

import (
	"fmt"
	"reflect"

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

// provider evaluates the configuration s, which is declared in m or above it.
func (e *Evaluator) provider(m moduleInstance, s *config.Symbol, t *trace) *configuredProvider {
	for m.Value().path != s.Module.Path && m != rootInstance {
		m = m.Value().parent
	}
	if found, ok := e.read(cellOf(m, s), t).detail.(*configuredProvider); ok {
		return found
	}
	return &noProvider
}

func (e *Evaluator) computeProvider(m moduleInstance, s *config.Symbol, t *trace) *configuredProvider {
	block := s.Provider
	p := &configuredProvider{Provider: model.Provider{Name: block.Name, Source: block.Source}}
	if (m != rootInstance || e.inputs.Lenient) && block.IsProxy() {
		return p
	}
	if block.IsExpected {
		t.problems.Add(s.At, "Missing provider configuration",
			fmt.Sprintf("%s is in configuration_aliases, but a root module has no caller to pass it in. Add a provider block.", block.Name))
	}
	ty := e.blockType(block.Source, "")
	value, ok := e.decode(scope{module: m, owner: s}, block.Body, ty, t)
	for i, found := range t.problems {
		if found.At.Filename == "" {
			t.problems[i].Detail += fmt.Sprintf(" Add a provider %q block.", block.Source.Type())
		}
	}
	p.known = ok && value.IsWhollyKnown()
	if p.known && !block.Source.IsBuiltIn() {
		p.Version, p.Hashes = ty.build.Version, e.config.Hashes[block.Source]
		p.Config, value = ty.encode(value, s.At, t)
		if e.mode == liveMode {
			p.context = e.providerContext(p.Provider, ty.build.Binary(), value, t.needs)
		}
	}
	return p
}
