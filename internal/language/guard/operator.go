package guard

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// arithmetic holds what the functions behind some operators come to for two finite numbers.
// A call of such a function takes several times as long, in checks of its arguments.
var arithmetic = map[*hclsyntax.Operation]func(a, b cty.Value) cty.Value{
	hclsyntax.OpAdd:         cty.Value.Add,
	hclsyntax.OpSubtract:    cty.Value.Subtract,
	hclsyntax.OpMultiply:    cty.Value.Multiply,
	hclsyntax.OpModulo:      cty.Value.Modulo,
	hclsyntax.OpLessThan:    cty.Value.LessThan,
	hclsyntax.OpGreaterThan: cty.Value.GreaterThan,
	hclsyntax.OpEqual:       cty.Value.Equals,
	hclsyntax.OpNotEqual:    cty.Value.NotEqual,
}

// operate gives the expression's own value.
func operate(expr *hclsyntax.BinaryOpExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	method, ok := arithmetic[expr.Op]
	if !ok {
		return expr.Value(ctx)
	}
	a, aDiags := expr.LHS.Value(ctx)
	b, bDiags := expr.RHS.Value(ctx)
	if len(aDiags)+len(bDiags) == 0 && isFinite(a) && isFinite(b) {
		return method(a, b), nil
	}
	ready := *expr
	ready.LHS, ready.RHS = &evaluated{expr.LHS, a, aDiags}, &evaluated{expr.RHS, b, bDiags}
	return ready.Value(ctx)
}

func isFinite(v cty.Value) bool {
	return v.Type() == cty.Number && !v.IsMarked() && v.IsKnown() && !v.IsNull() && !v.AsBigFloat().IsInf()
}
