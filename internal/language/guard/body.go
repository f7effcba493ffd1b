package guard

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// blockSize is what a nested block counts for beside its arguments.
const blockSize = 1 << 10

// Decode runs the decoding of a body into a value of a type. All arguments of the body
// that decode is handed count as one value, however often dynamic blocks repeat them.
func (m *Meter) Decode(at hcl.Range, body hcl.Body, ty cty.Type, decode func(hcl.Body) (cty.Value, hcl.Diagnostics)) (cty.Value, hcl.Diagnostics) {
	return m.Run(at, func() (cty.Value, hcl.Diagnostics) { return decode(&typedBody{body, m, ty}) })
}

// typedBody knows the types that its arguments are converted to.
type typedBody struct {
	hcl.Body
	meter *Meter
	ty    cty.Type
}

func (b *typedBody) Content(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Diagnostics) {
	content, diags := b.Body.Content(schema)
	return b.typed(content), diags
}

func (b *typedBody) PartialContent(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Body, hcl.Diagnostics) {
	content, rest, diags := b.Body.PartialContent(schema)
	return b.typed(content), &typedBody{rest, b.meter, b.ty}, diags
}

// typed changes content in place. Every body makes it anew for each call.
func (b *typedBody) typed(content *hcl.BodyContent) *hcl.BodyContent {
	for name, attribute := range content.Attributes {
		attribute.Expr = &argument{attribute.Expr, b.meter, attributeType(b.ty, name)}
	}
	for _, block := range content.Blocks {
		b.meter.live += blockSize
		ty := attributeType(b.ty, block.Type)
		if block.Type == "dynamic" && len(block.Labels) == 1 {
			ty = attributeType(b.ty, block.Labels[0])
		} else if block.Type == "content" && ty == cty.DynamicPseudoType {
			ty = b.ty
		}
		if ty.IsCollectionType() {
			ty = ty.ElementType()
		}
		block.Body = &typedBody{block.Body, b.meter, ty}
	}
	return content
}

func attributeType(ty cty.Type, name string) cty.Type {
	if ty.IsObjectType() {
		if found, ok := ty.AttributeTypes()[name]; ok {
			return found
		}
	}
	return cty.DynamicPseudoType
}

type argument struct {
	hcl.Expression
	meter *Meter
	ty    cty.Type
}

func (x *argument) UnwrapExpression() hcl.Expression { return x.Expression }

func (x *argument) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	m := x.meter
	before, at := m.live, x.Range()
	if !m.step(at, false) {
		return cty.DynamicVal, nil
	}
	value, diags := x.Expression.Value(ctx)
	if m.live == before { // it is too plain to be metered
		m.hold(at, value)
	}
	if m.refusal != nil || !m.afford(at, conversion(value, x.ty)) {
		return cty.DynamicVal, nil
	}
	return value, diags
}
