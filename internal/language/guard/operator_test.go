package guard

import (
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func TestOperatorsGiveWhatHCLDoes(t *testing.T) {
	operands := []cty.Value{
		cty.Zero, cty.NumberIntVal(7), cty.NumberIntVal(-3), cty.NumberFloatVal(0.1), cty.MustParseNumberVal("0.1"),
		cty.MustParseNumberVal("1e80"), cty.PositiveInfinity, cty.NegativeInfinity, cty.NumberIntVal(7).Mark("secret"),
		cty.StringVal("7"), cty.StringVal("seven"), cty.NullVal(cty.Number), cty.UnknownVal(cty.Number), cty.DynamicVal,
	}
	for op := range arithmetic {
		for _, a := range operands {
			for _, b := range operands {
				expr := &hclsyntax.BinaryOpExpr{Op: op, LHS: &hclsyntax.LiteralValueExpr{Val: a}, RHS: &hclsyntax.LiteralValueExpr{Val: b}}
				got, gotDiags := operate(expr, nil)
				if want, wantDiags := expr.Value(nil); got.GoString() != want.GoString() || len(gotDiags) != len(wantDiags) {
					t.Errorf("%#v and %#v give %#v (%v), want %#v (%v)", a, b, got, gotDiags, want, wantDiags)
				}
			}
		}
	}
}
