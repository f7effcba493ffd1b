package backup

import (
	"bytes"
	"cmp"
	"compress/flate"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/reeve/reeve/internal/security/seal"
)

// Writer writes a backup. What is written to it belongs to the present section.
type Writer struct {
	to       io.Writer
	key      *seal.Key
	id       string
	position int
	piece    []byte
}

// NewWriter begins a backup under a data key, which wrapped holds under the master key.
func NewWriter(to io.Writer, key *seal.Key, wrapped []byte) (*Writer, error) {
	w := &Writer{to: to, key: key, id: rand.Text()}
	_, err := to.Write(appendFrame(appendFrame(fmt.Appendln(nil, magic+fmt.Sprint(format)), []byte(w.id)), wrapped))
	return w, err
}

func appendFrame(to, frame []byte) []byte {
	return append(binary.BigEndian.AppendUint32(to, uint32(len(frame))), frame...)
}

func (w *Writer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), pieceSize-len(w.piece))
		w.piece, rest = append(w.piece, rest[:n]...), rest[n:]
		if len(w.piece) == pieceSize {
			if err := w.flush(nothingEnds); err != nil {
				return 0, err
			}
		}
	}
	return len(data), nil
}

// EndSection ends the present section, and begins the next.
func (w *Writer) EndSection() error { return w.flush(sectionEnds) }

// Close must follow the last EndSection. Without it the backup counts as cut short.
func (w *Writer) Close() error { return w.flush(backupEnds) }

func (w *Writer) flush(ends ending) error {
	deflated := bytes.NewBuffer([]byte{byte(ends)})
	deflater, _ := flate.NewWriter(deflated, flate.BestSpeed) // it fails only for an unknown level
	_, err := deflater.Write(w.piece)
	if err := cmp.Or(err, deflater.Close()); err != nil {
		return err
	}
	_, err = w.to.Write(appendFrame(nil, w.key.Seal(deflated.Bytes(), place(w.id, w.position))))
	w.piece, w.position = w.piece[:0], w.position+1
	return err
}
