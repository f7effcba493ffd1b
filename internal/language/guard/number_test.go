package guard

import (
	"math"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

func TestSpellWholeAgreesWithTheConversion(t *testing.T) {
	values := []cty.Value{
		cty.Zero, cty.NumberFloatVal(math.Copysign(0, -1)), cty.NumberFloatVal(0.5), cty.PositiveInfinity, cty.MustParseNumberVal("1e30"),
		cty.NumberIntVal(math.MinInt64), cty.NumberIntVal(math.MaxInt64), cty.NumberUIntVal(math.MaxUint64),
		cty.NumberIntVal(7).Mark("secret"), cty.UnknownVal(cty.Number), cty.NullVal(cty.Number), cty.DynamicVal, cty.True,
	}
	for bits := range 63 {
		for _, n := range []int64{1<<bits - 1, 1 << bits, -(1<<bits + 1)} {
			values = append(values, cty.NumberIntVal(n), cty.NumberFloatVal(float64(n)), cty.NumberIntVal(n).Multiply(cty.MustParseNumberVal("1")))
		}
	}
	for _, value := range values {
		want, _ := convert.Convert(value, cty.String)
		if got, _ := convert.Convert(SpellWhole(value), cty.String); !got.RawEquals(want) {
			t.Errorf("%#v is spelt %#v, not %#v", value, got, want)
		}
	}
	if got := SpellWhole(cty.MustParseNumberVal("12")); !got.RawEquals(cty.StringVal("12")) {
		t.Errorf("12 became %#v", got)
	}
}
