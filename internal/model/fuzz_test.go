package model

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

// FuzzParseAddress holds that an address has one spelling, and that its steps make it up.
func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{
		`a.b`, ` module.m["x.y]"].data.a.b[10] `, `module.m[*].a.b[*]`, `a.b["\u00e9\"$${x}\\"]`, `a.b[1e3]`, `a.b[1e30]`, `a.b.0`, `module.data.a.b`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := ParseAddress(text)
		if err != nil {
			return
		}
		if again, err := ParseAddress(string(address)); again != address {
			t.Errorf("%s came back as %s and %v", address, again, err)
		}
		var joined Address
		for _, step := range address.Steps() {
			if joined = joined.Child(step.Name, step.Key); !joined.Contains(address) || strings.Count(step.Name, ".") > 2 {
				t.Errorf("%s has the step %q", address, step)
			}
		}
		if joined != address {
			t.Errorf("the steps of %s make %s", address, joined)
		}
	})
}

// FuzzStringKey holds that an instance can be named whatever its key is.
func FuzzStringKey(f *testing.F) {
	for _, seed := range []string{"", `"]\`, "${a}%{b}", "$${a}", "%%{", "$$${", "\x00\n\U000e0001", "\u0600", "[*]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, key string) {
		if !utf8.ValidString(key) || len(key) > 1000 {
			return
		}
		quoted := StringKey(cty.NormalizeString(key))
		address := Address("").Child("module.m", quoted).Child("a.b", quoted)
		if got, err := ParseAddress(string(address)); got != address {
			t.Errorf("%s came back as %s and %v", address, got, err)
		}
		if steps := address.Steps(); len(steps) != 2 || steps[1].Key != quoted || address.IsGroup() {
			t.Errorf("%s has the steps %q", address, steps)
		}
	})
}

// FuzzValue holds that what an agent sends is refused, or else can be encoded and read again.
func FuzzValue(f *testing.F) {
	value := cty.ObjectVal(map[string]cty.Value{
		"l": cty.ListVal([]cty.Value{cty.StringVal("a"), cty.UnknownVal(cty.String).RefineNotNull()}),
		"s": cty.SetVal([]cty.Value{cty.NumberFloatVal(1.5)}), "n": cty.NullVal(cty.Map(cty.Bool)),
	})
	for _, ty := range []cty.Type{value.Type(), cty.DynamicPseudoType} {
		codec, _ := NewCodec(ty)
		encoded, _ := codec.Encode(value)
		f.Add(encoded.Type, encoded.Data)
	}
	f.Add(`["list","string"]`, []byte("\xdd\xff\xff\xff\xff")) // four billion elements
	f.Add(`["map","string"]`, []byte("\xdf\x7f\xff\xff\xff"))
	f.Add(`["list","dynamic"]`, []byte("\x92\x92\xc4\x06\"bool\"\xc2\x92\xc4\x08\"number\"\x01"))
	f.Add(`"dynamic"`, []byte(strings.Repeat("\x92\xc4\x09\"dynamic\"", 3000)))
	f.Add(`["set","number"]`, []byte("\x91\xab1e600000000"))
	f.Fuzz(func(t *testing.T, ty string, data []byte) {
		value, err := Value{Type: ty, Data: data}.Plain()
		if err != nil {
			return
		}
		encoded, err := NewValue(value)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := encoded.Plain(); err != nil && strings.Contains(err.Error(), "number-digits") {
			return // it was near the limit, and is now written out
		} else if err != nil || !again.Type().Equals(value.Type()) || again.IsWhollyKnown() != value.IsWhollyKnown() {
			t.Errorf("%#v came back as %#v and %v", value, again, err)
		}
	})
}

func TestAStringMayLookLikeAHugeNumber(t *testing.T) {
	encoded, err := ValueFromJSON([]byte(`{"12e45678": ["12e45678", 1]}`), cty.NilType)
	if err != nil {
		t.Fatal(err)
	}
	if value, err := encoded.Plain(); err != nil || value.GetAttr("12e45678").AsValueSlice()[0].AsString() != "12e45678" {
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
		if _, err := ValueFromJSON([]byte(c.text), c.ty); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20s: got %v, want %q", c.text, err, c.want)
		}
	}
}
