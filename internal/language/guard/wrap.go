package guard

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// use is what an expression's parent does with its value.
type use uint8

const (
	// consumed means that the parent may walk the value, so one that was just built must be measured.
	consumed use = iota
	// collected means that the parent puts the value into another, which is measured as a whole.
	collected
	// repeated means that the parent may use the value any number of times, so even a plain reference is
	// measured.
	repeated
	// calculated means that the parent takes the value as a number.
	calculated
)

// manyArguments is the number of arguments from which even the plain references in a call are measured.
const manyArguments = 4

// wrapper puts the metered nodes into one syntax tree, and checks how deep that is.
type wrapper struct {
	parser        *Parser
	depth         int
	height, nodes int // of the expression that is being wrapped
	refusal       *hcl.Diagnostic
}

func (w *wrapper) refuse(at hcl.Range, err *limit.Error) {
	if err != nil && w.refusal == nil {
		w.refusal = Refusal(at, err)
	}
}

func nestedTooDeeply() *limit.Error {
	return limit.Nesting.Exceeded("blocks, brackets or operators are nested too deeply")
}

func (w *wrapper) enter(node hclsyntax.Node) bool {
	w.depth++
	if w.depth > limit.Nesting.Int() {
		w.refuse(node.Range(), nestedTooDeeply())
	}
	w.height, w.nodes = max(w.height, w.depth), w.nodes+1
	return w.refusal == nil
}

func (w *wrapper) body(body *hclsyntax.Body) {
	if w.enter(body) {
		for _, attribute := range body.Attributes {
			attribute.Expr = w.root(attribute.Expr)
		}
		for _, block := range body.Blocks {
			w.body(block.Body)
		}
	}
	w.depth--
}

func (w *wrapper) root(expr hclsyntax.Expression) hclsyntax.Expression {
	w.height, w.nodes = 0, 0
	expr = w.expression(expr, consumed)
	if w.nodes == 1 {
		return expr
	}
	x := w.meter(expr)
	x.height, x.nodes = w.height, w.nodes
	return x
}

func (w *wrapper) meter(expr hclsyntax.Expression) *metered {
	if x, ok := expr.(*metered); ok {
		return x
	}
	return &metered{ParenthesesExpr: hclsyntax.ParenthesesExpr{Expression: expr, SrcRange: expr.Range()}, parser: w.parser}
}

func (w *wrapper) each(how use, children ...*hclsyntax.Expression) {
	for _, child := range children {
		if *child != nil {
			*child = w.expression(*child, how)
		}
	}
}

func (w *wrapper) all(how use, children []hclsyntax.Expression) {
	for i := range children {
		w.each(how, &children[i])
	}
}

func (w *wrapper) expression(expr hclsyntax.Expression, how use) hclsyntax.Expression {
	defer func() { w.depth-- }()
	if !w.enter(expr) {
		return expr
	}
	measure := how >= repeated
	switch x := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		w.literal(x.Val, x.SrcRange)
		measure = how == repeated || how == calculated && x.Val.Type() == cty.String
	case *hclsyntax.ScopeTraversalExpr:
		w.traversal(x.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		w.each(consumed, &x.Source)
		w.traversal(x.Traversal)
	case *hclsyntax.ParenthesesExpr:
		w.each(consumed, &x.Expression)
	case *hclsyntax.TemplateWrapExpr:
		w.each(consumed, &x.Wrapped)
	case *hclsyntax.TemplateJoinExpr:
		w.each(consumed, &x.Tuple)
	case *hclsyntax.ObjectConsKeyExpr:
		w.each(consumed, &x.Wrapped)
	case *hclsyntax.TemplateExpr:
		for i, part := range x.Parts {
			if literal, ok := part.(*hclsyntax.LiteralValueExpr); ok {
				w.literal(literal.Val, literal.SrcRange)
			} else {
				w.each(repeated, &x.Parts[i])
				if part, ok := x.Parts[i].(*metered); ok {
					part.text = true
				}
			}
		}
	case *hclsyntax.IndexExpr:
		w.each(consumed, &x.Collection, &x.Key)
	case *hclsyntax.SplatExpr:
		w.each(consumed, &x.Source)
		w.each(repeated, &x.Each)
		measure = true
	case *hclsyntax.UnaryOpExpr:
		w.each(operandsOf(x.Op), &x.Val)
	case *hclsyntax.BinaryOpExpr:
		w.each(operandsOf(x.Op), &x.LHS, &x.RHS)
		measure = measure || x.Op.Type == cty.Number
	case *hclsyntax.TupleConsExpr:
		w.all(collected, x.Exprs)
		measure = how != collected
	case *hclsyntax.ObjectConsExpr:
		for i := range x.Items {
			w.each(collected, &x.Items[i].KeyExpr, &x.Items[i].ValueExpr)
		}
		measure = how != collected
	case *hclsyntax.ConditionalExpr:
		w.each(consumed, &x.Condition, &x.TrueResult, &x.FalseResult)
		measure = true
	case *hclsyntax.ForExpr:
		w.each(consumed, &x.CollExpr)
		w.each(repeated, &x.KeyExpr, &x.ValExpr, &x.CondExpr)
		measure = true
	case *hclsyntax.FunctionCallExpr:
		if len(x.Args) >= manyArguments {
			w.all(repeated, x.Args)
		} else {
			w.all(consumed, x.Args)
		}
		measure = true
	}
	if !measure {
		return expr
	}
	x := w.meter(expr)
	x.operand = how == calculated
	return x
}

func operandsOf(op *hclsyntax.Operation) use {
	if op.Impl.Params()[0].Type == cty.Number {
		return calculated
	}
	return consumed
}

func (w *wrapper) literal(value cty.Value, at hcl.Range) {
	if value.Type() == cty.Number {
		_, err := limit.Measure(value, limit.ValueSize.Get())
		w.refuse(at, err)
	}
}

func (w *wrapper) traversal(steps hcl.Traversal) {
	for _, step := range steps {
		if index, ok := step.(hcl.TraverseIndex); ok {
			w.literal(index.Key, index.SrcRange)
		}
	}
}
