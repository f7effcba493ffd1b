package bundle

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"slices"
)

// PieceSize is the size of the pieces in which a large file is uploaded, stored and fetched. A file is large
// if it has more than one. Stored pieces depend on it, so it must never change.
const PieceSize = 1 << 20

// Large is content that stays where it is, on disk or in the database, and is read one piece at a time.
type Large struct {
	Size int64
	// Piece returns the piece with an index from 0, which must not be changed. It is safe for concurrent use.
	Piece func(n int) ([]byte, error)
}

// InMemory returns content that is at hand as a Large.
func InMemory(content []byte) Large {
	size := int64(len(content))
	return Large{size, func(n int) ([]byte, error) { return content[n*PieceSize:][:PieceLength(size, n)], nil }}
}

// PieceCount returns how many pieces content of some size has.
func PieceCount(size int64) int { return int((size + PieceSize - 1) / PieceSize) }

// PieceLength returns the length of one of those pieces.
func PieceLength(size int64, n int) int { return int(min(PieceSize, size-int64(n)*PieceSize)) }

// Reader returns a reader of the whole content.
func (l Large) Reader() io.Reader { return &pieceReader{from: l} }

// Bytes reads the whole content into memory.
func (l Large) Bytes() ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, l.Size+bytes.MinRead))
	_, err := content.ReadFrom(l.Reader())
	return content.Bytes(), err
}

type pieceReader struct {
	from   Large
	next   int
	unread []byte
}

func (r *pieceReader) Read(to []byte) (int, error) {
	if len(r.unread) == 0 {
		if r.next == PieceCount(r.from.Size) {
			return 0, io.EOF
		}
		piece, err := r.from.Piece(r.next)
		if err != nil {
			return 0, err
		}
		r.unread, r.next = piece, r.next+1
	}
	n := copy(to, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// Size returns the size of the content with a SHA-256.
func (b *Bundle) Size(sum string) int64 { return max(b.Large[sum].Size, int64(len(b.Contents[sum]))) }

// maxSent bounds the contents that travel with a manifest in one message, which both sides hold several times over.
const maxSent = 8 << 20

// Split returns the contents that are sent with the manifest, and the sizes of those that a receiver must fetch. The
// smallest are sent, so that few are fetched.
func (b *Bundle) Split() (sent map[string][]byte, fetched map[string]int64) {
	sent, fetched = map[string][]byte{}, map[string]int64{}
	bySize := func(x, y string) int { return cmp.Or(cmp.Compare(b.Size(x), b.Size(y)), cmp.Compare(x, y)) }
	var size int64
	for _, sum := range slices.SortedFunc(maps.Keys(b.Contents), bySize) {
		if size += b.Size(sum); size <= maxSent {
			sent[sum] = b.Contents[sum]
		} else {
			fetched[sum] = b.Size(sum)
		}
	}
	for sum, large := range b.Large {
		fetched[sum] = large.Size
	}
	return sent, fetched
}

// Loaded returns the same bundle with all of its content in memory.
func (b *Bundle) Loaded() (_ *Bundle, err error) {
	loaded := &Bundle{Manifest: b.Manifest, Contents: maps.Clone(b.Contents)}
	for sum, large := range b.Large {
		if loaded.Contents[sum], err = large.Bytes(); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

// AddLarge adds the content of a large file. It is for whoever makes the bundle.
func (b *Bundle) AddLarge(sum string, content Large) {
	if b.Large == nil {
		b.Large = map[string]Large{}
	}
	b.Large[sum] = content
}
