package apicodec

import (
	"github.com/juju/errors"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/internal/model/limit"
)

// MarshalJSON writes a message with the names of its .proto file and with every field.
func MarshalJSON(message proto.Message) ([]byte, error) {
	return protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}.Marshal(message)
}

// unmarshalJSON is for callers who write by hand. Unlike Connect's own decoder it refuses an
// unknown field: a misspelt "environment" must not come to mean the default one.
func unmarshalJSON(data []byte, message proto.Message) error {
	if len(data) == 0 {
		return errors.New("the body is empty; send {} for a request with no fields")
	}
	if most := limit.MessageParts.Int(); len(data)/2 > most && itemsIn(data) > most {
		return tooManyParts()
	}
	return protojson.Unmarshal(data, message)
}

// itemsIn counts the commas and colons outside the strings of JSON.
func itemsIn(data []byte) (items int) {
	quoted := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == ',' || c == ':'):
			items++
		}
	}
	return items
}
