// Package wire converts between the model and the protobuf messages that agents and controllers
// exchange. A test fails if a field of the model is not carried.
package wire

import (
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// each converts a slice. An empty one becomes nil, as it would on the wire.
func each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// eachEntry converts the keys and values of a map. An empty one becomes nil.
func eachEntry[ToKey, FromKey ~string, From, To any](items map[FromKey]From, convert func(From) To) map[ToKey]To {
	if len(items) == 0 {
		return nil
	}
	converted := make(map[ToKey]To, len(items))
	for key, item := range items {
		converted[ToKey(key)] = convert(item)
	}
	return converted
}

// as converts between two types of string.
func as[To, From ~string](s From) To { return To(s) }

// Text makes prose fit a protobuf string. A command may print any bytes, and a
// result that cannot be encoded would break every link on which it is resent.
func Text(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

func encodeDuration(d time.Duration) *durationpb.Duration {
	if d == 0 {
		return nil
	}
	return durationpb.New(d)
}

func encodeTime(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}

func decodeTime(t *timestamppb.Timestamp) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.AsTime()
}
