package model

import (
	"bytes"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"pgregory.net/rapid"
)

func anyValue(t *rapid.T, depth int) cty.Value {
	var v cty.Value
	switch kind := rapid.IntRange(0, 3+3*min(depth, 1)).Draw(t, "kind"); kind {
	case 0:
		v = cty.StringVal(rapid.StringN(0, 300, -1).Draw(t, "text"))
	case 1:
		v = cty.NumberIntVal(rapid.Int64().Draw(t, "number"))
	case 2:
		v = cty.True
	case 3:
		v = cty.DynamicVal
	case 4:
		v = cty.ListVal([]cty.Value{anyValue(t, depth-1)})
	default:
		v = anyObject(t, depth-1)
	}
	switch rapid.IntRange(0, 15).Draw(t, "state") {
	case 0, 1, 2:
		return cty.NullVal(v.Type())
	case 3:
		return cty.UnknownVal(v.Type())
	case 4:
		return v.Mark(Sensitive)
	}
	return v
}

func anyObject(t *rapid.T, depth int) cty.Value {
	parts := map[string]cty.Value{}
	for _, name := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "B", "é", "long_name"}), 0, 5).Draw(t, "names") {
		parts[name] = anyValue(t, depth)
	}
	return cty.ObjectVal(parts)
}

func TestTheQuickWalksAgreeWithCty(t *testing.T) {
	packed, unpacked := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		v := anyObject(t, 2)
		if IsWhollyKnown(v) != v.IsWhollyKnown() || ContainsMarked(v) != v.ContainsMarked() {
			t.Fatalf("they differ for %#v", v)
		}
		loose := map[string]cty.Type{}
		for name := range v.Type().AttributeTypes() {
			loose[name] = rapid.SampledFrom([]cty.Type{cty.String, cty.DynamicPseudoType}).Draw(t, "type")
		}
		for _, ty := range []cty.Type{v.Type(), cty.Object(loose), anyObject(t, 0).Type()} {
			if got := packFields(v, fieldsOf(ty)); got != nil {
				packed++
				if want, err := msgpack.Marshal(v, ty); err != nil || !bytes.Equal(got, want) {
					t.Fatalf("%#v as %#v is %x, want %x (%v)", v, ty, got, want, err)
				}
				got = got[:len(got)-rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "cut")]
				if value, ok := unpackFields(got, fieldsOf(ty)); ok {
					unpacked++
					if want, err := msgpack.Unmarshal(got, ty); err != nil || !value.RawEquals(want) {
						t.Fatalf("%x as %#v is %#v, want %#v (%v)", got, ty, value, want, err)
					}
				}
			}
		}
	})
	if packed == 0 || unpacked == 0 {
		t.Error("no value took the quick way")
	}
}

func TestTextIsTheAttributeOfTheWhole(t *testing.T) {
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		v := anyObject(t, 2)
		encoded, err := NewValue(v)
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range v.AsValueMap() {
			plain := want.Type() == cty.String && !want.IsMarked() && want.IsKnown() && !want.IsNull()
			if got, ok := encoded.Text(name); ok != plain || ok && got != want.AsString() {
				t.Fatalf("%s of %#v is %q (%t)", name, v, got, ok)
			} else if ok {
				found++
			}
			cut := encoded
			cut.Data = cut.Data[:rapid.IntRange(0, len(cut.Data)).Draw(t, "cut")]
			if got, ok := cut.Text(name); ok && got != want.AsString() {
				t.Fatalf("%s of %x is %q", name, cut.Data, got)
			}
		}
	})
	if found == 0 {
		t.Error("no attribute was text")
	}
}
