package codec

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

func TestLongStringsChangeNoValueAndNoDigest(t *testing.T) {
	for _, size := range []int{packed.MinText, 0xffff, 0x10000} {
		a, b := cty.StringVal(strings.Repeat("a", size)), cty.StringVal(strings.Repeat("b", size))
		value := cty.ObjectVal(map[string]cty.Value{
			"set": cty.SetVal([]cty.Value{b, a, cty.StringVal("aa")}), "map": cty.MapVal(map[string]cty.Value{"k": a}),
			"tuple": cty.TupleVal([]cty.Value{cty.UnknownVal(cty.String), b, cty.NullVal(cty.String)}),
		})
		for _, ty := range []cty.Type{value.Type(), cty.DynamicPseudoType} {
			encoder, _ := NewEncoder(ty)
			encoded, err := encoder.Encode(value)
			whole, _ := ctymsgpack.Marshal(value, ty)
			if err != nil || !bytes.Equal(encoded.Data.Bytes(), whole) || len(encoded.Data.Texts()) != 4 {
				t.Fatalf("%d bytes: the encoding differs: %v", size, err)
			}
			sum := sha256.Sum256(slices.Concat(binary.AppendUvarint(nil, uint64(len(whole))), whole, []byte("\x00\x01w")))
			if got := model.DigestOf(encoded, "w"); string(got) != hex.EncodeToString(sum[:16]) {
				t.Errorf("%d bytes: the digest differs", size)
			}
			decoded, err := Decode(encoded)
			if err != nil || !decoded.RawEquals(value) {
				t.Fatalf("%d bytes: the value differs: %v", size, err)
			}
			if text := decoded.GetAttr("map").Index(cty.StringVal("k")).AsString(); unsafe.StringData(text) != unsafe.StringData(encoded.Data.Texts()[0].Value()) {
				t.Errorf("%d bytes: the decoded value has a copy of the text", size)
			}
		}
	}
}

func TestALengthIsNotTakenForAShorterHeader(t *testing.T) {
	value := cty.StringVal(strings.Repeat("a", int(msgpcode.Str16)<<16))
	encoded, _ := Encode(value)
	if decoded, err := Decode(encoded); err != nil || !decoded.RawEquals(value) {
		t.Errorf("the value differs: %v", err)
	}
}

func TestAValueWhoseTextIsDetachedDoesNotDecode(t *testing.T) {
	encoded, _ := Encode(cty.StringVal(strings.Repeat("a", packed.MinText)))
	new(packed.Table).Detach(&encoded.Data)
	if value, err := Decode(encoded); err == nil {
		t.Errorf("got %#v", value)
	}
}
