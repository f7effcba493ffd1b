package codec

import (
	"fmt"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestNarrowingGivesWhatEncodingWould(t *testing.T) {
	kept := map[string]cty.Value{
		"list": cty.ListVal([]cty.Value{cty.StringVal("a")}), "null": cty.NullVal(cty.Bool), "number": cty.NumberFloatVal(0.1),
		"unknown": cty.UnknownVal(cty.String).Refine().StringPrefix("ab-").NewValue(),
	}
	want, err := Encode(cty.ObjectVal(kept))
	if err != nil {
		t.Fatal(err)
	}
	encoder, _ := EncoderOf(want)
	for i := range 20 { // past 15, a map has a longer header
		kept[fmt.Sprintf("%c%d", 'a'+i, i)] = cty.NullVal(cty.String)
		wide, _ := Encode(cty.ObjectVal(kept))
		if got, err := encoder.Narrow(wide); err != nil || !got.Equal(want) {
			t.Fatalf("with %d more, it is %v (%v), and not %v", i+1, got, err, want)
		}
	}
}
