package backup

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"strconv"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/seal"
)

// Reader reads a backup, a section at a time. All that it hands out has been
// authenticated, but only Close tells that nothing is missing. A fault of the file is
// errors.NotValid.
type Reader struct {
	from     *bufio.Reader
	key      *seal.Key
	id       string
	position int
	offset   int64 // of the next frame

	piece []byte
	ends  ending // with piece
	err   error
}

// NewReader opens a backup with the keys of a key file.
func NewReader(from io.Reader, master seal.Ring) (*Reader, error) {
	r := &Reader{from: bufio.NewReader(from)}
	line, err := r.from.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	text, ours := strings.CutPrefix(string(line), magic)
	switch version, err := strconv.Atoi(strings.TrimSuffix(text, "\n")); {
	case ours && strings.HasSuffix(text, "\r\n"):
		return nil, errkind.Invalidf("its line ends were converted, as if it were text; copy it again as a binary file")
	case !ours || err != nil:
		return nil, errkind.Invalidf("it is not a file that `reeve backup` made")
	case version != format:
		return nil, errkind.Invalidf("it has format %d, and this Reeve reads format %d; run the newer one that made it", version, format)
	}
	r.offset = int64(len(line))
	id, err := r.frame()
	if err != nil {
		return nil, err
	}
	wrapped, err := r.frame()
	if err != nil {
		return nil, err
	}
	if r.key, err = master.Unwrap(wrapped); err != nil {
		return nil, errkind.Invalidf("no key in the key file opens it; name the key file of the controller that made it (--key-file)")
	}
	r.id = string(id)
	return r, nil
}

// ID tells the backup from every other.
func (r *Reader) ID() string { return r.id }

// Err returns the fault that Read has met, if any.
func (r *Reader) Err() error { return r.err }

// Read returns io.EOF at the end of each section, once.
func (r *Reader) Read(into []byte) (int, error) {
	for len(r.piece) == 0 && r.err == nil {
		if r.ends == sectionEnds {
			r.ends = nothingEnds
			return 0, io.EOF
		}
		r.err = r.next()
		if r.err == nil && r.ends == backupEnds {
			r.err = errkind.Invalidf("it lacks a section")
		}
	}
	if r.err != nil {
		return 0, r.err
	}
	n := copy(into, r.piece)
	r.piece = r.piece[n:]
	return n, nil
}

// Close checks that the backup ends after the section that was read last.
func (r *Reader) Close() error {
	if r.err != nil {
		return r.err
	}
	if err := r.next(); err != nil {
		return err
	}
	if _, err := r.from.Peek(1); r.ends != backupEnds || err == nil {
		return errkind.Invalidf("it goes on after its end, at byte %d", r.offset)
	}
	return nil
}

func (r *Reader) next() error {
	at := r.offset
	sealed, err := r.frame()
	if err != nil {
		return err
	}
	data, err := r.key.Open(sealed, place(r.id, r.position))
	if err == nil && len(data) > 0 {
		r.ends, r.position = ending(data[0]), r.position+1
		r.piece, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data[1:])), pieceSize))
	}
	if err != nil || len(data) == 0 {
		return errkind.Invalidf("it is damaged between bytes %d and %d", at, r.offset)
	}
	return nil
}

func (r *Reader) frame() ([]byte, error) {
	var size uint32
	var frame []byte
	err := binary.Read(r.from, binary.BigEndian, &size)
	if size > maxFrame {
		return nil, errkind.Invalidf("it is damaged at byte %d", r.offset)
	}
	if err == nil {
		frame = make([]byte, size)
		_, err = io.ReadFull(r.from, frame)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errkind.Invalidf("it is cut short after byte %d", r.offset)
	}
	r.offset += 4 + int64(size)
	return frame, err
}
