package guard

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// cost estimates a step inside a library, which cannot be stopped once it has begun. Only a step whose
// time or result can be far larger than its input needs an estimate.
type cost struct {
	size, nanoseconds float64
	err               *limit.Error
}

func (c *cost) add(more cost) {
	c.size, c.nanoseconds, c.err = c.size+more.size, c.nanoseconds+more.nanoseconds, cmp.Or(c.err, more.err)
}

// beyond returns the limit that the step would pass, if there is one.
func (c cost) beyond(room int64) *limit.Error {
	switch {
	case c.err != nil:
		return c.err
	case c.size > float64(room):
		return limit.TooLarge()
	case c.nanoseconds > float64(limit.EvaluationTime.Get()):
		return limit.EvaluationTime.Exceeded("this would take too long with values of this size")
	}
	return nil
}

// To find one type for many, cty compares each with each, and keeps an edge for each pair that differs.
const (
	nanosecondsPerTypePair = 10
	sizePerTypePair        = 16
	fewTypes               = 64
)

func pairs(n int) float64 { return float64(n) * float64(n) / 2 }

// length returns the number of a value's elements, or 0 if it has none that are known.
func length(value cty.Value) int {
	value, _ = value.Unmark()
	if !value.IsKnown() || value.IsNull() || !value.CanIterateElements() {
		return 0
	}
	return value.LengthInt()
}

// text returns a known string, or "".
func text(value cty.Value) string {
	value, _ = value.Unmark()
	if value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
		return ""
	}
	return value.AsString()
}

// conversion estimates the cost of converting a value to a type.
func conversion(value cty.Value, ty cty.Type) (c cost) {
	if ty == cty.Number {
		return cost{err: limit.CheckNumeral(text(value))}
	}
	if ty == cty.DynamicPseudoType || ty.IsPrimitiveType() || length(value) == 0 || value.Type().Equals(ty) {
		return c
	}
	value, _ = value.Unmark()
	if ty.IsCollectionType() {
		if ty.ElementType().HasDynamicTypes() {
			c = unification(partsOf(value.Type()))
		} else if ty.IsListType() || ty.IsMapType() && !ty.ElementType().IsPrimitiveType() {
			c.nanoseconds = pairs(len(partsOf(value.Type()))) * nanosecondsPerTypePair * float64(leaves(ty))
		}
		if inner := ty.ElementType(); inner == cty.String || inner == cty.DynamicPseudoType {
			return c
		}
	}
	i := 0
	for key, element := range value.Elements() {
		switch {
		case ty.IsCollectionType():
			c.add(conversion(element, ty.ElementType()))
		case ty.IsObjectType():
			c.add(conversion(element, attributeType(ty, text(key))))
		case ty.IsTupleType() && i < ty.Length():
			c.add(conversion(element, ty.TupleElementType(i)))
		}
		i++
	}
	return c
}

func partsOf(ty cty.Type) []cty.Type {
	switch {
	case ty.IsTupleType():
		return ty.TupleElementTypes()
	case ty.IsCollectionType():
		return []cty.Type{ty.ElementType()}
	case ty.IsObjectType():
		return slices.Collect(maps.Values(ty.AttributeTypes()))
	}
	return nil
}

// leaves counts the parts of a type that have no parts themselves.
func leaves(ty cty.Type) (n int) {
	for _, part := range partsOf(ty) {
		n += leaves(part)
	}
	return max(1, n)
}

// unification estimates the cost of finding a type that all of these convert to.
func unification(types []cty.Type) (c cost) {
	kinds := map[cty.Type]int{} // of those that have no parts
	nested := len(types)
	for _, ty := range types {
		if ty.IsPrimitiveType() || ty == cty.DynamicPseudoType {
			kinds[ty]++
			nested--
		}
	}
	if nested < len(types) {
		if len(types) > fewTypes {
			differing := pairs(len(types)) - pairs(nested)
			for _, n := range kinds {
				differing -= pairs(n)
			}
			c = cost{size: differing * sizePerTypePair, nanoseconds: pairs(len(types)) * nanosecondsPerTypePair}
		}
		return c
	}
	for _, column := range columns(types) {
		c.add(unification(column))
	}
	return c
}

// columns returns the parts of types in the groups that are unified together: one for
// each attribute or position if all have the same, and otherwise one for all.
func columns(types []cty.Type) [][]cty.Type {
	var all []cty.Type
	byStep := map[string][]cty.Type{}
	for _, ty := range types {
		all = append(all, partsOf(ty)...)
		if ty.IsObjectType() {
			for name, part := range ty.AttributeTypes() {
				byStep["."+name] = append(byStep["."+name], part)
			}
		} else if ty.IsTupleType() {
			for i, part := range ty.TupleElementTypes() {
				byStep[strconv.Itoa(i)] = append(byStep[strconv.Itoa(i)], part)
			}
		}
	}
	groups := slices.Collect(maps.Values(byStep))
	ragged := slices.ContainsFunc(groups, func(group []cty.Type) bool { return len(group) < len(types) })
	if ragged || slices.ContainsFunc(types, cty.Type.IsCollectionType) {
		return [][]cty.Type{all}
	}
	return groups
}
