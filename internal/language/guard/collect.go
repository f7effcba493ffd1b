package guard

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/model/limit"
)

// This file spares cty two jobs at which it takes quadratic time. Neither changes a result.

// Collect prepares a value for its conversion to a type. To make a list or a map, cty compares the type of each
// element with that of every other. So where there are many, and each comes to the same type by itself, Collect
// makes the list or the map. Whatever else is to do, or is wrong, is left to the conversion.
func Collect(value cty.Value, ty cty.Type) cty.Value {
	if ty == cty.DynamicPseudoType || ty.IsPrimitiveType() || !mayBeLong(value.Type()) || length(value) == 0 || value.Type().Equals(ty) {
		return value
	}
	plain, marks := value.Unmark()
	has := plain.Type()
	isSequence, isNamed := has.IsTupleType() || has.IsListType(), has.IsObjectType() || has.IsMapType()
	switch {
	case ty.IsObjectType() && has.IsObjectType():
		attributes := plain.AsValueMap()
		for name, attribute := range attributes {
			attributes[name] = Collect(attribute, attributeType(ty, name))
		}
		return cty.ObjectVal(attributes).WithMarks(marks)
	case (ty.IsListType() || ty.IsSetType()) && isSequence:
		if elements := plain.AsValueSlice(); convertAlike(elements, ty.ElementType()) {
			return cty.ListVal(elements).WithMarks(marks)
		}
	case ty.IsMapType() && isNamed:
		named := plain.AsValueMap()
		if elements := plain.AsValueSlice(); convertAlike(elements, ty.ElementType()) {
			for i, key := range slices.Sorted(maps.Keys(named)) { // which is the order of the slice
				named[key] = elements[i]
			}
			return cty.MapVal(named).WithMarks(marks)
		}
	}
	return value
}

// mayBeLong reports whether a value of a type may have many elements of its own, or a part whose type shows many.
func mayBeLong(ty cty.Type) bool {
	if ty.IsCollectionType() {
		return !ty.ElementType().IsPrimitiveType() && ty.ElementType() != cty.DynamicPseudoType
	}
	parts := partsOf(ty)
	return len(parts) > fewTypes || slices.ContainsFunc(parts, mayBeLong)
}

// convertAlike converts elements in place, and reports whether they all then have the same type.
func convertAlike(elements []cty.Value, ty cty.Type) bool {
	var total cost
	for i := range elements {
		elements[i] = Collect(elements[i], ty)
		total.add(conversion(elements[i], ty))
	}
	if total.beyond(limit.ValueSize.Get()) != nil {
		return false
	}
	for i := range elements {
		// cty gives a null or an unknown element its type and refinements in ways of its own.
		if !elements[i].Type().Equals(ty) && (!elements[i].IsKnown() || elements[i].IsNull()) {
			return false
		}
		converted, err := convert.Convert(elements[i], ty)
		if elements[i] = converted; err != nil || !converted.Type().Equals(elements[0].Type()) {
			return false
		}
	}
	return !elements[0].Type().HasDynamicTypes()
}

// conversions holds the types that these functions convert their one argument to.
var conversions = map[string]cty.Type{
	"tolist": cty.List(cty.DynamicPseudoType), "toset": cty.Set(cty.DynamicPseudoType), "tomap": cty.Map(cty.DynamicPseudoType),
}

// narrowTo leaves out all of a map or an object but the element with a key. Before any call, cty walks through
// each argument, so that a lookup for each key of a map would take quadratic time.
func narrowTo(collection, key cty.Value) cty.Value {
	plain, marks := collection.Unmark()
	name, _ := key.Unmark()
	if length(plain) <= fewTypes || name.Type() != cty.String || !name.IsKnown() || name.IsNull() {
		return collection
	}
	switch ty := plain.Type(); {
	case ty.IsObjectType() && ty.HasAttribute(name.AsString()):
		plain = cty.ObjectVal(map[string]cty.Value{name.AsString(): plain.GetAttr(name.AsString())})
	case ty.IsObjectType():
		plain = cty.EmptyObjectVal
	case ty.IsMapType() && plain.HasIndex(name).True():
		plain = cty.MapVal(map[string]cty.Value{name.AsString(): plain.Index(name)})
	case ty.IsMapType():
		plain = cty.MapValEmpty(ty.ElementType())
	}
	return plain.WithMarks(marks)
}
