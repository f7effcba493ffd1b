package guard

import (
	"fmt"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"pgregory.net/rapid"
)

var primitives = []cty.Value{
	cty.StringVal("a"), cty.StringVal("7"), cty.NumberIntVal(7), cty.True, cty.NullVal(cty.String), cty.NullVal(cty.DynamicPseudoType),
	cty.UnknownVal(cty.String), cty.UnknownVal(cty.Number).RefineNotNull(), cty.DynamicVal, cty.StringVal("b").Mark("secret"),
}

// drawValue draws mostly long sequences, of which all but one element are the same.
func drawValue(t *rapid.T, depth int) cty.Value {
	kind := rapid.IntRange(0, 5).Draw(t, "kind")
	if depth == 0 || kind == 0 {
		return rapid.SampledFrom(primitives).Draw(t, "primitive")
	}
	usual := drawValue(t, depth-1)
	odd := usual
	if kind < 4 && rapid.Bool().Draw(t, "differs") {
		odd = drawValue(t, depth-1)
	}
	elements, named := []cty.Value{odd}, map[string]cty.Value{"a": odd}
	for i := range rapid.SampledFrom([]int{0, 1, fewTypes}).Draw(t, "more") {
		elements, named[fmt.Sprint("k", i)] = append(elements, usual), usual
	}
	var value cty.Value
	switch kind {
	case 1:
		value = cty.TupleVal(elements)
	case 4:
		value = cty.ListVal(elements)
	case 5:
		value = cty.MapVal(named)
	default:
		value = cty.ObjectVal(named)
	}
	if rapid.IntRange(0, 7).Draw(t, "marked") == 0 {
		return value.Mark("whole")
	}
	return value
}

// drawType draws one that the value may well convert to.
func drawType(t *rapid.T, value cty.Value) cty.Type {
	value, _ = value.Unmark()
	if length(value) == 0 || rapid.IntRange(0, 5).Draw(t, "any") == 0 {
		return rapid.SampledFrom([]cty.Type{cty.String, cty.String, cty.Number, cty.DynamicPseudoType}).Draw(t, "primitive")
	}
	element := drawType(t, value.AsValueSlice()[0])
	if ty := value.Type(); ty.IsTupleType() || ty.IsListType() {
		return rapid.SampledFrom([]cty.Type{cty.List(element), cty.Set(element)}).Draw(t, "sequence")
	}
	object := cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a": element, "b": cty.String}, []string{"b"})
	return rapid.SampledFrom([]cty.Type{cty.Map(element), object}).Draw(t, "named")
}

// converted takes a panic of cty's for a refusal, as a Meter does.
func converted(value func() cty.Value, ty cty.Type) (result cty.Value, ok bool) {
	defer func() { _ = recover() }()
	result, err := convert.Convert(value(), ty)
	return result, err == nil
}

func TestCollectingChangesNoConversion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := drawValue(t, 2)
		ty := drawType(t, value)
		want, wantOK := converted(func() cty.Value { return value }, ty)
		got, ok := converted(func() cty.Value { return Collect(value, ty) }, ty)
		if ok != wantOK || ok && !got.RawEquals(want) {
			t.Fatalf("%#v as %#v is\n%#v (%v), and not\n%#v (%v)", value, ty, got, ok, want, wantOK)
		}
	})
}

func TestALookupSeesOnlyItsElement(t *testing.T) {
	named := map[string]cty.Value{}
	for i := range fewTypes + 1 {
		named[fmt.Sprint(i)] = cty.NumberIntVal(int64(i)).Mark(i)
	}
	one, seven := map[string]cty.Value{"7": named["7"]}, cty.StringVal("7").Mark("key")
	for _, c := range [][3]cty.Value{
		{cty.MapVal(named).Mark("whole"), seven, cty.MapVal(one).Mark("whole")},
		{cty.ObjectVal(named), seven, cty.ObjectVal(one)},
		{cty.MapVal(named), cty.StringVal("x"), cty.MapValEmpty(cty.Number)},
		{cty.ObjectVal(named), cty.StringVal("x"), cty.EmptyObjectVal},
		{cty.ObjectVal(named), cty.UnknownVal(cty.String), cty.ObjectVal(named)},
		{cty.MapVal(named), cty.NumberIntVal(7), cty.MapVal(named)},
	} {
		if got := narrowTo(c[0], c[1]); !got.RawEquals(c[2]) {
			t.Errorf("for %#v, it is %#v", c[1], got)
		}
	}
}
