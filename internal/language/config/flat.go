package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/model"
)

// Most bodies are flat: they have arguments and no block. hcldec would work out the schema,
// and the value of all that is left out, again for each of their instances.

// flatArguments returns the arguments of a body, or false if it has more than those.
func flatArguments(syntax hcl.Body, meta *hcl.BodySchema) (arguments []*hclsyntax.Attribute, flat bool) {
	native, ok := syntax.(*hclsyntax.Body)
	if !ok {
		return nil, false
	}
	for _, block := range native.Blocks {
		if !slices.ContainsFunc(meta.Blocks, func(header hcl.BlockHeaderSchema) bool { return header.Type == block.Type }) {
			return nil, false
		}
	}
	for name, argument := range native.Attributes {
		if !slices.ContainsFunc(meta.Attributes, func(attribute hcl.AttributeSchema) bool { return attribute.Name == name }) {
			arguments = append(arguments, argument)
		}
	}
	return arguments, true
}

// blank is what a type makes of a body that sets nothing.
type blank struct {
	attributes map[string]cty.Value // nil if the type needs a block
	required   int                  // arguments
	sensitive  []model.Path
}

func blankOf(block *model.Block, spec hcldec.ObjectSpec) (b blank) {
	lenient := maps.Clone(spec)
	for name, inner := range spec {
		if argument, ok := inner.(*hcldec.AttrSpec); ok && argument.Required {
			lenient[name] = &hcldec.AttrSpec{Name: name, Type: argument.Type}
			b.required++
		}
	}
	if value, diags := hcldec.Decode(hcl.EmptyBody(), lenient, nil); !diags.HasErrors() {
		b.attributes, b.sensitive = value.AsValueMap(), block.MarkedPaths(value)
	}
	return b
}

// fits reports whether a flat body has all the arguments that the type requires, and no others.
func (b *blockType) fits(arguments []*hclsyntax.Attribute) bool {
	missing := b.blank.required
	for _, argument := range arguments {
		spec, ok := b.spec[argument.Name].(*hcldec.AttrSpec)
		if !ok {
			return false
		} else if spec.Required {
			missing--
		}
	}
	return missing == 0 && b.blank.attributes != nil
}

func (b *body) isFlatFor(ty *blockType) bool { return b.flat && !b.perRelease && ty.fits(b.arguments) }

// decodeFlat gives what hcldec would for a body that isFlatFor the type, with expr(i) as its
// i-th argument. If it returns false, hcldec must word the fault.
func (e *Evaluator) decodeFlat(at hcl.Range, b *body, ty *blockType, ctx *hcl.EvalContext, expr func(i int) hcl.Expression) (*decoded, hcl.Diagnostics, bool) {
	flat, converted := &decoded{ty: ty, arguments: b.arguments, values: make([]cty.Value, len(b.arguments))}, true
	value, diags := e.meter.Run(at, func() (_ cty.Value, diags hcl.Diagnostics) {
		for i, argument := range b.arguments {
			value, more := e.meter.Argument(expr(i), ty.codec.Type().AttributeTypes()[argument.Name], ctx)
			value, err := convert.Convert(value, ty.spec[argument.Name].(*hcldec.AttrSpec).Type)
			if converted = err == nil; !converted {
				return cty.DynamicVal, nil
			}
			flat.values[i], diags = value, append(diags, more...)
		}
		return cty.NilVal, diags
	})
	flat.whole = value // which is set only by a failure
	return flat, diags, converted
}
