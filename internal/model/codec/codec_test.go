package codec

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

// FuzzValue holds that what an agent sends is refused, or else can be encoded and read again.
func FuzzValue(f *testing.F) {
	value := cty.ObjectVal(map[string]cty.Value{
		"l": cty.ListVal([]cty.Value{cty.StringVal("a"), cty.UnknownVal(cty.String).RefineNotNull()}),
		"s": cty.SetVal([]cty.Value{cty.NumberFloatVal(1.5)}), "n": cty.NullVal(cty.Map(cty.Bool)),
	})
	for _, ty := range []cty.Type{value.Type(), cty.DynamicPseudoType} {
		encoder, _ := NewEncoder(ty)
		encoded, _ := encoder.Encode(value)
		f.Add(encoded.Type, encoded.Data.Bytes())
	}
	f.Add(`["list","string"]`, []byte("\xdd\xff\xff\xff\xff")) // four billion elements
	f.Add(`["map","string"]`, []byte("\xdf\x7f\xff\xff\xff"))
	f.Add(`["list","dynamic"]`, []byte("\x92\x92\xc4\x06\"bool\"\xc2\x92\xc4\x08\"number\"\x01"))
	f.Add(`"dynamic"`, []byte(strings.Repeat("\x92\xc4\x09\"dynamic\"", 3000)))
	f.Add(`["set","number"]`, []byte("\x91\xab1e600000000"))
	f.Fuzz(func(t *testing.T, ty string, data []byte) {
		value, err := Decode(model.Value{Type: ty, Data: packed.New(data)})
		if err != nil {
			return
		}
		encoded, err := Encode(value)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Decode(encoded); err != nil && strings.Contains(err.Error(), "number-digits") {
			return // it was near the limit, and is now written out
		} else if err != nil || !again.Type().Equals(value.Type()) || again.IsWhollyKnown() != value.IsWhollyKnown() {
			t.Errorf("%#v came back as %#v and %v", value, again, err)
		}
	})
}

func TestAStringMayLookLikeAHugeNumber(t *testing.T) {
	encoded, err := FromJSON([]byte(`{"12e45678": ["12e45678", 1]}`), cty.NilType)
	if err != nil {
		t.Fatal(err)
	}
	if value, err := Decode(encoded); err != nil || value.GetAttr("12e45678").AsValueSlice()[0].AsString() != "12e45678" {
		t.Errorf("got %#v and %v", value, err)
	}
}

func TestJSONPastALimitIsRefused(t *testing.T) {
	for _, c := range []struct {
		text string
		ty   cty.Type
		want string
	}{
		{strings.Repeat("[", 5_000_000), cty.NilType, "nesting="},
		{"[1e600000000]", cty.NilType, "number-digits="},
		{`{"type": ["set", "number"], "value": ["\u0031e600000000"]}`, cty.DynamicPseudoType, "number-digits="},
		{`{"a": ["1e600000000"]}`, cty.Map(cty.Set(cty.Number)), "number-digits="},
	} {
		if _, err := FromJSON([]byte(c.text), c.ty); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20s: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestValuesKeepTheirMarksAndUnknowns(t *testing.T) {
	secret := cty.StringVal("s").Mark(model.Sensitive)
	value := cty.ObjectVal(map[string]cty.Value{
		"list":    cty.ListVal([]cty.Value{cty.StringVal("open"), secret}),
		"map":     cty.MapVal(map[string]cty.Value{"0": secret, "k": cty.StringVal("open")}),
		"set":     cty.SetVal([]cty.Value{secret}),
		"unknown": cty.UnknownVal(cty.Number),
	})
	encoded, err := Encode(value)
	if err != nil {
		t.Fatal(err)
	}
	if decoded, err := DecodeMarked(encoded); err != nil || !decoded.RawEquals(value) {
		t.Errorf("got %#v, %v", decoded, err)
	}
}
