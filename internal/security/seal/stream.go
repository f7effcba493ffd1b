package seal

import (
	"bufio"
	"encoding/base64"
	"io"
	"slices"

	"github.com/juju/errors"
)

// A stream is for a file that is large, or that grows. Each piece is sealed by itself, and
// stands in base64 after a newline. So a piece that a crash cut short costs no later one.

// StreamSuffix ends the name of a file that holds a stream.
const StreamSuffix = ".sealed"

// maxPiece keeps a line within what a bufio.Scanner takes.
const maxPiece = 32 << 10

var streamPlace = Place{"stream"}

type streamWriter struct {
	key *Key
	to  io.Writer
}

// SealStream returns a writer that seals all that it is given. It holds nothing back.
func (k *Key) SealStream(to io.Writer) io.Writer { return streamWriter{k, to} }

func (w streamWriter) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, maxPiece) {
		if _, err := w.to.Write(base64.StdEncoding.AppendEncode([]byte("\n"), w.key.Seal(piece, streamPlace))); err != nil {
			return written, err
		}
		written += len(piece)
	}
	return written, nil
}

// OpenStream writes out what a stream holds. It goes on after a piece that does not open,
// and then returns ErrUnreadable.
func (k *Key) OpenStream(to io.Writer, from io.Reader) error {
	var damage error
	lines := bufio.NewScanner(from)
	for lines.Scan() {
		if len(lines.Bytes()) == 0 {
			continue
		}
		piece, err := base64.StdEncoding.AppendDecode(nil, lines.Bytes())
		if err == nil {
			piece, err = k.Open(piece, streamPlace)
		}
		if err != nil {
			damage = ErrUnreadable
		} else if _, err := to.Write(piece); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return errors.Trace(err)
	}
	return damage
}
