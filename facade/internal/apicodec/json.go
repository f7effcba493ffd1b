package apicodec

import (
	"github.com/juju/errors"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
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
	return decodeWithin(len(data), func() int { return itemsIn(data) }, func() error { return protojson.Unmarshal(data, message) })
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
