package codec

import (
	"bytes"

	"github.com/juju/errors"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

// Narrow leaves out the attributes of a known object that the encoder's type lacks, and masks nothing. It gives
// the same bytes as Encode would, without decoding the rest.
func (e Encoder) Narrow(object model.Value) (model.Value, error) {
	whole := object.Data.Bytes()
	reader := bytes.NewReader(whole)
	decoder := msgpack.GetDecoder()
	defer msgpack.PutDecoder(decoder)
	decoder.Reset(reader)
	narrowed := bytes.NewBuffer(make([]byte, 0, len(whole)))
	attributes, err := decoder.DecodeMapLen()
	if err == nil {
		err = msgpack.NewEncoder(narrowed).EncodeMapLen(len(e.ty.AttributeTypes()))
	}
	for ; err == nil && attributes > 0; attributes-- {
		start := len(whole) - reader.Len()
		var name string
		if name, err = decoder.DecodeString(); err == nil {
			err = decoder.Skip()
		}
		if e.ty.HasAttribute(name) {
			narrowed.Write(whole[start : len(whole)-reader.Len()])
		}
	}
	return model.Value{Type: e.text, Data: packed.New(narrowed.Bytes())}, errors.Annotate(err, "narrowing an object")
}
