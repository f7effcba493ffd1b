// Package apicodec encodes and decodes the APIs' messages, as protobuf and as JSON.
//
// It refuses a message with too many parts before it decodes it, because a part that takes two
// bytes on the wire may take hundreds in memory.
package apicodec

import (
	"connectrpc.com/connect"

	"github.com/reeve/reeve/internal/model/limit"
)

// HandlerOption makes a Connect handler use these codecs.
func HandlerOption() connect.HandlerOption {
	return connect.WithHandlerOptions(
		connect.WithCodec(protoCodec{}),
		connect.WithCodec(jsonCodec("json")),
		connect.WithCodec(jsonCodec("json; charset=utf-8")),
	)
}

func tooManyParts() error { return limit.MessageParts.Exceeded("a message has too many parts") }
