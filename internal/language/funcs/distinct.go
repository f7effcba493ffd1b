package funcs

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// distinctFunc compares an element only with those that are spelt alike. go-cty's compares it with every other.
var distinctFunc = function.New(&function.Spec{
	Params:       []function.Parameter{{Name: "list", Type: cty.List(cty.DynamicPseudoType)}},
	Type:         func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
	RefineResult: notNull,
	Impl: func(args []cty.Value, resultType cty.Type) (cty.Value, error) {
		if !args[0].IsWhollyKnown() {
			return cty.UnknownVal(resultType), nil
		} else if args[0].LengthInt() == 0 {
			return args[0], nil
		}
		var kept []cty.Value
		alike := map[string][]cty.Value{}
		for _, element := range args[0].Elements() {
			var key strings.Builder
			spell(&key, element)
			if others := alike[key.String()]; !slices.ContainsFunc(others, func(other cty.Value) bool { return other.Equals(element).True() }) {
				kept, alike[key.String()] = append(kept, element), append(others, element)
			}
		}
		return cty.ListVal(kept), nil
	},
})

// spell writes a known value so that equal values give the same text.
func spell(text *strings.Builder, value cty.Value) {
	switch ty := value.Type(); {
	case value.IsNull():
		text.WriteString("null")
	case ty == cty.String:
		text.WriteString(value.AsString())
	case ty == cty.Number:
		number := value.AsBigFloat()
		if whole, _ := number.Int(nil); number.IsInt() {
			text.WriteString(whole.String())
		} else {
			text.WriteString(number.Text('f', -1))
		}
	case value.CanIterateElements():
		for key, element := range value.Elements() {
			if ty.IsMapType() {
				spell(text, key)
			}
			spell(text, element)
		}
	case value.RawEquals(cty.True):
		text.WriteString("true")
	}
	text.WriteByte(0)
}
