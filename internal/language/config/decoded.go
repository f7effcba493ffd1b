package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// decoded is the value of a body. That of a flat one is kept as its few arguments, since
// making and walking an object of all the type's attributes costs more than they did.
type decoded struct {
	ty        *blockType
	whole     cty.Value // cty.NilVal while there are only the arguments
	arguments []*hclsyntax.Attribute
	values    []cty.Value
}

func (d *decoded) isWhole() bool { return d.whole.Type() != cty.NilType }

// GetAttr implements model.Attributes.
func (d *decoded) GetAttr(name string) cty.Value {
	if d.isWhole() {
		return d.whole.GetAttr(name)
	}
	for i, argument := range d.arguments {
		if argument.Name == name {
			return d.values[i]
		}
	}
	return d.ty.blank.attributes[name]
}

func (d *decoded) object() cty.Value {
	if !d.isWhole() {
		parts := maps.Clone(d.ty.blank.attributes)
		for i, argument := range d.arguments {
			parts[argument.Name] = d.values[i]
		}
		d.whole = cty.ObjectVal(parts)
	}
	return d.whole
}

// parts returns values that together hold all that the body sets.
func (d *decoded) parts() []cty.Value {
	if d.isWhole() {
		return []cty.Value{d.whole}
	}
	return d.values
}

func (d *decoded) isWhollyKnown() bool {
	return !slices.ContainsFunc(d.parts(), func(v cty.Value) bool { return !model.IsWhollyKnown(v) })
}

// encode returns the value as it is sent, and leaves it without marks.
func (d *decoded) encode(at hcl.Range, t *trail) model.Value {
	block := d.ty.schema.Block
	// What is sensitive within a nested attribute depends on its elements.
	if !d.isWhole() && !slices.ContainsFunc(d.arguments, func(a *hclsyntax.Attribute) bool { return block.Attributes[a.Name].Nested != nil }) {
		if encoded, ok := d.ty.codec.EncodeAttributes(d, d.ty.blank.sensitive); ok {
			return encoded
		}
	}
	value := d.object()
	if model.ContainsMarked(value) {
		d.whole, _ = value.UnmarkDeep()
	}
	encoded, err := d.ty.codec.Encode(value, block.MarkedPaths(d.whole)...)
	if err != nil {
		t.problems.add(at, "Invalid value", err.Error()+".")
	}
	return encoded
}
