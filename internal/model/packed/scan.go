package packed

import (
	"bytes"
	"io"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Item is one item of msgpack: a scalar, or the header of an array or a map.
type Item struct {
	// Depth is 1 for the outermost.
	Depth int
	// Parts is how many items it holds directly, which for a map is two for each element.
	Parts int
	// Start and End say where the content of a string, a binary or an extension lies. They are equal for anything else.
	Start, End int
	// IsString and IsKey say that it is a string, and that it is a map's key.
	IsString, IsKey bool
}

// Scan visits the items of one msgpack value in order, until visit fails. It neither recurses nor believes a
// header, so the data may come from anyone.
func Scan(data []byte, visit func(Item) error) error {
	reader := bytes.NewReader(data)
	decoder := msgpack.GetDecoder()
	defer msgpack.PutDecoder(decoder)
	decoder.Reset(reader)

	type level struct {
		remaining int
		isMap     bool
	}
	levels := append(make([]level, 0, 16), level{remaining: 1})
	for len(levels) > 0 {
		in := &levels[len(levels)-1]
		if in.remaining--; in.remaining < 0 {
			levels = levels[:len(levels)-1]
			continue
		}
		code, err := decoder.PeekCode()
		if err != nil {
			return io.ErrUnexpectedEOF
		}
		parts, size, err := readHeader(decoder, code)
		if err != nil {
			return err
		} else if parts+size > reader.Len() {
			return io.ErrUnexpectedEOF
		}
		start := len(data) - reader.Len()
		err = visit(Item{
			Depth: len(levels), Parts: parts, Start: start, End: start + size, IsString: msgpcode.IsString(code), IsKey: in.isMap && in.remaining%2 == 1,
		})
		if err != nil {
			return err
		}
		if parts > 0 {
			levels = append(levels, level{parts, isMap(code)})
		}
		_, _ = reader.Seek(int64(size), io.SeekCurrent) // which is within the data
	}
	return nil
}

func isMap(code byte) bool {
	return msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32
}

// readHeader reads the start of an item, and returns how many items or bytes are in it.
func readHeader(decoder *msgpack.Decoder, code byte) (parts, size int, err error) {
	switch {
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		parts, err = decoder.DecodeArrayLen()
		return parts, 0, err
	case isMap(code):
		parts, err = decoder.DecodeMapLen()
		return 2 * parts, 0, err
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		size, err = decoder.DecodeBytesLen()
		return 0, size, err
	case msgpcode.IsExt(code):
		_, size, err = decoder.DecodeExtHeader()
		return 0, size, err
	}
	return 0, 0, decoder.Skip()
}

type span struct{ start, end int }

// longStrings finds the texts in some msgpack. A map's key is none, and nor is what may be a number, since a decoded
// value could not share those. Data that is malformed, or nested deeper than any limit allows, has none.
func longStrings(data []byte) (found []span) {
	if len(data) < MinText {
		return nil
	}
	const deepest = 1 << 16
	err := Scan(data, func(item Item) error {
		if item.Depth > deepest {
			return io.ErrUnexpectedEOF
		} else if item.IsString && !item.IsKey && item.End-item.Start >= MinText && !isNumeral(data[item.Start:item.End]) {
			found = append(found, span{item.Start, item.End})
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return found
}

// isNumeral reports whether a string has only the characters with which cty writes a long number.
func isNumeral(text []byte) bool { return len(bytes.TrimLeft(text, "-.0123456789")) == 0 }
