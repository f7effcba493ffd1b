package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

func impliedSource(localName string) model.ProviderSource {
	switch localName {
	case "host":
		return model.HostProvider
	case "terraform":
		return model.TerraformProvider
	}
	return model.ProviderSource("hashicorp/" + strings.ToLower(localName))
}

func (m *Module) sourceOf(localName string) model.ProviderSource {
	if required, ok := m.providers[localName]; ok {
		return required.source
	}
	return impliedSource(localName)
}

var providerSchema = schemaOf([]string{"alias", "version", "for_each"})

func (l *loader) declareProvider(s *Symbol, block *hcl.Block) {
	content, rest, diags := block.Body.PartialContent(providerSchema)
	l.problems.AddDiagnostics(diags)
	s.ForEach = l.optional(content.Attributes["for_each"])
	if s.ForEach != nil && content.Attributes["alias"] == nil {
		l.problems.Add(s.At, "Invalid provider block", "One with for_each needs an alias.")
	}
	l.checkLocalName(block.Labels[0], block.LabelRanges[0])
	s.Kind = ProviderSymbol
	s.Provider = &ProviderBlock{
		localName: block.Labels[0], alias: l.constantString(content.Attributes["alias"]),
		constraint: l.constraint(content.Attributes["version"]), Body: l.analyseBody(rest, providerSchema),
	}
}

// nameProviders gives each provider block of a module its source and its name.
func (l *loader) nameProviders(m *Module) {
	named := map[model.ProviderName]bool{}
	for _, s := range m.providerBlocks {
		l.nameProvider(s, m.sourceOf(s.Provider.localName))
		if named[s.Provider.Name] {
			l.problems.Add(s.At, "Duplicate provider configuration", fmt.Sprintf("Give one of the blocks for %s an alias.", s.Provider.Source))
		}
		named[s.Provider.Name] = true
		if m.repeats() && (!s.Provider.IsProxy() || s.ForEach != nil) {
			l.problems.Add(s.At, "Provider block in a repeated module",
				"A module that is called with count, for_each or enabled must be given its providers by its caller.")
		}
	}
}

// IsProxy reports whether the block is empty. In a called module, such a block only declares that the
// caller may pass that configuration in.
func (p *ProviderBlock) IsProxy() bool {
	_, diags := p.Body.Syntax.Content(&hcl.BodySchema{})
	return !diags.HasErrors()
}

// repeats reports whether the module, or one above it, is called with count, for_each or enabled.
func (m *Module) repeats() bool {
	return m.Caller != nil && (m.Caller.Shape() != Single || m.Caller.Enabled != nil || m.Caller.Module.repeats())
}

func (l *loader) nameProvider(s *Symbol, source model.ProviderSource) {
	s.Provider.Source, s.Provider.Name = source, source.Name(s.Module.Path, s.Provider.alias)
	s.Fingerprint = append(s.Fingerprint, string(s.Provider.Name))
	l.config.Providers[s.Provider.Name] = s
	l.constrain(source, s.Provider.constraint)
}

// constrain records that a provider is in use, with a version constraint that may be empty.
func (l *loader) constrain(source model.ProviderSource, constraint string) {
	constraints := l.config.constraints[source]
	if constraint != "" && !slices.Contains(constraints, constraint) {
		constraints = append(constraints, constraint)
	}
	l.config.constraints[source] = constraints
}

// findProvider returns the provider block that a module means by a source and an alias, or nil. If no
// module declares the default configuration, it adds an empty one to the root. If a module block on the way
// there chooses one of that block's instances, it returns that choice too.
func (l *loader) findProvider(m *Module, source model.ProviderSource, alias string) (*Symbol, ProviderKey) {
	if m.Caller != nil {
		for _, passed := range m.Caller.Call.providers {
			if m.sourceOf(passed.inner.name) == source && passed.inner.alias == alias {
				if m.Caller.Module.sourceOf(passed.outer.name) != source {
					return nil, ProviderKey{}
				}
				return l.followProvider(m.Caller, passed.outer)
			}
		}
	}
	for _, s := range m.providerBlocks {
		if s.Provider.Source == source && s.Provider.alias == alias && (m.Caller == nil || !s.Provider.IsProxy() || s.ForEach != nil) {
			return s, ProviderKey{}
		}
	}
	switch {
	case alias != "" && (m.Caller != nil || !m.expectsAlias(source, alias)):
		return nil, ProviderKey{}
	case m.Caller != nil:
		return l.findProvider(m.Caller.Module, source, "")
	}
	block := &ProviderBlock{alias: alias, IsExpected: alias != "", Body: &Body{Syntax: hcl.EmptyBody()}}
	s := &Symbol{Kind: ProviderSymbol, Name: "provider." + string(source.Name("", alias)), Provider: block}
	m.add(s)
	l.nameProvider(s, source)
	return s, ProviderKey{}
}

// expectsAlias reports whether a module's configuration_aliases names a configuration.
func (m *Module) expectsAlias(source model.ProviderSource, alias string) bool {
	for _, required := range m.providers {
		if required.source == source && slices.Contains(required.aliases, alias) {
			return true
		}
	}
	return false
}

// constrainProviders collects the version constraints of every module and of the lock file, for the
// providers in use.
func (l *loader) constrainProviders() {
	used := func(source model.ProviderSource, constraint string) {
		if _, ok := l.config.constraints[source]; ok {
			l.constrain(source, constraint)
		}
	}
	l.config.Root.Walk(func(m *Module) {
		for _, name := range slices.Sorted(maps.Keys(m.providers)) {
			used(m.providers[name].source, m.providers[name].constraint)
		}
	})
	l.readLockFile()
}
