// Package apicodec encodes and decodes the APIs' messages, as protobuf and as JSON.
//
// It refuses a message with too many parts before it decodes it, because a part that takes two
// bytes on the wire may take hundreds in memory.
package apicodec

import (
	"connectrpc.com/connect"
	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/memory"
)

// HandlerOption makes a Connect handler use these codecs.
func HandlerOption() connect.HandlerOption {
	return connect.WithHandlerOptions(
		connect.WithCodec(codec{"proto", proto.Marshal, Unmarshal}),
		connect.WithCodec(codec{"json", MarshalJSON, unmarshalJSON}),
		connect.WithCodec(codec{"json; charset=utf-8", MarshalJSON, unmarshalJSON}),
	)
}

// codec is a connect.Codec for protobuf messages.
type codec struct {
	name      string
	marshal   func(proto.Message) ([]byte, error)
	unmarshal func([]byte, proto.Message) error
}

func (c codec) Name() string { return c.name }

func (c codec) Marshal(value any) ([]byte, error) {
	message, ok := value.(proto.Message)
	if !ok {
		return nil, errors.Errorf("%T is not a message", value)
	}
	return c.marshal(message)
}

func (c codec) Unmarshal(data []byte, value any) error {
	message, ok := value.(proto.Message)
	if !ok {
		return errors.Errorf("%T is not a message", value)
	}
	return c.unmarshal(data, message)
}

const (
	// partSize is about the most that a part takes in memory beside its content.
	partSize = 128
	// countFrom is the size from which a message's parts may take enough to need an account.
	countFrom = 16 << 10
)

// decodeWithin calls decode, unless a message of some size has too many parts for the limit or for the memory cap.
func decodeWithin(size int, countParts func() int, decode func() error) error {
	most := limit.MessageParts.Int()
	if size < countFrom && size/2 <= most {
		return decode()
	}
	parts := countParts()
	if parts > most {
		return limit.MessageParts.Exceeded("a message has too many parts")
	}
	account := memory.Process().Receive()
	defer account.Close()
	if err := account.Set(partSize * int64(parts)); err != nil {
		return errors.Annotate(err, "there is no room for its parts")
	}
	return decode()
}
