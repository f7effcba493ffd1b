package checkpoint

import (
	"io"
	"os"
	"strconv"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/security/seal"
)

// Keep reads a large file of an archive to its end, and returns where it can be read again.
type Keep func(content io.Reader, size int64) (bundle.Large, error)

// AdmitAll lets ReadArchive read any archive.
func AdmitAll(Listing) error { return nil }

// Discard is the Keep for an archive that is only checked. What it returns cannot be read.
func Discard(content io.Reader, size int64) (bundle.Large, error) {
	_, err := io.Copy(io.Discard, content)
	return bundle.Large{Size: size}, err
}

// Spool keeps large files in a temporary file that has no name, under a key that only it knows. The zero
// Spool is ready for use.
type Spool struct {
	file *os.File
	key  *seal.Key
	end  int64
}

// Keep is a Keep. What it returns can be read until Close.
func (s *Spool) Keep(content io.Reader, size int64) (bundle.Large, error) {
	if err := s.open(); err != nil {
		return bundle.Large{}, errors.Annotate(err, "making a temporary file")
	}
	place := func(offset int64) seal.Place { return seal.Place{strconv.FormatInt(offset, 10)} }
	offsets, buffer := []int64{s.end}, make([]byte, bundle.PieceSize)
	for n := range bundle.PieceCount(size) {
		piece := buffer[:bundle.PieceLength(size, n)]
		if _, err := io.ReadFull(content, piece); err != nil {
			return bundle.Large{}, err
		}
		written, err := s.file.WriteAt(s.key.Seal(piece, place(s.end)), s.end)
		if err != nil {
			return bundle.Large{}, err
		}
		s.end += int64(written)
		offsets = append(offsets, s.end)
	}
	return bundle.Large{Size: size, Piece: func(n int) ([]byte, error) {
		sealed := make([]byte, offsets[n+1]-offsets[n])
		if _, err := s.file.ReadAt(sealed, offsets[n]); err != nil {
			return nil, err
		}
		return s.key.Open(sealed, place(offsets[n]))
	}}, nil
}

func (s *Spool) open() (err error) {
	if s.file != nil {
		return nil
	}
	if s.key, err = seal.NewKey(); err != nil {
		return err
	}
	if s.file, err = os.CreateTemp("", "reeve-restore-"); err != nil {
		return err
	}
	return os.Remove(s.file.Name())
}

// Close frees the space.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
	}
}
