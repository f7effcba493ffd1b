package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// BlockSpec returns how to decode a body under a provider's schema, if the body writes no attribute as a
// block.
func BlockSpec(block *model.Block) hcldec.ObjectSpec { return specOf(block, nil, "") }

// Spec returns how to decode the body under a provider's schema. Plain is BlockSpec of that
// schema, which serves most bodies and is worth keeping.
func (b *Body) Spec(block *model.Block, plain hcldec.ObjectSpec) hcldec.ObjectSpec {
	if len(b.nested) == 0 {
		return plain
	}
	return specOf(block, b.nested, "")
}

// specOf returns how to decode a block. Older providers declare some nested blocks as attributes, which
// may be written either way. Written holds the paths at which the configuration has blocks.
func specOf(block *model.Block, written map[string]bool, prefix string) hcldec.ObjectSpec {
	spec := hcldec.ObjectSpec{}
	if block == nil {
		return spec
	}
	for name, attribute := range block.Attributes {
		if nested := asBlocks(attribute); nested != nil && written[prefix+name] {
			spec[name] = nestedSpec(name, nested, written, prefix)
		} else if attribute.Required || attribute.Optional {
			spec[name] = &hcldec.AttrSpec{Name: name, Type: attribute.ConfigType(), Required: attribute.Required}
		} else {
			spec[name] = resultSpec(name, attribute)
		}
	}
	for name, nested := range block.Blocks {
		spec[name] = nestedSpec(name, nested, written, prefix)
	}
	return spec
}

// resultSpec decodes an attribute that only the provider sets. A configuration may still give it null, as
// modules do that pass optional values on, and it is then as good as absent.
func resultSpec(name string, attribute *model.Attribute) hcldec.Spec {
	return &hcldec.ValidateSpec{
		Wrapped: &hcldec.AttrSpec{Name: name, Type: attribute.ValueType()},
		Func: func(value cty.Value) hcl.Diagnostics {
			if value.IsNull() || !value.IsKnown() {
				return nil
			}
			return hcl.Diagnostics{{
				Severity: hcl.DiagError, Summary: "Unsupported argument",
				Detail: fmt.Sprintf("The provider decides %q, so it can be set only to null.", name),
			}}
		},
	}
}

// asBlocks returns an attribute that is a list or set of objects as a nested block.
func asBlocks(attribute *model.Attribute) *model.NestedBlock {
	ty := attribute.Type
	if attribute.Nested != nil || !attribute.Required && !attribute.Optional ||
		!ty.IsListType() && !ty.IsSetType() || !ty.ElementType().IsObjectType() {
		return nil
	}
	nested := &model.NestedBlock{Nesting: model.NestList, Block: &model.Block{Attributes: map[string]*model.Attribute{}}}
	if ty.IsSetType() {
		nested.Nesting = model.NestSet
	}
	for name, inner := range ty.ElementType().AttributeTypes() {
		nested.Block.Attributes[name] = &model.Attribute{Type: inner, Optional: true}
	}
	return nested
}

func nestedSpec(name string, nested *model.NestedBlock, written map[string]bool, prefix string) hcldec.Spec {
	inner := specOf(nested.Block, written, prefix+name+".")
	varied := nested.Block.Type().HasDynamicTypes()
	switch {
	case nested.Nesting == model.NestList && varied:
		return &hcldec.BlockTupleSpec{TypeName: name, Nested: inner, MinItems: nested.MinItems, MaxItems: nested.MaxItems}
	case nested.Nesting == model.NestList:
		return &hcldec.BlockListSpec{TypeName: name, Nested: inner, MinItems: nested.MinItems, MaxItems: nested.MaxItems}
	case nested.Nesting == model.NestSet:
		return &hcldec.BlockSetSpec{TypeName: name, Nested: inner, MinItems: nested.MinItems, MaxItems: nested.MaxItems}
	case nested.Nesting == model.NestMap && varied:
		return &hcldec.BlockObjectSpec{TypeName: name, Nested: inner, LabelNames: []string{"key"}}
	case nested.Nesting == model.NestMap:
		return &hcldec.BlockMapSpec{TypeName: name, Nested: inner, LabelNames: []string{"key"}}
	case nested.Nesting == model.NestGroup:
		empty, _ := hcldec.Decode(hcl.EmptyBody(), inner, nil)
		return &hcldec.DefaultSpec{Primary: &hcldec.BlockSpec{TypeName: name, Nested: inner}, Default: &hcldec.LiteralSpec{Value: empty}}
	}
	return &hcldec.BlockSpec{TypeName: name, Nested: inner, Required: nested.MinItems == 1}
}
