package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/problem"
)

// declare adds what one block declares to its module.
func (l *loader) declare(m *Module, block *topBlock) {
	s := &Symbol{Name: block.name, At: block.DefRange, Fingerprint: append(slices.Clip(block.text), m.Dir)}
	if first, taken := m.Symbols[s.Name]; taken {
		l.problems.Add(s.At, "Duplicate declaration",
			fmt.Sprintf("%s is already declared at %s:%d.", s.Name, first.At.Filename, first.At.Start.Line))
		return
	}
	switch block.Type {
	case "locals":
		s.Kind, s.Value = LocalSymbol, l.analyse(block.local.Expr)
	case "variable":
		l.declareVariable(s, block.Block)
	case "output":
		l.declareOutput(m, s, block.Block)
	case "resource", "data", "ephemeral":
		l.declareResource(s, block.Block)
	case "module":
		l.declareCall(s, block.Block)
	case "provider":
		l.declareProvider(s, block.Block)
	case "terraform":
		l.declareSettings(m, block.Block)
	case "language":
		l.declareLanguage(m, block.Block)
	case "moved":
		l.declareMove(m, block.Block)
	case "removed":
		l.declareRemoval(m, block.Block)
	case "offer", "relation":
		l.declareExchange(m, s, block.Block)
	case "import":
		l.declareImport(m, s, block.Block)
	case "check":
		l.declareCheck(m, s, block)
	}
	if s.Name != "" {
		m.add(s)
	}
}

// schemaOf returns a schema of optional arguments, and of blocks that have no labels.
func schemaOf(attributes []string, blocks ...string) *hcl.BodySchema {
	schema := &hcl.BodySchema{}
	for _, name := range attributes {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
	}
	for _, name := range blocks {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: name})
	}
	return schema
}

// content reads a body, and adds a problem for whatever does not fit the schema or is required and absent.
func (l *loader) content(body hcl.Body, schema *hcl.BodySchema, required ...string) *hcl.BodyContent {
	content, diags := body.Content(schema)
	l.problems.AddDiagnostics(diags)
	l.require(content, required...)
	return content
}

func (l *loader) require(content *hcl.BodyContent, names ...string) {
	for _, name := range names {
		if content.Attributes[name] == nil {
			l.problems.Add(content.MissingItemRange, problem.MissingArgument, fmt.Sprintf("The argument %q is required.", name))
		}
	}
}

// optional analyses an argument that may be absent.
func (l *loader) optional(attribute *hcl.Attribute) *Expression {
	if attribute == nil {
		return nil
	}
	return l.analyse(attribute.Expr)
}

// constant returns an argument that may refer to nothing, or null if it is absent or wrong.
func (l *loader) constant(attribute *hcl.Attribute, ty cty.Type) cty.Value {
	if attribute == nil {
		return cty.NullVal(ty)
	}
	value, diags := attribute.Expr.Value(nil)
	if !l.problems.AddDiagnostics(diags) {
		return cty.NullVal(ty)
	}
	value, err := convert.Convert(value, ty)
	if err != nil {
		l.problems.Add(attribute.Expr.Range(), "Invalid "+attribute.Name, err.Error()+".")
		return cty.NullVal(ty)
	}
	return value
}

func (l *loader) constantString(attribute *hcl.Attribute) string {
	if value := l.constant(attribute, cty.String); !value.IsNull() {
		return value.AsString()
	}
	return ""
}

func (l *loader) constantBool(attribute *hcl.Attribute) bool {
	return l.constant(attribute, cty.Bool).RawEquals(cty.True)
}

var conditionSchema = schemaOf([]string{"condition", "error_message"})

func (l *loader) conditions(blocks hcl.Blocks, kind, summary string) []Condition {
	var conditions []Condition
	for _, block := range blocks.OfType(kind) {
		content := l.content(block.Body, conditionSchema, "condition", "error_message")
		conditions = append(conditions, Condition{
			l.optional(content.Attributes["condition"]), l.optional(content.Attributes["error_message"]), summary,
		})
	}
	return conditions
}

// referenceList reads an argument such as depends_on.
func (l *loader) referenceList(attribute *hcl.Attribute) []*Expression {
	if attribute == nil {
		return nil
	}
	items, diags := hcl.ExprList(attribute.Expr)
	l.problems.AddDiagnostics(diags)
	var list []*Expression
	for _, item := range items {
		e := l.analyse(l.unquoted(item))
		if e.Plain == nil {
			l.problems.Add(item.Range(), "Invalid "+attribute.Name,
				"Each element must be a reference, such as host_file.conf or host_file.conf[each.key].")
			continue
		}
		list = append(list, e)
	}
	return list
}

// deprecation returns the message of a deprecated argument. It only ever leads to a note, so one that is
// no constant string counts as absent.
func deprecation(content *hcl.BodyContent) string {
	return strings.TrimSpace(new(loader).constantString(content.Attributes["deprecated"]))
}

var outputSchema = schemaOf(
	[]string{"value", "description", "sensitive", "depends_on", "ephemeral", "deprecated"}, "precondition")

func (l *loader) declareOutput(m *Module, s *Symbol, block *hcl.Block) {
	content := l.content(block.Body, outputSchema, "value")
	s.Kind, s.Ephemeral = OutputSymbol, l.constantBool(content.Attributes["ephemeral"])
	if s.Ephemeral && m.Caller == nil {
		l.problems.Add(s.At, "Invalid ephemeral output", "A root module's outputs are stored, so none can be ephemeral.")
	}
	s.Value = l.optional(content.Attributes["value"])
	s.Sensitive = l.constantBool(content.Attributes["sensitive"])
	s.Deprecated = deprecation(content)
	s.DependsOn = l.referenceList(content.Attributes["depends_on"])
	s.Conditions = l.conditions(content.Blocks, "precondition", "Output precondition failed")
}

var checkSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "assert"}, {Type: "data", LabelNames: []string{"type", "name"}},
}}

// declareCheck reads a check block, and declares the data source inside it.
func (l *loader) declareCheck(m *Module, s *Symbol, block *topBlock) {
	content := l.content(block.Body, checkSchema)
	s.Kind = CheckSymbol
	s.Conditions = l.conditions(content.Blocks, "assert", "Check "+s.Label()+" failed")
	if len(s.Conditions) == 0 {
		l.problems.Add(s.At, "Invalid check block", "It needs at least one assert block.")
	}
	for _, data := range content.Blocks.OfType("data") {
		name := l.symbolName(data)
		l.declare(m, &topBlock{Block: data, name: name, text: block.text})
		m.Symbols[name].Resource.Check = s
	}
}

// HasChecks reports whether there is a check block in or below the module.
func (m *Module) HasChecks() (found bool) {
	m.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			found = found || s.Kind == CheckSymbol
		}
	})
	return found
}
