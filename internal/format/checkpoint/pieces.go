package checkpoint

import (
	"bytes"
	"hash/crc32"
	"slices"

	"github.com/reeve/reeve/internal/format/bundle"
)

// Split notes in the listing how each file is stored, and returns those pieces by their
// sums. A file of the release is one piece, which it shares with the release. Large ones are left out.
func (c *Checkpoint) Split() map[string][]byte {
	pieces := map[string][]byte{}
	for i := range c.Files {
		file, content := &c.Files[i], c.Contents[c.Files[i].Path]
		if len(file.Pieces()) == 0 || c.isLarge(*file) {
			continue
		}
		file.Parts = nil
		if IsConfiguration(file.Path) || len(content) <= minPiece {
			pieces[file.SHA256] = content
			continue
		}
		for _, piece := range cut(content) {
			sum := bundle.Sum(piece)
			pieces[sum], file.Parts = piece, append(file.Parts, sum)
		}
	}
	return pieces
}

const (
	minPiece  = 8 << 10
	meanPiece = 32 << 10 // beyond minPiece
	maxPiece  = 4 << 20
)

// cut splits content into pieces at lines that are chosen by a rolling hash of the last 64 lines, and not
// by their offsets. So a change to one resource leaves most pieces of a large state as the last checkpoint
// had them, and those are stored once. A hash of one line would not do, since most lines of a state
// repeat.
func cut(content []byte) (pieces [][]byte) {
	var window uint64
	start, end := 0, 0
	for line := range bytes.Lines(content) {
		window, end = window<<1+uint64(crc32.ChecksumIEEE(line)), end+len(line)
		lot := (window * 0x9e3779b97f4a7c15) >> 32 % meanPiece // the product mixes all bits into the upper ones
		size := end - start
		chosen := size >= minPiece && lot < uint64(len(line))
		if chosen || size >= maxPiece || end == len(content) {
			pieces, start = slices.AppendSeq(pieces, slices.Chunk(content[start:end], maxPiece)), end
		}
	}
	return pieces
}

func (c *Checkpoint) isLarge(file File) bool {
	return IsConfiguration(file.Path) && c.Large[file.SHA256].Size > 0
}

// Join undoes Split. The caller adds the large files.
func Join(origin Origin, listing Listing, pieces map[string][]byte) *Checkpoint {
	c := &Checkpoint{Origin: origin, Listing: listing, Contents: make(map[string][]byte, len(listing.Files))}
	for _, file := range listing.Files {
		switch sums := file.Pieces(); {
		case file.Deleted:
		case file.Path == MetadataFile:
			c.Contents[file.Path] = listing.metadataContent()
		case len(sums) == 1:
			if content, ok := pieces[sums[0]]; ok {
				c.Contents[file.Path] = content
			}
		default:
			content := make([]byte, 0, file.Size)
			for _, sum := range sums {
				content = append(content, pieces[sum]...)
			}
			c.Contents[file.Path] = content
		}
	}
	return c
}
