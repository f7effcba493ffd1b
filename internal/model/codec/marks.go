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
