package funcs

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

var lookupFunc = function.New(&function.Spec{
	Params: []function.Parameter{
		{Name: "inputMap", Type: cty.DynamicPseudoType, AllowMarked: true, AllowUnknown: true},
		{Name: "key", Type: cty.String, AllowMarked: true, AllowUnknown: true},
	},
	VarParam: new(anyValue("default")),
	Type:     lookupType,
	Impl:     lookup,
})

func lookupType(args []cty.Value) (cty.Type, error) {
	if len(args) > 3 {
		return cty.NilType, function.NewArgErrorf(3, "lookup takes a map, a key and at most one default")
	}
	ty, key, hasDefault := args[0].Type(), args[1], len(args) == 3
	switch {
	case ty.IsMapType():
		if hasDefault {
			if _, err := convert.Convert(args[2], ty.ElementType()); err != nil {
				return cty.NilType, function.NewArgErrorf(2, "the default must have the same type as the map's elements")
			}
		}
		return ty.ElementType(), nil
	case !ty.IsObjectType():
		return cty.NilType, function.NewArgErrorf(0, "a map or an object is required, not %s", ty.FriendlyName())
	case !key.IsKnown():
		return cty.DynamicPseudoType, nil
	case ty.HasAttribute(plainString(key)):
		return ty.AttributeType(plainString(key)), nil
	case hasDefault:
		return args[2].Type(), nil
	}
	return cty.NilType, noSuchKey(key)
}

func lookup(args []cty.Value, resultType cty.Type) (cty.Value, error) {
	collection, collectionMarks := args[0].Unmark()
	key, keyMarks := args[1].Unmark()
	var result cty.Value
	switch ty := collection.Type(); {
	case !collection.IsKnown() || !key.IsKnown():
		result = cty.UnknownVal(resultType)
	case ty.IsObjectType() && ty.HasAttribute(key.AsString()):
		result = collection.GetAttr(key.AsString())
	case ty.IsMapType() && collection.HasIndex(key).True():
		result = collection.Index(key)
	case len(args) == 3:
		var err error
		if result, err = convert.Convert(args[2], resultType); err != nil {
			return cty.NilVal, errors.Trace(err)
		}
	default:
		return cty.NilVal, noSuchKey(args[1])
	}
	return result.WithMarks(collectionMarks, keyMarks), nil
}

func noSuchKey(key cty.Value) error {
	return function.NewArgErrorf(1, "there is no element with the key %s, and no default was given", quoted(key))
}

var indexFunc = typed(cty.Number,
	[]function.Parameter{{Name: "list", Type: cty.DynamicPseudoType}, {Name: "value", Type: cty.DynamicPseudoType}},
	func(args []cty.Value) (cty.Value, error) {
		if ty := args[0].Type(); !ty.IsListType() && !ty.IsTupleType() {
			return cty.NilVal, function.NewArgErrorf(0, "a list or a tuple is required, not %s", ty.FriendlyName())
		}
		for i, element := range args[0].Elements() {
			if same := element.Equals(args[1]); !same.IsKnown() {
				return cty.UnknownVal(cty.Number), nil
			} else if same.True() {
				return i, nil
			}
		}
		return cty.NilVal, function.NewArgErrorf(1, "the list has no such element")
	})

var matchKeysFunc = function.New(&function.Spec{
	Params: []function.Parameter{
		{Name: "values", Type: cty.List(cty.DynamicPseudoType)},
		{Name: "keys", Type: cty.List(cty.DynamicPseudoType)},
		{Name: "searchset", Type: cty.List(cty.DynamicPseudoType)},
	},
	Type: func(args []cty.Value) (cty.Type, error) {
		if unifiedType(args[1:]) == cty.NilType {
			return cty.NilType, function.NewArgErrorf(2, "searchset must have the same type as keys")
		}
		return args[0].Type(), nil
	},
	RefineResult: notNull,
	Impl:         matchKeys,
})

func matchKeys(args []cty.Value, resultType cty.Type) (cty.Value, error) {
	values, keysType := args[0], unifiedType(args[1:])
	if values.LengthInt() != args[1].LengthInt() {
		return cty.NilVal, function.NewArgErrorf(1, "keys must have as many elements as values")
	}
	keys, err := convert.Convert(args[1], keysType)
	if err != nil {
		return cty.NilVal, function.NewArgError(1, err)
	}
	wanted, err := convert.Convert(args[2], keysType)
	if err != nil {
		return cty.NilVal, function.NewArgError(2, err)
	}
	if wanted.LengthInt() > 0 && !values.IsWhollyKnown() {
		return cty.UnknownVal(resultType), nil
	}
	var matches []cty.Value
	for i, key := range keys.Elements() {
		for _, candidate := range wanted.Elements() {
			if same := key.Equals(candidate); !same.IsKnown() {
				return cty.UnknownVal(resultType), nil
			} else if same.True() {
				matches = append(matches, values.Index(i))
				break
			}
		}
	}
	if len(matches) == 0 {
		return cty.ListValEmpty(resultType.ElementType()), nil
	}
	return cty.ListVal(matches), nil
}

// unifiedType returns a type that all values may convert to, or cty.NilType.
func unifiedType(values []cty.Value) cty.Type {
	types := make([]cty.Type, len(values))
	for i, v := range values {
		types[i] = v.Type()
	}
	ty, _ := convert.UnifyUnsafe(types)
	return ty
}
