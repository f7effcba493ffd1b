package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Storable returns an instance's arguments as a row may store them, with the write-only ones made unknown.
// No agent applies a task that has unknown arguments, so these cannot be applied by mistake.
func (e *Evaluator) Storable(i *Instance) model.Value { return e.inputs.Storable(i) }

// Storable is like Evaluator.Storable, for an instance of the release that these inputs belong to.
func (in Inputs) Storable(i *Instance) model.Value {
	schema := in.Builds[i.Provider.Source].Schema.Of(i.Type)
	if i.Data || i.Config.IsZero() || i.Provider.Source.IsBuiltIn() || schema == nil {
		return i.Config
	}
	arguments, _ := codec.Decode(i.Config) // the evaluator has encoded them
	paths := slices.DeleteFunc(schema.Block.WriteOnlyPaths(arguments), func(path model.Path) bool {
		return path.Follow(arguments).IsNull()
	})
	if len(paths) == 0 {
		return i.Config
	}
	arguments, _ = cty.Transform(arguments, func(at cty.Path, part cty.Value) (cty.Value, error) { // which never fails
		if slices.ContainsFunc(paths, func(path model.Path) bool { return len(path) == len(at) && path.Covers(model.PathOf(at)) }) {
			return cty.UnknownVal(part.Type()), nil
		}
		return part, nil
	})
	encoder, _ := codec.EncoderOf(i.Config)
	stored, _ := encoder.Encode(arguments)
	stored.Sensitive, stored.Copies = i.Config.Sensitive, i.Config.Copies
	return stored
}
