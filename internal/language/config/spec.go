package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/model"
)

// BlockSpec returns how to decode a body under a provider's schema.
func BlockSpec(block *model.Block) hcldec.ObjectSpec {
	spec := hcldec.ObjectSpec{}
	if block == nil {
		return spec
	}
	for name, attribute := range block.Attributes {
		switch {
		case !attribute.Required && !attribute.Optional:
			spec[name] = resultSpec(name, attribute)
		case mayBeBlocks(attribute):
			spec[name] = attributeOrBlocksSpec(name, attribute)
		default:
			spec[name] = &hcldec.AttrSpec{Name: name, Type: attribute.ConfigType(), Required: attribute.Required}
		}
	}
	for name, nested := range block.Blocks {
		spec[name] = nestedSpec(name, nested)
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

// mayBeBlocks reports whether an attribute is a list or set of objects. Older providers declare some nested
// blocks that way, so it may be written as blocks too.
func mayBeBlocks(attribute *model.Attribute) bool {
	ty := attribute.Type
	return attribute.Nested == nil && (ty.IsListType() || ty.IsSetType()) && ty.ElementType().IsObjectType() && !ty.HasDynamicTypes()
}

// attributeOrBlocksSpec decodes such an attribute in whichever way it is written. With no block it is null,
// also if a dynamic block has no element. That matters: a provider takes null to mean that it should leave
// alone what is there, such as a security group's rules, and an empty list that it should delete it.
func attributeOrBlocksSpec(name string, attribute *model.Attribute) hcldec.Spec {
	nested := &model.NestedBlock{Nesting: model.NestList, Block: &model.Block{Attributes: map[string]*model.Attribute{}}}
	if attribute.Type.IsSetType() {
		nested.Nesting = model.NestSet
	}
	for name, inner := range attribute.Type.ElementType().AttributeTypes() {
		nested.Block.Attributes[name] = &model.Attribute{Type: inner, Optional: true}
	}
	spellings := hcldec.ObjectSpec{"argument": &hcldec.AttrSpec{Name: name, Type: attribute.Type}, "blocks": nestedSpec(name, nested)}
	hasBlocks := func(both cty.Value) bool {
		blocks, _ := both.GetAttr("blocks").Unmark()
		return !blocks.IsKnown() || blocks.LengthInt() > 0
	}
	refuseBoth := func(both cty.Value) hcl.Diagnostics {
		if !hasBlocks(both) || both.GetAttr("argument").IsNull() {
			return nil
		}
		return hcl.Diagnostics{{
			Severity: hcl.DiagError, Summary: "Unsupported block type",
			Detail: fmt.Sprintf("%q is set as an argument, so it cannot have blocks too.", name),
		}}
	}
	return &hcldec.TransformFuncSpec{
		Wrapped: &hcldec.ValidateSpec{Wrapped: spellings, Func: refuseBoth},
		Func: function.New(&function.Spec{
			Params: []function.Parameter{{Type: cty.DynamicPseudoType, AllowMarked: true}},
			Type:   function.StaticReturnType(attribute.Type),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
				if hasBlocks(args[0]) {
					return args[0].GetAttr("blocks"), nil
				}
				return args[0].GetAttr("argument"), nil
			},
		}),
	}
}

func nestedSpec(name string, nested *model.NestedBlock) hcldec.Spec {
	inner := BlockSpec(nested.Block)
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
