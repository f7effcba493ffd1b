package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/reeve/reeve/internal/model"
)

var settingsSchema = &hcl.BodySchema{
	Attributes: []hcl.AttributeSchema{{Name: "required_version"}, {Name: "experiments"}, {Name: "language"}},
	Blocks: []hcl.BlockHeaderSchema{
		{Type: "required_providers"}, {Type: "cloud"}, {Type: "encryption"},
		{Type: "backend", LabelNames: []string{"type"}},
		{Type: "provider_meta", LabelNames: []string{"provider"}},
	},
}

// declareSettings reads a terraform block.
func (l *loader) declareSettings(m *Module, block *hcl.Block) {
	content := l.content(block.Body, settingsSchema)
	if attribute, ok := content.Attributes["required_version"]; ok && m.Caller == nil {
		l.note(attribute.NameRange, "required_version is ignored")
	}
	if attribute, ok := content.Attributes["experiments"]; ok {
		l.unsupported(attribute.NameRange, "language experiments", "Remove the argument.")
	}
	for _, nested := range content.Blocks {
		switch nested.Type {
		case "required_providers":
			attributes, diags := nested.Body.JustAttributes()
			l.problems.AddDiagnostics(diags)
			for name, attribute := range attributes {
				m.providers[name] = l.requiredProvider(attribute)
			}
		case "provider_meta":
			l.note(nested.DefRange, "provider_meta is ignored")
		default:
			l.note(nested.DefRange, "the "+nested.Type+" block is ignored: Reeve keeps the state, sealed, in its own database")
		}
	}
}

func (l *loader) requiredProvider(attribute *hcl.Attribute) requiredProvider {
	required := requiredProvider{source: impliedSource(attribute.Name)}
	pairs, diags := hcl.ExprMap(attribute.Expr)
	if diags.HasErrors() {
		required.constraint = l.constraint(attribute)
		return required
	}
	for _, pair := range pairs {
		name := l.constantString(&hcl.Attribute{Name: "name", Expr: pair.Key})
		argument := &hcl.Attribute{Name: name, Expr: pair.Value}
		switch name {
		case "source":
			required.source = l.source(l.constantString(argument), pair.Value.Range())
		case "version":
			required.constraint = l.constraint(argument)
		case "configuration_aliases": // each use of an alias is checked where it stands
		default:
			l.problems.Add(pair.Key.Range(), "Invalid required_providers entry",
				"It may only have source, version and configuration_aliases.")
		}
	}
	return required
}

func (l *loader) constraint(attribute *hcl.Attribute) string {
	text := l.constantString(attribute)
	if _, err := version.NewConstraint(text); text != "" && err != nil {
		l.problems.Add(attribute.Expr.Range(), "Invalid version constraint", `Write one such as "~> 4.0" or ">= 1.2, < 2.0".`)
	}
	return text
}

func (l *loader) source(text string, at hcl.Range) model.ProviderSource {
	if !strings.Contains(text, "/") {
		text = "hashicorp/" + text
	}
	parsed, err := tfaddr.ParseProviderSource(text)
	if err != nil {
		l.problems.Add(at, "Invalid provider source", `Write one such as "hashicorp/tls" or "example.com/team/name".`)
		return ""
	}
	return model.SourceAt(parsed.Hostname.String(), parsed.Namespace, parsed.Type)
}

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
	if attribute, ok := content.Attributes["for_each"]; ok {
		l.unsupported(attribute.NameRange, "for_each on a provider", "Write one provider block with an alias for each.")
	}
	s.Kind = ProviderSymbol
	s.Provider = &ProviderBlock{
		localName: block.Labels[0], alias: l.constantString(content.Attributes["alias"]),
		constraint: l.constraint(content.Attributes["version"]), Body: l.analyseBody(rest, providerSchema),
	}
}

// providerReference reads a reference such as aws or aws.west.
func (l *loader) providerReference(expr hcl.Expression) string {
	traversal, diags := hcl.AbsTraversalForExpr(l.unquoted(expr))
	if !diags.HasErrors() {
		steps, _ := literalSteps(traversal[1:])
		if len(traversal) == 1 {
			return traversal.RootName()
		} else if len(traversal) == 2 && len(steps) == 1 && steps[0].Dotted {
			return traversal.RootName() + "." + steps[0].Literal
		}
	}
	l.problems.Add(expr.Range(), "Invalid provider reference", "Write a provider's name, with an alias if it has one: aws or aws.west.")
	return ""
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
		if m.repeats() && !s.Provider.IsProxy() {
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
// module declares the default configuration, it adds an empty one to the root.
func (l *loader) findProvider(m *Module, source model.ProviderSource, alias string) *Symbol {
	if m.Caller != nil {
		for _, inner := range slices.Sorted(maps.Keys(m.Caller.Call.providers)) {
			if name, innerAlias, _ := strings.Cut(inner, "."); m.sourceOf(name) == source && innerAlias == alias {
				name, outerAlias, _ := strings.Cut(m.Caller.Call.providers[inner], ".")
				if m.Caller.Module.sourceOf(name) != source {
					return nil
				}
				return l.findProvider(m.Caller.Module, source, outerAlias)
			}
		}
	}
	for _, s := range m.providerBlocks {
		if s.Provider.Source == source && s.Provider.alias == alias && (m.Caller == nil || !s.Provider.IsProxy()) {
			return s
		}
	}
	switch {
	case alias != "":
		return nil
	case m.Caller != nil:
		return l.findProvider(m.Caller.Module, source, "")
	}
	s := &Symbol{Kind: ProviderSymbol, Name: "provider." + string(source), Provider: &ProviderBlock{Body: &Body{Syntax: hcl.EmptyBody()}}}
	m.add(s)
	l.nameProvider(s, source)
	return s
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
