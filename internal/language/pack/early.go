package pack

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// earlyEvaluator evaluates what packing must know before there is a release: the sources of modules and
// the paths of files. It knows path.*, variables and locals. Everything else is unknown to it, and so is
// anything that fails, which the release's check will report. It works on a configuration that is still
// being loaded.
type earlyEvaluator struct {
	// given returns the values of the root module's variables.
	given     func(root *config.Module) map[string]model.Value
	functions map[string]function.Function
	values    map[*config.Symbol]cty.Value
}

func newEarlyEvaluator(c *config.Config, given func(root *config.Module) map[string]model.Value) *earlyEvaluator {
	functions := funcs.Table(funcs.Env{Files: c.Files, Root: c.RootDir, Searched: c.SearchedPaths()})
	for name := range functions {
		if strings.HasSuffix(name, "timestamp") {
			delete(functions, name) // it would tell a time that is not the release's
		}
	}
	return &earlyEvaluator{given: given, functions: functions, values: map[*config.Symbol]cty.Value{}}
}

func (e *earlyEvaluator) evaluate(m *config.Module, expr hcl.Expression) (cty.Value, hcl.Diagnostics) {
	values := map[string]cty.Value{"path.module": cty.StringVal(m.Dir), "path.root": cty.StringVal("."), "path.cwd": cty.StringVal(".")}
	for _, traversal := range expr.Variables() {
		switch ref, ok := config.ParseReference(traversal, nil); {
		case ref.Root == "path":
		case ok && m.Symbols[ref.Name] != nil && (ref.Root == "var" || ref.Root == "local"):
			values[ref.Name] = e.value(m.Symbols[ref.Name])
		case ref.Root != "var" && ref.Root != "local":
			values[ref.Root] = cty.DynamicVal
		}
	}
	value, diags := expr.Value(&hcl.EvalContext{Variables: config.Bind(values), Functions: e.functions})
	if diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	return value, nil
}

// value returns the value of a local or a variable.
func (e *earlyEvaluator) value(s *config.Symbol) cty.Value {
	value, ok := e.values[s]
	if ok {
		return value
	}
	e.values[s] = cty.DynamicVal // cycles are not ruled out yet
	if s.Kind == config.LocalSymbol {
		value, _ = e.evaluate(s.Module, s.Value.Syntax)
	} else {
		value = e.variable(s)
	}
	if s.Sensitive || s.Ephemeral {
		value = value.Mark(model.Sensitive)
	}
	e.values[s] = value
	return value
}

func (e *earlyEvaluator) variable(s *config.Symbol) cty.Value {
	if s.Variable.NeverConstant {
		return cty.DynamicVal
	}
	value, given := e.argument(s)
	if !given || value.IsNull() && !s.Variable.Nullable {
		value = s.Variable.Default
	}
	if value.Type() == cty.NilType {
		return cty.DynamicVal
	}
	value, err := s.Variable.Convert(value)
	if err != nil {
		return cty.DynamicVal
	}
	return value
}

// argument returns what a variable is given by its caller or by the user.
func (e *earlyEvaluator) argument(s *config.Symbol) (value cty.Value, given bool) {
	if caller := s.Module.Caller; caller != nil {
		argument, given := caller.Call.Arguments[s.Label()]
		if given {
			value, _ = e.evaluate(caller.Module, argument.Expr)
		}
		return value, given
	}
	encoded, given := e.given(s.Module)[s.Label()]
	if !given {
		return cty.NilVal, false
	}
	value, err := codec.DecodeMarked(encoded)
	if err != nil {
		return cty.DynamicVal, true
	}
	return value, true
}
