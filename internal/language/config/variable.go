package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
)

// Variable is what only a variable block has.
type Variable struct {
	declaredType cty.Type           // cty.NilType if there is none
	Type         cty.Type           // declaredType, or cty.DynamicPseudoType
	defaults     *typeexpr.Defaults // of optional attributes
	Default      cty.Value          // cty.NilVal if a value is required
	Nullable     bool
	// constant is const = true, and NeverConstant is const = false.
	constant, NeverConstant bool
}

// Convert gives a value the variable's type, and fills in the defaults of optional attributes.
func (v *Variable) Convert(value cty.Value) (cty.Value, error) {
	if v.defaults != nil && !value.IsNull() {
		if !v.Type.HasDynamicTypes() {
			value = loosen(value)
		} else if err := guard.CheckConversion(value, v.Type); err != nil {
			return cty.NilVal, err
		}
		value = v.defaults.Apply(value)
	}
	value = guard.Collect(value, v.Type)
	if err := guard.CheckConversion(value, v.Type); err != nil {
		return cty.NilVal, err
	}
	return convert.Convert(value, v.Type)
}

// loosen makes a tuple of a list, and an object of a map. HCL fills in their defaults without comparing the type of
// each element with that of every other.
func loosen(value cty.Value) cty.Value {
	plain, marks := value.Unmark()
	switch ty := plain.Type(); {
	case !plain.IsKnown() || !ty.IsCollectionType() || plain.LengthInt() == 0:
	case ty.IsListType():
		return cty.TupleVal(plain.AsValueSlice()).WithMarks(marks)
	case ty.IsMapType():
		return cty.ObjectVal(plain.AsValueMap()).WithMarks(marks)
	}
	return value
}

// DescribeConversion words an error from Variable.Convert as a sentence without a full stop.
func DescribeConversion(err error) string {
	if inside, ok := errors.AsType[cty.PathError](err); ok && len(inside.Path) > 0 {
		return fmt.Sprintf("At %s: %s", model.PathOf(inside.Path), err)
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

var (
	variableSchema = schemaOf(
		[]string{"type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated", "const"}, "validation")
	reservedVariables = []string{
		"source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals", "provider", "_",
	}
)

func (l *loader) declareVariable(s *Symbol, block *hcl.Block) {
	// A validation's expressions belong to one symbol.
	if first := l.variables[block]; first != nil && len(first.Conditions) == 0 {
		s.Kind, s.Variable, s.Deprecated, s.Sensitive, s.Ephemeral = first.Kind, first.Variable, first.Deprecated, first.Sensitive, first.Ephemeral
		return
	}
	l.variables[block] = s
	content := l.content(block.Body, variableSchema)
	if slices.Contains(reservedVariables, s.Label()) {
		l.problems.Add(block.LabelRanges[0], "Invalid variable name", "It has a meaning of its own inside a module block.")
	}
	v := &Variable{Type: cty.DynamicPseudoType, Nullable: !l.constant(content.Attributes["nullable"], cty.Bool).RawEquals(cty.False)}
	constant := l.constant(content.Attributes["const"], cty.Bool)
	v.constant, v.NeverConstant = constant.RawEquals(cty.True), constant.RawEquals(cty.False)
	s.Kind, s.Variable = VariableSymbol, v
	s.Deprecated = deprecation(content)
	s.Sensitive = l.constantBool(content.Attributes["sensitive"])
	s.Ephemeral = l.constantBool(content.Attributes["ephemeral"])
	s.Conditions = l.conditions(content.Blocks, "validation", "Invalid value for variable "+s.Label())
	if attribute, ok := content.Attributes["type"]; ok {
		switch hcl.ExprAsKeyword(attribute.Expr) {
		case "list":
			v.Type = cty.List(cty.DynamicPseudoType)
		case "map":
			v.Type = cty.Map(cty.DynamicPseudoType)
		default:
			var diags hcl.Diagnostics
			v.Type, v.defaults, diags = typeexpr.TypeConstraintWithDefaults(attribute.Expr)
			l.problems.AddDiagnostics(diags)
		}
		v.declaredType = v.Type
	}
	if attribute, ok := content.Attributes["default"]; ok {
		value, diags := attribute.Expr.Value(nil)
		if !l.problems.AddDiagnostics(diags) {
			return
		}
		var err error
		if v.Default, err = v.Convert(value); err != nil {
			l.problems.Add(attribute.Expr.Range(), "Invalid default value for variable", DescribeConversion(err)+".")
		} else if value.IsNull() && !v.Nullable {
			l.problems.Add(attribute.Expr.Range(), "Invalid default value for variable", "It is null, but nullable is false.")
		}
	}
}
