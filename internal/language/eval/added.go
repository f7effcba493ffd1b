package eval

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// originalType is a built-in type as it was before it got the attributes that are marked as Added. Arguments
// that use none of those must keep the digest that they had then. The zero value is for any other type.
type originalType struct {
	added   []string
	encoder codec.Encoder
}

func originalOf(block *model.Block) (o originalType) {
	for name, attribute := range block.Attributes {
		if attribute.Added {
			o.added = append(o.added, name)
		}
	}
	if o.added != nil {
		original := &model.Block{Attributes: maps.Clone(block.Attributes)}
		maps.DeleteFunc(original.Attributes, func(_ string, a *model.Attribute) bool { return a.Added })
		o.encoder, _ = codec.NewEncoder(original.Type()) // the whole type has one
	}
	return o
}

// digested returns the form of some arguments that their digest is taken over, and whether that lacks the added attributes.
func (o originalType) digested(encoded model.Value, plain cty.Value) (_ model.Value, original bool) {
	if o.added == nil || encoded.IsZero() || slices.ContainsFunc(o.added, func(name string) bool { return !plain.GetAttr(name).IsNull() }) {
		return encoded, false
	}
	narrowed, _ := o.encoder.Narrow(encoded) // the evaluator has encoded it
	narrowed.Sensitive = encoded.Sensitive
	return narrowed, true
}

// withoutAdded returns arguments as the original type has them.
func (o originalType) withoutAdded(plain cty.Value) cty.Value {
	parts := plain.AsValueMap()
	for _, name := range o.added {
		delete(parts, name)
	}
	return cty.ObjectVal(parts)
}
