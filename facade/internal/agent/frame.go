package agent

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"sync"

	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/internal/model/limit"
)

// A link is an HTTP/1.1 connection that was upgraded to linkProtocol. On it, both sides send frames like
// those of a Connect stream. It is not a real Connect stream because a controller holds thousands of
// links, and HTTP/2 would take several times the memory for each, and wake several goroutines for each
// heartbeat.
const (
	linkPath     = "/reeve.agent.v1/Link"
	linkProtocol = "reeve-link/1"

	// A frame is one byte for its kind, four for the length of its body, and that body.
	headerSize = 5
	// The last frame from a controller is an ending, and all others are messages.
	messageFrame, endingFrame = 0, 2
)

// ending is the JSON body of a controller's last frame.
type ending struct {
	Error *transport.Refusal `json:"error,omitempty"`
}

// buffers are taken for one frame at a time, so an idle link holds none.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func recycle(buffer *bytes.Buffer) {
	const largestKept = 1 << 20
	buffer.Reset()
	if buffer.Cap() <= largestKept {
		buffers.Put(buffer)
	}
}

func writeMessage(w io.Writer, message proto.Message) error {
	size := proto.Size(message)
	if size > math.MaxUint32 {
		return errors.Errorf("a message of %d bytes is too large to send", size)
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	buffer.Grow(headerSize + size)
	frame, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(appendHeader(buffer.AvailableBuffer(), messageFrame, size), message)
	if err == nil {
		_, err = w.Write(frame)
	}
	return err
}

// writeEnding tells the other side why the link ends. cause may be nil.
func writeEnding(w io.Writer, cause error) error {
	var end ending
	if cause != nil {
		encoded := apierror.Encode(cause)
		end.Error = &transport.Refusal{Code: encoded.Code(), Message: encoded.Message()}
	}
	data, err := json.Marshal(end)
	if err == nil {
		_, err = w.Write(append(appendHeader(nil, endingFrame, len(data)), data...))
	}
	return err
}

func appendHeader(frame []byte, kind byte, size int) []byte {
	return binary.BigEndian.AppendUint32(append(frame, kind), uint32(size))
}

// frameReader reads one side's frames.
type frameReader struct {
	from    io.Reader
	maxSize int64
	header  [headerSize]byte
}

// next reads one frame, and passes its message to decode, which must not keep the bytes. For a heartbeat
// it does not call decode. For an ending it returns the cause, or errClosed if there is none.
func (r *frameReader) next(decode func([]byte) error) error {
	if _, err := io.ReadFull(r.from, r.header[:]); err != nil {
		return err
	}
	kind, size := r.header[0], int64(binary.BigEndian.Uint32(r.header[1:]))
	switch {
	case kind != messageFrame && kind != endingFrame:
		return errors.NotValidf("a frame of the kind %d", kind)
	case size > r.maxSize:
		return limit.AgentMessageSize.Exceeded("the agent sent a message that is too large")
	case size == 0 && kind == messageFrame:
		return nil
	}
	// The buffer grows with the bytes that arrive, so a false length in the header allocates nothing.
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	if _, err := io.CopyN(buffer, r.from, size); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	if kind == messageFrame {
		return decode(buffer.Bytes())
	}
	var end ending
	if err := json.Unmarshal(buffer.Bytes(), &end); err != nil {
		return errors.NewNotValid(err, "the link's ending")
	} else if end.Error != nil {
		return end.Error.Err()
	}
	return errClosed
}

// heartbeat is the frame of an empty message.
var heartbeat = make([]byte, headerSize)
