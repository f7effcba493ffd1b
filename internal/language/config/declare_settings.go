package config

import (
	"path"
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
	l.refuseExperiments(content)
	for _, nested := range content.Blocks {
		switch nested.Type {
		case "required_providers":
			l.declareRequirements(m, nested, isOverride(path.Base(block.DefRange.Filename)))
		case "provider_meta":
			l.note(nested.DefRange, "provider_meta is ignored")
		default:
			l.note(nested.DefRange, "the "+nested.Type+" block is ignored: Reeve keeps the state, sealed, in its own database")
		}
	}
}

var languageSchema = schemaOf([]string{"edition", "experiments"}, "compatible_with")

// declareLanguage reads a language block.
func (l *loader) declareLanguage(m *Module, block *hcl.Block) {
	content := l.content(block.Body, languageSchema)
	if attribute, ok := content.Attributes["edition"]; ok && hcl.ExprAsKeyword(attribute.Expr) != "tofu2024" {
		l.problems.Add(attribute.Expr.Range(), "Unsupported language edition", "The only one is the keyword tofu2024.")
	}
	l.refuseExperiments(content)
	if len(content.Blocks) > 0 && m.Caller == nil {
		l.note(content.Blocks[0].DefRange, "compatible_with is ignored")
	}
}

func (l *loader) refuseExperiments(content *hcl.BodyContent) {
	if attribute, ok := content.Attributes["experiments"]; ok {
		if items, diags := hcl.ExprList(attribute.Expr); diags.HasErrors() || len(items) > 0 {
			l.unsupported(attribute.NameRange, "language experiments", "Remove the argument.")
		}
	}
}

func (l *loader) declareRequirements(m *Module, block *hcl.Block, overrides bool) {
	if m.hasRequirements && !overrides {
		l.config.Objections.Add(block.DefRange, "Duplicate required_providers block", "A module may have only one. Merge the two.")
	}
	m.hasRequirements = true
	attributes, diags := block.Body.JustAttributes()
	l.problems.AddDiagnostics(diags)
	for name, attribute := range attributes {
		l.checkLocalName(name, attribute.NameRange)
		m.providers[name] = l.requiredProvider(attribute)
	}
}

// checkLocalName checks the name that a module has for a provider.
func (l *loader) checkLocalName(name string, at hcl.Range) {
	if normal, err := tfaddr.ParseProviderPart(name); err != nil || normal != name {
		l.config.Objections.Add(at, "Invalid provider local name", "It may have only small letters, digits and single dashes between them.")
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
		case "configuration_aliases":
			items, _ := hcl.ExprList(pair.Value)
			for _, item := range items {
				if ref, ok := parseProviderRef(l.unquoted(item)); ok && ref.alias != "" {
					required.aliases = append(required.aliases, ref.alias)
				}
			}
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
