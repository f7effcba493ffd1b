package guard

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// WrappedBody is a body that replaces the expression of each argument, and the body of each block, as
// they are read.
type WrappedBody struct {
	hcl.Body
	Argument func(*hcl.Attribute) hcl.Expression
	Block    func(*hcl.Block) hcl.Body
}

// Content implements hcl.Body.
func (b WrappedBody) Content(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Diagnostics) {
	content, diags := b.Body.Content(schema)
	b.wrap(content.Attributes, content.Blocks)
	return content, diags
}

// PartialContent implements hcl.Body.
func (b WrappedBody) PartialContent(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Body, hcl.Diagnostics) {
	content, rest, diags := b.Body.PartialContent(schema)
	b.wrap(content.Attributes, content.Blocks)
	return content, WrappedBody{rest, b.Argument, b.Block}, diags
}

// JustAttributes implements hcl.Body.
func (b WrappedBody) JustAttributes() (hcl.Attributes, hcl.Diagnostics) {
	attributes, diags := b.Body.JustAttributes()
	b.wrap(attributes, nil)
	return attributes, diags
}

// wrap changes attributes and blocks in place. Every body makes them anew for each call.
func (b WrappedBody) wrap(attributes hcl.Attributes, blocks hcl.Blocks) {
	for _, attribute := range attributes {
		attribute.Expr = b.Argument(attribute)
	}
	for _, block := range blocks {
		block.Body = b.Block(block)
	}
}

// blockSize is what a nested block counts for beside its arguments.
const blockSize = 1 << 10

// Decode runs the decoding of a body into a value of a type. All arguments of the body
// that decode is handed count as one value, however often dynamic blocks repeat them.
func (m *Meter) Decode(at hcl.Range, body hcl.Body, ty cty.Type, decode func(hcl.Body) (cty.Value, hcl.Diagnostics)) (cty.Value, hcl.Diagnostics) {
	return m.Run(at, func() (cty.Value, hcl.Diagnostics) { return decode(m.typed(body, ty)) })
}

// typed returns a body whose arguments know the types that they are converted to.
func (m *Meter) typed(body hcl.Body, ty cty.Type) hcl.Body {
	return WrappedBody{
		Body:     body,
		Argument: func(a *hcl.Attribute) hcl.Expression { return &argument{a.Expr, m, attributeType(ty, a.Name)} },
		Block: func(block *hcl.Block) hcl.Body {
			m.live += blockSize
			return m.typed(block.Body, blockType(ty, block))
		},
	}
}

// blockType returns the type of a block that stands in a body of the outer type.
func blockType(outer cty.Type, block *hcl.Block) cty.Type {
	ty := attributeType(outer, block.Type)
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		ty = attributeType(outer, block.Labels[0])
	} else if block.Type == "content" && ty == cty.DynamicPseudoType {
		ty = outer
	}
	if ty.IsCollectionType() {
		return ty.ElementType()
	}
	return ty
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
	if m.refusal == nil {
		value = Collect(value, x.ty)
	}
	if m.refusal != nil || !m.afford(at, conversion(value, x.ty)) {
		return cty.DynamicVal, nil
	}
	return value, diags
}
