// Package backup reads and writes the file that `reeve backup` makes: a series of
// sections, compressed, and sealed under a controller's data key. It knows nothing of
// what the sections hold.
//
// The file is the line "reeve backup 1", then frames, each a big-endian uint32 length and
// that many bytes. The first frame is the backup's random id, and the second the data key,
// wrapped under the master key. Each later one is sealed for that id and its own position,
// so none can be altered, dropped, moved or taken from another backup. It holds a byte
// that says what ends with it, and a piece of a section in DEFLATE.
package backup

import (
	"strconv"

	"github.com/reeve/reeve/internal/security/seal"
)

const (
	magic = "reeve backup "
	// format rises whenever an older Reeve would misread the file.
	format = 1

	pieceSize = 1 << 20
	// maxFrame leaves room for a piece that does not compress.
	maxFrame = pieceSize + 4<<10
)

// ending says what ends with a frame.
type ending byte

const (
	nothingEnds ending = iota
	sectionEnds
	backupEnds
)

func place(id string, position int) seal.Place {
	return seal.Place{"backup", id, strconv.Itoa(position)}
}
