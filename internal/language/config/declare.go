package config

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// declare adds what one block declares to its module.
func (l *loader) declare(m *module, block *topBlock) {
	s := &symbol{name: block.name, at: block.DefRange, text: append(slices.Clip(block.text), m.dir)}
	if first, taken := m.symbols[s.name]; taken {
		l.problems.add(s.at, "Duplicate declaration",
			fmt.Sprintf("%s is already declared at %s:%d.", s.name, first.at.Filename, first.at.Start.Line))
		return
	}
	switch block.Type {
	case "locals":
		s.kind, s.value = localSymbol, l.analyse(block.local.Expr)
	case "variable":
		l.declareVariable(s, block.Block)
	case "output":
		l.declareOutput(s, block.Block)
	case "resource", "data":
		l.declareResource(s, block.Block)
	case "module":
		l.declareCall(s, block.Block)
	case "provider":
		l.declareProvider(s, block.Block)
	case "terraform":
		l.declareSettings(m, block.Block)
	case "moved":
		l.declareMove(m, block.Block)
	case "removed":
		l.declareRemoval(m, block.Block)
	case "ephemeral":
		l.unsupported(s.at, "ephemeral resources", "Use a resource or a data source; Reeve seals the state that it stores.")
	case "offer", "relation":
		l.declareExchange(m, s, block.Block)
	case "import":
		l.declareImport(m, s, block.Block)
	case "check":
		l.declareCheck(m, s, block)
	}
	if s.name != "" {
		m.add(s)
	}
}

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

func (l *loader) content(body hcl.Body, schema *hcl.BodySchema, required ...string) *hcl.BodyContent {
	content, diags := body.Content(schema)
	l.problems.take(diags)
	l.require(content, required...)
	return content
}

func (l *loader) require(content *hcl.BodyContent, names ...string) {
	for _, name := range names {
		if content.Attributes[name] == nil {
			l.problems.add(content.MissingItemRange, missingArgument, fmt.Sprintf("The argument %q is required.", name))
		}
	}
}

// optional analyses an argument that may be absent.
func (l *loader) optional(attribute *hcl.Attribute) *expression {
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
	if !l.problems.take(diags) {
		return cty.NullVal(ty)
	}
	value, err := convert.Convert(value, ty)
	if err != nil {
		l.problems.add(attribute.Expr.Range(), "Invalid "+attribute.Name, err.Error()+".")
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

func (l *loader) conditions(blocks hcl.Blocks, kind, summary string) []condition {
	var conditions []condition
	for _, block := range blocks.OfType(kind) {
		content := l.content(block.Body, conditionSchema, "condition", "error_message")
		conditions = append(conditions, condition{
			l.optional(content.Attributes["condition"]), l.optional(content.Attributes["error_message"]), summary,
		})
	}
	return conditions
}

// referenceList reads an argument such as depends_on.
func (l *loader) referenceList(attribute *hcl.Attribute) []*expression {
	if attribute == nil {
		return nil
	}
	items, diags := hcl.ExprList(attribute.Expr)
	l.problems.take(diags)
	var list []*expression
	for _, item := range items {
		e := l.analyse(l.bare(item))
		if e.plain == nil {
			l.problems.add(item.Range(), "Invalid "+attribute.Name,
				"Each element must be a reference, such as host_file.conf or host_file.conf[each.key].")
			continue
		}
		list = append(list, e)
	}
	return list
}

func (l *loader) refuseEphemeral(content *hcl.BodyContent) {
	if attribute := content.Attributes["ephemeral"]; l.constantBool(attribute) {
		l.unsupported(attribute.Range, "ephemeral values", "Use sensitive = true; Reeve seals the values that it stores.")
	}
}

var (
	variableSchema = schemaOf(
		[]string{"type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated"}, "validation")
	reservedVariables = []string{
		"source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals", "provider", "_",
	}
)

func (l *loader) declareVariable(s *symbol, block *hcl.Block) {
	content := l.content(block.Body, variableSchema)
	l.refuseEphemeral(content)
	if slices.Contains(reservedVariables, s.label()) {
		l.problems.add(block.LabelRanges[0], "Invalid variable name", "It has a meaning of its own inside a module block.")
	}
	v := &variable{ty: cty.DynamicPseudoType, nullable: !l.constant(content.Attributes["nullable"], cty.Bool).RawEquals(cty.False)}
	s.kind, s.variable = variableSymbol, v
	s.sensitive = l.constantBool(content.Attributes["sensitive"])
	s.conditions = l.conditions(content.Blocks, "validation", "Invalid value for variable "+s.label())
	if attribute, ok := content.Attributes["type"]; ok {
		switch hcl.ExprAsKeyword(attribute.Expr) {
		case "list":
			v.ty = cty.List(cty.DynamicPseudoType)
		case "map":
			v.ty = cty.Map(cty.DynamicPseudoType)
		default:
			var diags hcl.Diagnostics
			v.ty, v.defaults, diags = typeexpr.TypeConstraintWithDefaults(attribute.Expr)
			l.problems.take(diags)
		}
		v.declaredType = v.ty
	}
	if attribute, ok := content.Attributes["default"]; ok {
		value, diags := attribute.Expr.Value(nil)
		if !l.problems.take(diags) {
			return
		}
		var err error
		if v.fallback, err = v.convert(value); err != nil {
			l.problems.add(attribute.Expr.Range(), "Invalid default value for variable", describeConversion(err)+".")
		} else if value.IsNull() && !v.nullable {
			l.problems.add(attribute.Expr.Range(), "Invalid default value for variable", "It is null, but nullable is false.")
		}
	}
}

var outputSchema = schemaOf(
	[]string{"value", "description", "sensitive", "depends_on", "ephemeral", "deprecated"}, "precondition")

func (l *loader) declareOutput(s *symbol, block *hcl.Block) {
	content := l.content(block.Body, outputSchema, "value")
	l.refuseEphemeral(content)
	s.kind = outputSymbol
	s.value = l.optional(content.Attributes["value"])
	s.sensitive = l.constantBool(content.Attributes["sensitive"])
	s.dependsOn = l.referenceList(content.Attributes["depends_on"])
	s.conditions = l.conditions(content.Blocks, "precondition", "Output precondition failed")
}
