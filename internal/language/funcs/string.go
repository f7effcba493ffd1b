package funcs

import (
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

var endsWithFunc = typed(cty.Bool, stringParams("str", "suffix"), func(args []cty.Value) (cty.Value, error) {
	return cty.BoolVal(strings.HasSuffix(args[0].AsString(), args[1].AsString())), nil
})

var strContainsFunc = typed(cty.Bool, stringParams("str", "substr"), func(args []cty.Value) (cty.Value, error) {
	return cty.BoolVal(strings.Contains(args[0].AsString(), args[1].AsString())), nil
})

// startsWithFunc can answer for an unknown string whose beginning is known.
var startsWithFunc = typed(cty.Bool,
	[]function.Parameter{{Name: "str", Type: cty.String, AllowUnknown: true}, {Name: "prefix", Type: cty.String}},
	func(args []cty.Value) (cty.Value, error) {
		str, prefix := args[0], args[1].AsString()
		if str.IsKnown() {
			return cty.BoolVal(strings.HasPrefix(str.AsString(), prefix)), nil
		}
		if beginning := str.Range().StringPrefix(); len(beginning) >= len(prefix) {
			return cty.BoolVal(strings.HasPrefix(beginning, prefix)), nil
		}
		return cty.UnknownVal(cty.Bool), nil
	})

// replaceFunc takes a substring between slashes as a regular expression.
var replaceFunc = typed(cty.String, stringParams("str", "substr", "replace"), func(args []cty.Value) (cty.Value, error) {
	str, old, replacement := args[0].AsString(), args[1].AsString(), args[2].AsString()
	if len(old) < 2 || old[0] != '/' || old[len(old)-1] != '/' {
		return cty.StringVal(strings.ReplaceAll(str, old, replacement)), nil
	}
	pattern, err := regexp.Compile(old[1 : len(old)-1])
	if err != nil {
		return cty.NilVal, function.NewArgError(1, err)
	}
	return cty.StringVal(pattern.ReplaceAllString(str, replacement)), nil
})
