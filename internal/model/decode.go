package model

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/limit"
)

// ValueFromJSON reads a value that a user gave as JSON, within the limits. If ty is
// cty.NilType, the JSON implies the type. Only a *limit.Error is sure to quote none of it.
func ValueFromJSON(text []byte, ty cty.Type) (_ Value, err error) {
	defer recoverDecoding(&err)
	if _, refusal := limit.CheckJSON(text); refusal != nil {
		return Value{}, refusal
	}
	if ty == cty.NilType {
		if ty, err = ctyjson.ImpliedType(text); err != nil {
			return Value{}, err
		}
	}
	// A string may be taken as a huge number, which encoding would write out. So would
	// putting it into a set, which is why the first reading has none.
	setless := withoutSets(ty)
	value, err := ctyjson.Unmarshal(text, setless)
	if err != nil {
		return Value{}, err
	}
	if _, refusal := limit.Measure(value, limit.ValueSize.Get()); refusal != nil {
		return Value{}, refusal
	}
	if !setless.Equals(ty) {
		if value, err = ctyjson.Unmarshal(text, ty); err != nil {
			return Value{}, err
		}
	}
	return NewValue(value)
}

// withoutSets returns a type that has a list for each set.
func withoutSets(ty cty.Type) cty.Type {
	switch {
	case ty.IsMapType():
		return cty.Map(withoutSets(ty.ElementType()))
	case ty.IsCollectionType():
		return cty.List(withoutSets(ty.ElementType()))
	case ty.IsObjectType():
		attributes := map[string]cty.Type{}
		for name, attribute := range ty.AttributeTypes() {
			attributes[name] = withoutSets(attribute)
		}
		return cty.Object(attributes)
	case ty.IsTupleType():
		var elements []cty.Type
		for _, element := range ty.TupleElementTypes() {
			elements = append(elements, withoutSets(element))
		}
		return cty.Tuple(elements)
	}
	return ty
}

// recoverDecoding is deferred around cty's decoders, which panic at some input, such as a
// list whose elements differ in type.
func recoverDecoding(err *error) {
	if recover() != nil {
		*err = errors.New("the data is not that of a valid value")
	}
}
