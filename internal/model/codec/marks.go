package codec

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// MarkPaths marks the given parts of an unmarked value as sensitive. A path that
// leads into a set or an unknown value marks all of that.
func MarkPaths(value cty.Value, paths []model.Path) cty.Value {
	return markPaths(value, paths, model.Sensitive)
}

func markPaths(value cty.Value, paths []model.Path, m model.Secrecy) cty.Value {
	if len(paths) == 0 || value.IsMarked() {
		return value
	}
	below := map[string][]model.Path{}
	for _, path := range paths {
		if len(path) == 0 {
			return value.Mark(m)
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	ty := value.Type()
	switch {
	case value.IsNull():
		return value
	case !value.IsKnown() || ty.IsSetType() || ty.IsPrimitiveType():
		return value.Mark(m)
	case value.LengthInt() == 0:
		return value
	case ty.IsObjectType() || ty.IsMapType():
		parts := value.AsValueMap()
		for name, rest := range below {
			if part, ok := parts[name]; ok {
				parts[name] = markPaths(part, rest, m)
			}
		}
		if ty.IsMapType() {
			return cty.MapVal(parts)
		}
		return cty.ObjectVal(parts)
	}
	parts := make([]cty.Value, 0, value.LengthInt())
	for key, part := range value.Elements() {
		parts = append(parts, markPaths(part, below[model.KeyStep(key)], m))
	}
	if ty.IsListType() {
		return cty.ListVal(parts)
	}
	return cty.TupleVal(parts)
}

// EphemeralPaths returns the parts of a value that are marked ephemeral.
func EphemeralPaths(value cty.Value) (paths []model.Path) {
	if !value.ContainsMarked() {
		return nil
	}
	_, marked := value.UnmarkDeepWithPaths()
	for _, part := range marked {
		if part.Marks.Has(model.Ephemeral) {
			paths = append(paths, model.PathOf(part.Path))
		}
	}
	return paths
}

// ReplaceEphemeral returns a value in which each ephemeral part has given way to one of the same type.
func ReplaceEphemeral(value cty.Value, replace func(part cty.Value, otherMarks cty.ValueMarks) cty.Value) cty.Value {
	value, _ = cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) { // which never fails
		if !part.HasMark(model.Ephemeral) {
			return part, nil
		}
		plain, marks := part.Unmark()
		delete(marks, model.Ephemeral)
		return replace(plain, marks), nil
	})
	return value
}
