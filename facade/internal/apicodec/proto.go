package apicodec

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Unmarshal decodes a message, unless it has too many parts.
func Unmarshal(data []byte, message proto.Message) error {
	return decodeWithin(len(data),
		func() int {
			return fieldsIn(data, message.ProtoReflect().Descriptor(), protowire.DefaultRecursionLimit)
		},
		func() error { return proto.Unmarshal(data, message) })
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
