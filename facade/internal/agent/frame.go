package agent

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"math"

	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/memory"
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

// writeMessage writes one frame. That of an empty message is a heartbeat.
func writeMessage(w io.Writer, message proto.Message) error {
	size := proto.Size(message)
	if size > math.MaxUint32 {
		return errors.Errorf("a message of %d bytes is too large to send", size)
	}
	header := appendHeader(make([]byte, 0, headerSize+size), messageFrame, size)
	frame, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(header, message)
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
	// account, if set, is charged for each large frame. Its owner closes it once that is decoded.
	account *memory.Account
	header  [headerSize]byte
}

// frameCopies is how many times over a frame is in memory while it is read and decoded.
const frameCopies = 3

// next reads one frame, and returns its message, which is empty for a heartbeat. For an ending it returns
// the cause, or errClosed if there is none.
func (r *frameReader) next() ([]byte, error) {
	if _, err := io.ReadFull(r.from, r.header[:]); err != nil {
		return nil, err
	}
	kind, size := r.header[0], int64(binary.BigEndian.Uint32(r.header[1:]))
	switch {
	case kind != messageFrame && kind != endingFrame:
		return nil, errors.NotValidf("a frame of the kind %d", kind)
	case size > r.maxSize:
		return nil, limit.AgentMessageSize.Exceeded("the agent sent a message that is too large")
	case size >= largeFrame && r.account != nil:
		if err := r.account.Set(frameCopies * size); err != nil {
			return nil, errors.Annotate(err, "the controller has no room for its message")
		}
	}
	// The body grows with the bytes that arrive, so a false length in the header allocates nothing.
	body, err := io.ReadAll(io.LimitReader(r.from, size))
	switch {
	case err != nil:
		return nil, err
	case int64(len(body)) < size:
		return nil, io.ErrUnexpectedEOF
	case kind == messageFrame:
		return body, nil
	}
	var end ending
	if err := json.Unmarshal(body, &end); err != nil {
		return nil, errors.NewNotValid(err, "the link's ending")
	} else if end.Error != nil {
		return nil, end.Error.Err()
	}
	return nil, errClosed
}
