package handler

import (
	"maps"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// Same reports whether two values are known to be equal.
func Same(a, b cty.Value) bool {
	switch {
	case a.IsNull() || b.IsNull():
		return a.IsNull() && b.IsNull()
	case !a.IsWhollyKnown() || !b.IsWhollyKnown():
		return false
	}
	// Equals is slower, and only adds that nulls of different types are equal.
	return a.RawEquals(b) || a.Equals(b).RawEquals(cty.True)
}

// EmptyBlock returns the value of a block in which nothing is set.
func EmptyBlock(block *model.Block) cty.Value {
	if block == nil {
		return cty.EmptyObjectVal
	}
	parts := map[string]cty.Value{}
	for name, attribute := range block.Attributes {
		parts[name] = cty.NullVal(attribute.ValueType())
	}
	for name, nested := range block.Blocks {
		parts[name] = NoBlocks(nested)
	}
	return cty.ObjectVal(parts)
}

// NoBlocks returns the value of a kind of nested block of which none is written.
func NoBlocks(nested *model.NestedBlock) cty.Value {
	element := nested.Block.Type()
	switch nested.Nesting {
	case model.NestGroup:
		return EmptyBlock(nested.Block)
	case model.NestSet:
		return cty.SetValEmpty(element)
	case model.NestList:
		if element.HasDynamicTypes() {
			return cty.EmptyTupleVal
		}
		return cty.ListValEmpty(element)
	case model.NestMap:
		if element.HasDynamicTypes() {
			return cty.EmptyObjectVal
		}
		return cty.MapValEmpty(element)
	}
	return cty.NullVal(element)
}

// MapNested replaces each object in the value of a nested block or attribute. The
// key that f gets is an index, a map's key, or empty for a single object and in a set.
func MapNested(nesting model.Nesting, value cty.Value, f func(key string, object cty.Value) cty.Value) cty.Value {
	switch {
	case !Present(value):
		return value
	case nesting == model.NestSingle || nesting == model.NestGroup:
		return f("", value)
	case !value.CanIterateElements() || value.LengthInt() == 0:
		return value
	case nesting == model.NestMap:
		parts := value.AsValueMap()
		for key, part := range parts {
			parts[key] = f(key, part)
		}
		return keyed(value.Type(), parts)
	}
	parts := value.AsValueSlice()
	for i, part := range parts {
		key := ""
		if nesting == model.NestList {
			key = strconv.Itoa(i)
		}
		parts[i] = f(key, part)
	}
	return sequence(value.Type(), parts)
}

// EditObjects returns a block's value after edit has changed the attributes of each object in it, at any
// depth. An object is edited before those inside it.
func EditObjects(block *model.Block, value cty.Value, edit func(block *model.Block, parts map[string]cty.Value)) cty.Value {
	if block == nil || !Present(value) || !value.Type().IsObjectType() {
		return value
	}
	parts := value.AsValueMap()
	edit(block, parts)
	inside := func(name string, nesting model.Nesting, block *model.Block) {
		parts[name] = MapNested(nesting, parts[name], func(_ string, object cty.Value) cty.Value {
			return EditObjects(block, object, edit)
		})
	}
	for name, attribute := range block.Attributes {
		if attribute.Nested != nil {
			inside(name, attribute.Nested.Nesting, &model.Block{Attributes: attribute.Nested.Attributes})
		}
	}
	for name, nested := range block.Blocks {
		inside(name, nested.Nesting, nested.Block)
	}
	return cty.ObjectVal(parts)
}

// Present reports whether a value is known and not null. Its parts may be either.
func Present(value cty.Value) bool { return !value.IsNull() && value.IsKnown() }

// Part returns an attribute or an element of a value, or null if it has none.
func Part(value cty.Value, step string) cty.Value {
	part, _ := model.Child(value, step)
	return part
}

func isKeyed(ty cty.Type) bool    { return ty.IsObjectType() || ty.IsMapType() }
func isSequence(ty cty.Type) bool { return ty.IsListType() || ty.IsTupleType() }

// keyed builds a map if like is one, and otherwise an object. Under a dynamic type the parts may differ in
// type, and then only an object can hold them.
func keyed(like cty.Type, parts map[string]cty.Value) cty.Value {
	switch {
	case like.IsMapType() && len(parts) == 0:
		return cty.MapValEmpty(like.ElementType())
	case like.IsMapType() && cty.CanMapVal(parts):
		return cty.MapVal(parts)
	}
	return cty.ObjectVal(parts)
}

// sequence is keyed for a list, a set or a tuple. It needs at least one part.
func sequence(like cty.Type, parts []cty.Value) cty.Value {
	switch {
	case like.IsListType() && cty.CanListVal(parts):
		return cty.ListVal(parts)
	case like.IsSetType() && cty.CanSetVal(parts):
		return cty.SetVal(parts)
	}
	return cty.TupleVal(parts)
}

// With returns a copy of an object value with some attributes replaced.
func With(object cty.Value, attributes map[string]cty.Value) cty.Value {
	parts := object.AsValueMap()
	maps.Copy(parts, attributes)
	return cty.ObjectVal(parts)
}
