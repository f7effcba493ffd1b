package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// early evaluates what Pack must know before there is a release: modules' sources and
// the paths of files. It knows path.*, variables and locals. All else is unknown, and
// so is whatever is wrong, which the release's own check will report. It works on a
// configuration that is still being loaded.
type early struct {
	// given returns the values of the root module's variables.
	given     func(root *module) map[string]model.Value
	functions map[string]function.Function
	values    map[*symbol]cty.Value
}

func newEarly(c *Config, given func(root *module) map[string]model.Value) *early {
	functions := funcs.Table(funcs.Env{Files: c.files, Root: c.rootDir, Surveyed: c.surveyed()})
	for name := range functions {
		if strings.HasSuffix(name, "timestamp") {
			delete(functions, name) // it would tell a time that is not the release's
		}
	}
	return &early{given: given, functions: functions, values: map[*symbol]cty.Value{}}
}

func (e *early) evaluate(m *module, expr hcl.Expression) (cty.Value, hcl.Diagnostics) {
	values := []named{{"path.module", cty.StringVal(m.dir)}, {"path.root", cty.StringVal(".")}, {"path.cwd", cty.StringVal(".")}}
	for _, traversal := range expr.Variables() {
		switch ref, ok := parseReference(traversal, nil); {
		case ref.root == "path":
		case ok && m.symbols[ref.name] != nil && (ref.root == "var" || ref.root == "local"):
			values = append(values, named{ref.name, e.value(m.symbols[ref.name])})
		case ref.root != "var" && ref.root != "local":
			values = append(values, named{ref.root, cty.DynamicVal})
		}
	}
	variables := map[string]cty.Value{}
	nest(values, variables)
	value, diags := expr.Value(&hcl.EvalContext{Variables: variables, Functions: e.functions})
	if diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	return value, nil
}

// value returns that of a local or a variable.
func (e *early) value(s *symbol) cty.Value {
	value, ok := e.values[s]
	if ok {
		return value
	}
	e.values[s] = cty.DynamicVal // cycles are not ruled out yet
	if s.kind == localSymbol {
		value, _ = e.evaluate(s.module, s.value.syntax)
	} else if value = e.variable(s); s.sensitive {
		value = value.Mark(model.Sensitive)
	}
	e.values[s] = value
	return value
}

func (e *early) variable(s *symbol) cty.Value {
	value, given := e.argument(s)
	if !given || value.IsNull() && !s.variable.nullable {
		value = s.variable.fallback
	}
	if value.Type() == cty.NilType {
		return cty.DynamicVal
	}
	value, err := s.variable.convert(value)
	if err != nil {
		return cty.DynamicVal
	}
	return value
}

// argument returns what a variable is given by its caller or by the user.
func (e *early) argument(s *symbol) (value cty.Value, given bool) {
	if caller := s.module.call; caller != nil {
		argument, given := caller.call.arguments[s.label()]
		if given {
			value, _ = e.evaluate(caller.module, argument.Expr)
		}
		return value, given
	}
	encoded, given := e.given(s.module)[s.label()]
	if !given {
		return cty.NilVal, false
	}
	value, err := codec.DecodeMarked(encoded)
	if err != nil {
		return cty.DynamicVal, true
	}
	return value, true
}
