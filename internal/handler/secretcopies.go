package handler

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// A provider may copy a secret into a result that it does not call sensitive. This file works
// out which parts of an object are such copies. They are recorded as model.Value.Copies, so
// that they are masked here and in every resource that reads them.

// isCopy reports whether a part must be masked only because it holds a copy of a secret, and not because
// it was declared sensitive.
func (a *action) isCopy(path model.Path) bool {
	among := func(paths []model.Path) bool {
		return slices.ContainsFunc(paths, func(other model.Path) bool { return slices.Equal(path, other) })
	}
	config := a.task.Config
	switch {
	case among(config.Sensitive):
		return among(config.Copies)
	case a.task.Prior != nil && among(a.task.Prior.Value.Copies):
		return true
	}
	// It is a result that the handler made from the arguments.
	return len(config.Copies) > 0 && len(config.Copies) == len(config.Sensitive)
}

// copiesIn returns the results of an object that hold a secret: one of its own sensitive
// parts, of its arguments, or of its provider's configuration.
func (a *action) copiesIn(object cty.Value, sensitive []model.Path) []model.Path {
	finder := a.inputSecrets.Clone()
	if finder.Learn(object, sensitive); finder.IsEmpty() && len(a.call.Sensitive) == 0 {
		return nil
	}
	repeated, paths := a.repeatedArguments(object)
	for _, path := range slices.Concat(finder.Find(object), finder.FindShort(object)) {
		// What the configuration wrote there is no copy, even if it is equal to a secret.
		if len(path) > 0 && !slices.Contains(repeated, path[0]) && !Same(path.Follow(a.config), path.Follow(object)) {
			paths = append(paths, path)
		}
	}
	// A result may keep an earlier secret after the argument has moved on.
	if prior := a.task.Prior; prior != nil && len(prior.Value.Copies) > 0 && !finder.IsEmpty() {
		before, _ := codec.Decode(prior.Value) // prepare has decoded it
		for _, path := range prior.Value.Copies {
			if part := path.Follow(object); Same(path.Follow(before), part) && !Same(path.Follow(a.config), part) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// repeatedArguments finds the results of dynamic type that repeat a whole argument of dynamic type, as the
// output of terraform_data does. It returns their names, and the paths in them that are sensitive in that
// argument.
func (a *action) repeatedArguments(object cty.Value) (names []string, paths []model.Path) {
	types := a.call.Type.Codec.Type().AttributeTypes()
	for _, path := range a.call.Sensitive {
		if len(path) == 0 || types[path[0]] != cty.DynamicPseudoType {
			continue
		}
		for name, ty := range types {
			isDynamicResult := ty == cty.DynamicPseudoType && Part(a.config, name).IsNull()
			if result := Part(object, name); isDynamicResult && Present(result) && Same(Part(a.config, path[0]), result) {
				names, paths = append(names, name), append(paths, slices.Concat(model.Path{name}, path[1:]))
			}
		}
	}
	return names, paths
}
