package funcs

import (
	"math"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"
)

func TestDistinctAgreesWithGoCty(t *testing.T) {
	numbers := rapid.SampledFrom([]cty.Value{
		cty.Zero, cty.Zero.Negate(), cty.NumberFloatVal(0.1), cty.MustParseNumberVal("0.1"), cty.NumberFloatVal(math.Pow(2, 100)),
		cty.MustParseNumberVal("1267650600228229401496703205376"), cty.PositiveInfinity, cty.NullVal(cty.Number),
	})
	texts := rapid.SampledFrom([]cty.Value{cty.StringVal(""), cty.StringVal("null"), cty.StringVal("\x00"), cty.NullVal(cty.String)})
	objects := rapid.Custom(func(t *rapid.T) cty.Value {
		return cty.ObjectVal(map[string]cty.Value{
			"n": numbers.Draw(t, "n"), "set": cty.SetVal(rapid.SliceOfN(texts, 1, 2).Draw(t, "set")), "b": cty.BoolVal(rapid.Bool().Draw(t, "b")),
		})
	})
	rapid.Check(t, func(t *rapid.T) {
		elements := rapid.SampledFrom([]*rapid.Generator[cty.Value]{numbers, texts, objects}).Draw(t, "kind")
		list := []cty.Value{cty.ListVal(rapid.SliceOfN(elements, 1, 30).Draw(t, "list"))}
		got, err := distinctFunc.Call(list)
		if want, _ := stdlib.DistinctFunc.Call(list); err != nil || !got.RawEquals(want) {
			t.Fatalf("got %#v (%v), want %#v", got, err, want)
		}
	})
}
