package codec

import (
	"bytes"
	"io"

	"github.com/juju/errors"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/reeve/reeve/internal/model/limit"
)

// unpack decodes msgpack within the limits.
func unpack(data []byte, ty cty.Type) (cty.Value, error) {
	numerals, err := checkPacked(data)
	if err != nil {
		return cty.NilVal, err
	}
	return decodeWithNumerals(data, numerals, func(data []byte) (cty.Value, error) { return ctymsgpack.Unmarshal(data, ty) })
}

// checkPacked refuses msgpack that it would be unsafe to decode: cty's decoder allocates as many elements
// as a header claims, and recurses for each level. It returns the offsets of the strings that it would be
// unsafe to convert to numbers.
func checkPacked(data []byte) (numerals []int, _ error) {
	reader := bytes.NewReader(data)
	decoder := msgpack.GetDecoder()
	defer msgpack.PutDecoder(decoder)
	decoder.Reset(reader)

	// A dynamic value takes two levels, and so a map takes two items for each element.
	levels, room := 2*limit.Nesting.Int()+2, 2*limit.ValueSize.Get()/limit.ElementSize
	remaining := append(make([]int, 0, 16), 1) // of the items at each level
	for len(remaining) > 0 {
		remaining[len(remaining)-1]--
		if remaining[len(remaining)-1] < 0 {
			remaining = remaining[:len(remaining)-1]
			continue
		}
		items, skipped, err := packedHeader(decoder)
		room -= int64(items)
		switch {
		case err != nil:
			return nil, err
		case items+skipped > reader.Len():
			return nil, io.ErrUnexpectedEOF
		case room < 0:
			return nil, limit.TooLarge()
		case len(remaining) > levels:
			return nil, limit.Nesting.Exceeded("a value is nested too deeply")
		case items > 0:
			remaining = append(remaining, items)
		case skipped > 0:
			if at := len(data) - reader.Len(); isHugeNumeral(data[at : at+skipped]) {
				numerals = append(numerals, at)
			}
			if _, err := reader.Seek(int64(skipped), io.SeekCurrent); err != nil {
				return nil, errors.Trace(err)
			}
		}
	}
	return numerals, nil
}

// packedHeader reads the start of an item, and returns how many items or bytes are in it.
func packedHeader(decoder *msgpack.Decoder) (items, size int, err error) {
	switch code, err := decoder.PeekCode(); {
	case err != nil:
		return 0, 0, io.ErrUnexpectedEOF
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		items, err = decoder.DecodeArrayLen()
		return items, 0, err
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		items, err = decoder.DecodeMapLen()
		return 2 * items, 0, err
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		size, err = decoder.DecodeBytesLen()
		return 0, size, err
	case msgpcode.IsExt(code):
		_, size, err = decoder.DecodeExtHeader()
		return 0, size, err
	}
	return 0, 0, decoder.Skip()
}
