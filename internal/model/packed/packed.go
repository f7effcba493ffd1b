// Package packed holds the msgpack of a value, with each of its long strings kept apart.
//
// One file's text may be an argument of thousands of resources, and each has it again in its task, its plan and its
// state. So a process holds a long string once, as a Text, however many values have it. To store or send many values
// in the same way, detach their texts into a Table. Without that, a Data is written whole, as if it were a []byte.
package packed

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"unique"

	"github.com/fxamacker/cbor/v2"
)

// MinText is the length from which a string is a Text. Stored data is compared with new data gap by gap,
// so this must never change.
const MinText = 16 << 10

// Text is a long string. Two with the same content are equal, and share their memory.
type Text = unique.Handle[string]

// Data is msgpack. It never changes, and the zero Data is empty.
type Data struct {
	rest []byte // all but the texts; their headers are there
	gaps []Gap  // in order
}

// Gap is where a text belongs in the rest of a Data.
type Gap struct {
	At int `json:"at" cbor:"1,keyasint"`
	// Sum is the text's SHA-256 in hex. It is set only while the text is detached.
	Sum  string `json:"sha256" cbor:"2,keyasint"`
	text Text
}

func (g Gap) content() string {
	if g.text == (Text{}) {
		return ""
	}
	return g.text.Value()
}

// New returns the Data of some msgpack, which may be malformed. The caller must not change that afterwards.
func New(msgpack []byte) Data {
	spans := longStrings(msgpack)
	if len(spans) == 0 {
		return Data{rest: msgpack}
	}
	var d Data
	next := 0
	for _, s := range spans {
		d.rest = append(d.rest, msgpack[next:s.start]...)
		d.gaps, next = append(d.gaps, Gap{At: len(d.rest), text: unique.Make(string(msgpack[s.start:s.end]))}), s.end
	}
	d.rest = append(d.rest, msgpack[next:]...)
	return d
}

// Bytes returns the whole msgpack, which must not be changed. It is a new copy if there are texts, and lacks any that are detached.
func (d Data) Bytes() []byte {
	if len(d.gaps) == 0 {
		return d.rest
	}
	whole := bytes.NewBuffer(make([]byte, 0, d.Len()))
	d.CopyTo(whole)
	return whole.Bytes()
}

// CopyTo writes the whole msgpack to something that cannot fail, such as a hash.
func (d Data) CopyTo(w io.Writer) {
	next := 0
	for _, gap := range d.gaps {
		_, _ = w.Write(d.rest[next:gap.At])
		writeText(w, gap.content())
		next = gap.At
	}
	_, _ = w.Write(d.rest[next:])
}

// writeText goes piece by piece, since io.WriteString would copy all of the text for a hash.
func writeText(w io.Writer, text string) {
	for piece := make([]byte, MinText); text != ""; {
		n := copy(piece, text)
		_, _ = w.Write(piece[:n])
		text = text[n:]
	}
}

// Len returns the length of the whole msgpack.
func (d Data) Len() int {
	length := len(d.rest)
	for _, gap := range d.gaps {
		length += len(gap.content())
	}
	return length
}

// OwnLen is Len without the texts.
func (d Data) OwnLen() int { return len(d.rest) }

// HasTexts reports whether it has a long string, be that attached or detached.
func (d Data) HasTexts() bool { return len(d.gaps) > 0 }

// Texts returns its long strings. One that it has twice is there twice.
func (d Data) Texts() (texts []Text) {
	for _, gap := range d.gaps {
		if gap.text != (Text{}) {
			texts = append(texts, gap.text)
		}
	}
	return texts
}

// Equal reports whether two are the same msgpack.
func (d Data) Equal(other Data) bool {
	return bytes.Equal(d.rest, other.rest) && slices.Equal(d.gaps, other.gaps)
}

// Outline is a Data whose texts are detached, or that has none.
type Outline struct {
	Rest []byte `json:"rest" cbor:"1,keyasint"`
	Gaps []Gap  `json:"gaps" cbor:"2,keyasint"`
}

// Outline returns the parts of a Data that Table.Detach has been given.
func (d Data) Outline() Outline { return Outline{d.rest, d.gaps} }

// Data returns the outline as a Data, for Table.Attach. A gap that is out of place is moved, so that reading it is safe.
func (o Outline) Data() Data {
	if len(o.Gaps) == 0 {
		return New(o.Rest)
	}
	d, next := Data{o.Rest, slices.Clone(o.Gaps)}, 0
	for i := range d.gaps {
		next = min(max(d.gaps[i].At, next), len(d.rest))
		d.gaps[i].At = next
	}
	return d
}

func (d Data) isDetached() bool { return len(d.gaps) > 0 && d.gaps[0].text == Text{} }

func (d Data) MarshalJSON() ([]byte, error) { return d.marshal(json.Marshal) }

func (d Data) MarshalCBOR() ([]byte, error) { return d.marshal(cbor.Marshal) }

func (d Data) marshal(encode func(any) ([]byte, error)) ([]byte, error) {
	if d.isDetached() {
		return encode(d.Outline())
	}
	return encode(d.Bytes())
}

func (d *Data) UnmarshalJSON(encoded []byte) error {
	return d.unmarshal(encoded, encoded[0] == '{', json.Unmarshal)
}

func (d *Data) UnmarshalCBOR(encoded []byte) error {
	const majorTypeOfMaps = 5
	return d.unmarshal(encoded, encoded[0]>>5 == majorTypeOfMaps, cbor.Unmarshal)
}

func (d *Data) unmarshal(encoded []byte, isOutline bool, decode func([]byte, any) error) (err error) {
	var o Outline
	if isOutline {
		err = decode(encoded, &o)
	} else {
		err = decode(encoded, &o.Rest)
	}
	*d = o.Data()
	return err
}
