package funcs

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

var lengthFunc = typed(cty.Number,
	[]function.Parameter{{Name: "value", Type: cty.DynamicPseudoType, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true}},
	func(args []cty.Value) (cty.Value, error) {
		v := args[0]
		switch ty := v.Type(); {
		case ty == cty.DynamicPseudoType:
			return cty.UnknownVal(cty.Number).WithSameMarks(v), nil
		case ty == cty.String:
			return stdlib.Strlen(v)
		case ty.IsObjectType():
			return cty.NumberIntVal(int64(len(ty.AttributeTypes()))).WithSameMarks(v), nil
		case ty.IsCollectionType() || ty.IsTupleType():
			return v.Length(), nil
		}
		return cty.NilVal, function.NewArgErrorf(0, "a string or a collection is required, not %s", v.Type().FriendlyName())
	})

// containsFunc refuses to look for null, which go-cty's has come to accept.
var containsFunc = typed(cty.Bool,
	[]function.Parameter{{Name: "list", Type: cty.DynamicPseudoType}, {Name: "value", Type: cty.DynamicPseudoType}},
	stdlib.ContainsFunc.Call)

// mergeFunc checks every argument. go-cty's stops checking at a null, and then panics.
var mergeFunc = function.New(&function.Spec{
	VarParam: new(anyValue("maps")),
	Type:     function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		for i, arg := range args {
			if ty := arg.Type(); !arg.IsNull() && ty != cty.DynamicPseudoType && !ty.IsMapType() && !ty.IsObjectType() {
				return cty.NilVal, function.NewArgErrorf(i, "a map or an object is required, not %s", ty.FriendlyName())
			}
		}
		return stdlib.MergeFunc.Call(args)
	},
})

var boolList = []function.Parameter{{Name: "list", Type: cty.List(cty.Bool)}}

var allTrueFunc = typed(cty.Bool, boolList, func(args []cty.Value) (cty.Value, error) {
	for _, v := range args[0].Elements() {
		if !v.IsKnown() {
			return cty.UnknownVal(cty.Bool), nil
		}
		if v.IsNull() || v.False() {
			return cty.False, nil
		}
	}
	return cty.True, nil
})

var anyTrueFunc = typed(cty.Bool, boolList, func(args []cty.Value) (cty.Value, error) {
	result := cty.False
	for _, v := range args[0].Elements() {
		if !v.IsKnown() {
			result = cty.UnknownVal(cty.Bool)
		} else if !v.IsNull() && v.True() {
			return cty.True, nil
		}
	}
	return result, nil
})

var coalesceFunc = function.New(&function.Spec{
	VarParam: &function.Parameter{Name: "vals", Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
	Type: func(args []cty.Value) (cty.Type, error) {
		if ty := unifiedType(args); ty != cty.NilType {
			return ty, nil
		}
		return cty.NilType, errors.New("one or more arguments of the same type are required")
	},
	RefineResult: notNull,
	Impl: func(args []cty.Value, resultType cty.Type) (cty.Value, error) {
		for i, arg := range args {
			v, err := convert.Convert(arg, resultType)
			switch {
			case err != nil:
				return cty.NilVal, function.NewArgErrorf(i, "all arguments must have the same type")
			case !v.IsKnown():
				return cty.UnknownVal(resultType), nil
			case !v.IsNull() && (resultType != cty.String || v.AsString() != ""):
				return v, nil
			}
		}
		return cty.NilVal, errors.New("every argument is null or an empty string")
	},
})

var errNotOne = function.NewArgErrorf(0, "a list, set or tuple with at most one element is required")

var oneFunc = function.New(&function.Spec{
	Params: []function.Parameter{{Name: "list", Type: cty.DynamicPseudoType}},
	Type: func(args []cty.Value) (cty.Type, error) {
		switch ty := args[0].Type(); {
		case ty.IsListType() || ty.IsSetType():
			return ty.ElementType(), nil
		case ty.IsTupleType() && ty.Length() == 0:
			return cty.DynamicPseudoType, nil
		case ty.IsTupleType() && ty.Length() == 1:
			return ty.TupleElementType(0), nil
		}
		return cty.NilType, errNotOne
	},
	Impl: func(args []cty.Value, resultType cty.Type) (cty.Value, error) {
		if !args[0].Length().IsKnown() { // a set's unknown elements may turn out to be equal
			return cty.UnknownVal(resultType), nil
		}
		switch elements := args[0].AsValueSlice(); len(elements) {
		case 0:
			return cty.NullVal(resultType), nil
		case 1:
			return elements[0], nil
		}
		return cty.NilVal, errNotOne
	},
})

var listsByKey = cty.Map(cty.List(cty.String))

var transposeFunc = typed(listsByKey, []function.Parameter{{Name: "values", Type: listsByKey}},
	func(args []cty.Value) (cty.Value, error) {
		if !args[0].IsWhollyKnown() {
			return cty.UnknownVal(listsByKey), nil
		}
		keys := map[string][]cty.Value{}
		for key, list := range args[0].Elements() {
			if list.IsNull() {
				return cty.NilVal, function.NewArgErrorf(0, "no list may be null")
			}
			for _, v := range list.Elements() {
				if v.IsNull() {
					return cty.NilVal, function.NewArgErrorf(0, "no list may hold a null")
				}
				keys[v.AsString()] = append(keys[v.AsString()], key)
			}
		}
		if len(keys) == 0 {
			return cty.MapValEmpty(listsByKey.ElementType()), nil
		}
		lists := make(map[string]cty.Value, len(keys))
		for v, list := range keys {
			lists[v] = cty.ListVal(list)
		}
		return cty.MapVal(lists), nil
	})
