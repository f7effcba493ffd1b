package packed_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/reeve/reeve/internal/model/packed"
)

var long = strings.Repeat("l", packed.MinText)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dataOf(value any) packed.Data { return packed.New(must(msgpack.Marshal(value))) }

func TestOnlyLongStringValuesAreTexts(t *testing.T) {
	for name, c := range map[string]struct {
		value any
		texts int
	}{
		"one byte short": {long[1:], 0},
		"long":           {long, 1},
		"twice":          {[]any{long, 1, map[string]any{"k": long}}, 2},
		"a key":          {map[string]any{long: "v"}, 0},
		"binary":         {[]byte(long), 0},
		"a numeral":      {strings.Repeat("7", packed.MinText), 0},
	} {
		if got := len(dataOf(c.value).Texts()); got != c.texts {
			t.Errorf("%s: %d texts, want %d", name, got, c.texts)
		}
	}
}

func TestATextCountsOnceWhileAnythingHoldsIt(t *testing.T) {
	a, b := dataOf([]any{"a", long}).Texts(), dataOf([]any{long, long + "!"}).Texts()
	var tally packed.Tally
	tally.Add(a)
	tally.Add(b)
	both := tally.Clone()
	tally.Remove(b)
	if both.Bytes() != 2*packed.MinText+1 || tally.Bytes() != packed.MinText {
		t.Errorf("both take %d bytes, and the first %d", both.Bytes(), tally.Bytes())
	}
}

func TestDetachedDataNeedsItsOwnTable(t *testing.T) {
	whole := dataOf([]any{long, long})
	detached := whole
	var table packed.Table
	table.Detach(&detached)
	var read struct {
		Data  packed.Data
		Texts packed.Table
	}
	encoded := must(json.Marshal(map[string]any{"Data": detached, "Texts": table}))
	if err := json.Unmarshal(encoded, &read); err != nil || len(encoded) > 3*packed.MinText/2 {
		t.Fatalf("%d bytes: %v", len(encoded), err)
	}
	if new(packed.Table).Attach(&read.Data) == nil {
		t.Error("it took a text from the process")
	}
	if err := read.Texts.Attach(&read.Data); err != nil || !read.Data.Equal(whole) {
		t.Errorf("it differs: %v", err)
	}
}

// Earlier versions stored a []byte where there is now a Data.
func FuzzDataIsWrittenAndReadAsItsBytes(f *testing.F) {
	whole := must(msgpack.Marshal([]any{long, map[string]any{"k": strings.Repeat(long, 4)}, 1}))
	for _, seed := range [][]byte{nil, {0xc0}, whole, whole[:len(whole)-1], append(bytes.Clone(whole), 1)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		data := packed.New(raw)
		if !bytes.Equal(data.Bytes(), raw) || data.Len() != len(raw) {
			t.Fatal("the bytes differ")
		}
		for _, format := range []struct {
			encode func(any) ([]byte, error)
			decode func([]byte, any) error
		}{{json.Marshal, json.Unmarshal}, {cbor.Marshal, cbor.Unmarshal}} {
			encoded := must(format.encode(raw))
			var read packed.Data
			if err := format.decode(encoded, &read); err != nil || !read.Equal(data) || !bytes.Equal(must(format.encode(data)), encoded) {
				t.Errorf("it is not the same as its bytes: %v", err)
			}
		}
	})
}
