package handler

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// ignoreChanges returns a configuration in which the ignored parts have their prior values.
func ignoreChanges(block *model.Block, config, prior cty.Value, ignore []model.Path) cty.Value {
	if len(ignore) == 0 {
		return config
	}
	// What was copied from the state may hold results, which no configuration can set.
	return EditObjects(block, keepPrior(config, prior, ignore), func(block *model.Block, parts map[string]cty.Value) {
		for name, attribute := range block.Attributes {
			if attribute.Computed && !attribute.Optional {
				parts[name] = cty.NullVal(attribute.ValueType())
			}
		}
	})
}

func keepPrior(value, prior cty.Value, paths []model.Path) cty.Value {
	for _, path := range paths {
		value = keepPart(value, prior, path)
	}
	return value
}

// keepPart returns value with one part of it taken from prior. A map's key is added or removed to match
// prior. A block or a list's element is taken only if both have it.
func keepPart(value, prior cty.Value, path model.Path) cty.Value {
	if len(path) == 0 {
		return prior
	}
	if !value.IsKnown() {
		return value
	}
	step, ty := path[0], value.Type()
	part, inValue := model.Child(value, step)
	old, inPrior := model.Child(prior, step)
	if inValue && inPrior && isSequence(ty) {
		parts := value.AsValueSlice()
		i, _ := strconv.Atoi(step)
		parts[i] = keepPart(part, old, path[1:])
		return sequence(ty, parts)
	}
	mapKey := ty.IsMapType() && len(path) == 1
	if !isKeyed(ty) || !inValue && !inPrior || inValue != inPrior && !mapKey {
		return value
	}
	parts := map[string]cty.Value{}
	if !value.IsNull() && value.LengthInt() > 0 {
		parts = value.AsValueMap()
	}
	if inPrior {
		parts[step] = keepPart(part, old, path[1:])
	} else {
		delete(parts, step)
	}
	if len(parts) == 0 && prior.IsNull() {
		return cty.NullVal(ty)
	}
	return keyed(ty, parts)
}
