package packed

import (
	"crypto/rand"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// A decoder copies each string several times. To spare it the long ones, it is given a short stub in place of each.

// stubPrefix begins every stub. No other string does, since it never leaves the process.
var stubPrefix = "stub " + rand.Text()

// WithStubs returns the msgpack with a stub for each text.
func (d Data) WithStubs() (msgpack []byte) {
	if len(d.gaps) == 0 {
		return d.rest
	}
	next := 0
	for i, gap := range d.gaps {
		if gap.content() == "" {
			return nil // it is detached
		}
		// The text's header ends with its length, in two bytes or in four.
		header := gap.At - 3
		if len(gap.content()) > 0xffff || d.rest[header] != msgpcode.Str16 {
			header = gap.At - 5
		}
		stub := stubPrefix + strconv.Itoa(i)
		msgpack = append(append(msgpack, d.rest[next:header]...), msgpcode.Str16)
		msgpack, next = append(binary.BigEndian.AppendUint16(msgpack, uint16(len(stub))), stub...), gap.At
	}
	return append(msgpack, d.rest[next:]...)
}

// TextFor returns the text that a string from WithStubs stands for, if that is a stub.
func (d Data) TextFor(stub string) (Text, bool) {
	number, isStub := strings.CutPrefix(stub, stubPrefix)
	if !isStub {
		return Text{}, false
	}
	i, _ := strconv.Atoi(number) // WithStubs wrote it
	return d.gaps[i].text, true
}
