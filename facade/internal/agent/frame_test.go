package agent

import (
	"bytes"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/juju/errors"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/wire"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

const heartbeat = "\x00\x00\x00\x00\x00"

func TestAnEmptyMessageIsSentAsAHeartbeat(t *testing.T) {
	up, err := wire.EncodeAgentMessage(model.AgentMessage{})
	if err != nil {
		t.Fatal(err)
	}
	for _, message := range []proto.Message{up, wire.EncodeControllerMessage(model.ControllerMessage{})} {
		var sent strings.Builder
		if err := writeMessage(&sent, message); err != nil || sent.String() != heartbeat {
			t.Errorf("an empty %T gave %q (%v)", message, sent.String(), err)
		}
	}
}

func TestFramesCarryMessagesAndWhyTheyEnd(t *testing.T) {
	var wire bytes.Buffer
	sent := &agentv1.LinkRequest{Hello: &agentv1.Hello{Journal: strings.Repeat("j", 100_000)}}
	wire.WriteString(heartbeat)
	for _, err := range []error{writeMessage(&wire, sent), writeEnding(&wire, errors.NewUnauthorized(nil, "revoked")), writeEnding(&wire, nil)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	frames, got := frameReader{from: &wire, maxSize: math.MaxUint32}, new(agentv1.LinkRequest)
	next := func() error {
		data, err := frames.next()
		if err != nil {
			return err
		}
		return proto.Unmarshal(data, got)
	}
	if err := next(); err != nil || got.GetHello() != nil {
		t.Errorf("a heartbeat gave %v (%v)", got, err)
	}
	if err := next(); err != nil || !proto.Equal(got, sent) {
		t.Errorf("the message did not arrive whole: %v", err)
	}
	if err := apierror.Decode(t.Context(), next()); !errors.Is(err, errors.Unauthorized) || err.Error() != "revoked" {
		t.Errorf("the ending gave %v", err)
	}
	if err := next(); !errors.Is(err, errClosed) {
		t.Errorf("an ending with no cause gave %v", err)
	}
}

func TestABadFrameIsRefused(t *testing.T) {
	for frame, want := range map[string]string{
		"\x00\x00\x00":            io.ErrUnexpectedEOF.Error(),
		"\x00\x00\x00\x00\x09cut": io.ErrUnexpectedEOF.Error(),
		"\x00\xff\xff\xff\xff":    "agent-message-size",
		"\x01\x00\x00\x00\x00":    "kind 1",
		"\x02\x00\x00\x00\x01{":   "ending",
	} {
		frames := frameReader{from: strings.NewReader(frame), maxSize: 100}
		if _, err := frames.next(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", frame, err, want)
		}
	}
}
