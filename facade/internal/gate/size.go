package gate

import (
	"math"
	"net/http"

	"github.com/juju/errors"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/reeve/reeve/internal/model/limit"
)

// Bounded refuses, unread and by a limit's name, a request that says that it is larger than
// maxBytes. One that does not say so, or unpacks to more, meets the bound given to Options.
func Bounded(l *limit.Limit, maxBytes int, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > int64(maxBytes) {
			Refuse(w, r, l.Exceeded("a request of %d bytes is too large", r.ContentLength))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// uploadsAtOnce is one caller's share.
const uploadsAtOnce = 2

// InTurn keeps each admitted caller to a few calls at once, for a handler that holds large
// requests in memory. Callers do not wait for each other, so a slow one holds up only itself.
func InTurn(next http.Handler) http.Handler {
	var turns limit.Turns[string]
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		done, err := turns.Take(r.Context(), Caller(r.Context()).Name(), uploadsAtOnce, math.MaxInt)
		if err != nil {
			Refuse(w, r, err)
			return
		}
		defer done()
		next.ServeHTTP(w, r)
	})
}

// A part that takes two bytes in a message may take hundreds once it is decoded.
func tooManyParts() error { return limit.MessageParts.Exceeded("a message has too many parts") }

// protoCodec is connect's own, but counts the parts of a message first.
type protoCodec struct{}

func (protoCodec) Name() string { return "proto" }

func (c protoCodec) Marshal(value any) ([]byte, error) { return c.MarshalAppend(nil, value) }

func (protoCodec) MarshalAppend(buffer []byte, value any) ([]byte, error) {
	message, ok := value.(proto.Message)
	if !ok {
		return nil, errors.Errorf("%T is not a message", value)
	}
	return proto.MarshalOptions{}.MarshalAppend(buffer, message)
}

func (protoCodec) Unmarshal(data []byte, value any) error {
	message, ok := value.(proto.Message)
	if !ok {
		return errors.Errorf("%T is not a message", value)
	}
	return Unmarshal(data, message)
}

// Unmarshal decodes a message, unless it has too many parts.
func Unmarshal(data []byte, message proto.Message) error {
	most := limit.MessageParts.Int()
	if len(data)/2 > most && fieldsIn(data, message.ProtoReflect().Descriptor(), protowire.DefaultRecursionLimit) > most {
		return tooManyParts()
	}
	return proto.Unmarshal(data, message)
}

// fieldsIn counts the fields of a message at every depth, as far as the decoder would get.
func fieldsIn(data []byte, message protoreflect.MessageDescriptor, levels int) (fields int) {
	for ; len(data) > 0 && levels > 0; fields++ {
		number, kind, length := protowire.ConsumeField(data)
		if length < 0 {
			break
		}
		if field := message.Fields().ByNumber(number); kind == protowire.BytesType && field != nil && field.Message() != nil {
			_, _, tag := protowire.ConsumeTag(data)
			inner, _ := protowire.ConsumeBytes(data[tag:])
			fields += fieldsIn(inner, field.Message(), levels-1)
		}
		data = data[length:]
	}
	return fields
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
