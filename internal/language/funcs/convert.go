package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// conversionFunc makes tostring, tolist and the like. Unlike go-cty's, they keep
// each mark on the part that had it.
func conversionFunc(want cty.Type) function.Function {
	param := anyValue("v")
	refuse := func(v cty.Value) error {
		if v.Type() == cty.String && want == cty.Bool {
			return function.NewArgErrorf(0, `cannot convert this string to bool; only "true" and "false" can be`)
		}
		if v.Type() == cty.String && want == cty.Number {
			return function.NewArgErrorf(0, "cannot convert this string to number; it must be a number in decimal, with nothing around it")
		}
		return function.NewArgErrorf(0, "cannot convert %s to %s", v.Type().FriendlyName(), want.FriendlyNameForConstraint())
	}
	return function.New(&function.Spec{
		Params: []function.Parameter{param},
		Type: func(args []cty.Value) (cty.Type, error) {
			if got := args[0].Type(); !got.Equals(want) && convert.GetConversionUnsafe(got, want) == nil {
				return cty.NilType, refuse(args[0])
			}
			return want, nil
		},
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result, err := convert.Convert(args[0], want)
			if err != nil {
				return cty.NilVal, refuse(args[0])
			}
			return result, nil
		},
	})
}
