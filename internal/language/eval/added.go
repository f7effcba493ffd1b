package eval

import (
	"maps"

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

// digested returns the forms of some arguments that their digest is taken over.
func (o originalType) digested(encoded model.Value, plain cty.Value) (model.Value, cty.Value) {
	if o.added == nil || encoded.IsZero() {
		return encoded, plain
	}
	parts := plain.AsValueMap()
	for _, name := range o.added {
		if !parts[name].IsNull() {
			return encoded, plain
		}
		delete(parts, name)
	}
	plain = cty.ObjectVal(parts)
	original, _ := o.encoder.Encode(plain) // its parts were encoded before
	original.Sensitive = encoded.Sensitive
	return original, plain
}
