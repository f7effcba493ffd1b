package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/model/limit"
)

// typed makes a function whose result has a fixed type and is never null. Unless a
// parameter says otherwise, cty deals with null, unknown and marked arguments.
func typed(result cty.Type, params []function.Parameter, call func(args []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params:       params,
		Type:         function.StaticReturnType(result),
		RefineResult: notNull,
		Impl:         func(args []cty.Value, _ cty.Type) (cty.Value, error) { return call(args) },
	})
}

// stringFunc makes a function from one string to another.
func stringFunc(param string, transform func(string) (string, error)) function.Function {
	return typed(cty.String, stringParams(param), func(args []cty.Value) (cty.Value, error) {
		result, err := transform(args[0].AsString())
		if refusal, ok := err.(*limit.Error); ok { //nolint:errorlint // an ArgError would hide it from the meter
			return cty.NilVal, refusal
		} else if err != nil {
			return cty.NilVal, function.NewArgError(0, err)
		}
		return cty.StringVal(result), nil
	})
}

func stringParams(names ...string) []function.Parameter {
	params := make([]function.Parameter, len(names))
	for i, name := range names {
		params[i] = function.Parameter{Name: name, Type: cty.String}
	}
	return params
}

// anyValue is a parameter that is handed whatever the caller passes.
func anyValue(name string) function.Parameter {
	return function.Parameter{
		Name: name, Type: cty.DynamicPseudoType,
		AllowNull: true, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true,
	}
}

func notNull(b *cty.RefinementBuilder) *cty.RefinementBuilder { return b.NotNull() }
