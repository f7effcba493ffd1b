package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Path leads into a value. Each step is an attribute's name, a map's key or a
// list's index in decimal; the value's type says which. The elements of a set
// have no path. The empty path is the whole value.
type Path []string

// Child returns a new path, one step longer.
func (p Path) Child(step string) Path { return append(slices.Clip(p), step) }

// Covers reports whether other is p or lies inside it.
func (p Path) Covers(other Path) bool {
	return len(p) <= len(other) && slices.Equal(p, other[:len(p)])
}

// Follow returns the part of an unmarked value at the path, or the set or unknown value that
// the path leads into. It is null if there is no such part.
func (p Path) Follow(value cty.Value) cty.Value {
	for _, step := range p {
		if value.IsNull() || !value.IsKnown() || value.Type().IsSetType() {
			break
		}
		value, _ = Child(value, step)
	}
	return value
}

// Child returns the part of a value that one step of a path leads to. If there is
// none, it returns a null and false.
func Child(value cty.Value, step string) (cty.Value, bool) {
	if !value.IsNull() && value.IsKnown() {
		switch ty := value.Type(); {
		case ty.IsObjectType() && ty.HasAttribute(step):
			return value.GetAttr(step), true
		case ty.IsMapType() && value.HasIndex(cty.StringVal(step)).True():
			return value.Index(cty.StringVal(step)), true
		case ty.IsListType() || ty.IsTupleType():
			if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < value.LengthInt() {
				return value.Index(cty.NumberIntVal(int64(i))), true
			}
		}
	}
	return cty.NullVal(cty.DynamicPseudoType), false
}

// String spells the path as an expression would, such as subject[0].common_name.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		if n, err := strconv.Atoi(step); err == nil && strconv.Itoa(n) == step {
			b.WriteString(string(IntKey(n)))
		} else if !hclsyntax.ValidIdentifier(step) {
			b.WriteString(string(StringKey(step)))
		} else {
			if i > 0 {
				b.WriteByte('.')
			}
			b.WriteString(step)
		}
	}
	return b.String()
}

// PathOf converts a cty path. It ends at a step that is neither a name, a key nor an index.
func PathOf(path cty.Path) Path {
	steps := make(Path, 0, len(path))
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			steps = append(steps, step.Name)
		case cty.IndexStep:
			key := step.Key
			if !key.IsKnown() || key.IsNull() || key.Type() != cty.String && key.Type() != cty.Number {
				return steps
			}
			steps = append(steps, KeyStep(key))
		}
	}
	return steps
}

// KeyStep returns the step of a Path for a map's key or a list's index.
func KeyStep(key cty.Value) string {
	if key.Type() == cty.String {
		return key.AsString()
	}
	return key.AsBigFloat().Text('f', -1)
}

// sortPaths sorts paths in place and drops repeats. It returns those that no other path covers as outer,
// and the rest as inner.
func sortPaths(paths []Path) (outer, inner []Path) {
	slices.SortFunc(paths, slices.Compare)
	for _, path := range slices.CompactFunc(paths, slices.Equal) {
		if len(outer) > 0 && outer[len(outer)-1].Covers(path) {
			inner = append(inner, path)
		} else {
			outer = append(outer, path)
		}
	}
	return outer, inner
}
