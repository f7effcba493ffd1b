package journal

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/atomicfile"
)

const (
	tailName = "journal.tail"
	// tailSize holds the writes of about a hundred small actions.
	tailSize   = 256 << 10
	lengthSize = 4
)

// tail is a file of entries that come after all that bbolt's file holds. An entry costs one
// write and one sync, where a transaction costs several and two. The file has its whole size
// from the start, so a sync has no metadata to save.
//
// An entry is its length, a checksum and its fields. The checksum covers a salt that bbolt's
// file names, so one transaction there both takes the entries in and voids them here.
type tail struct {
	file *os.File
	salt []byte // nil while no entry may be added
	end  int
}

// prepare makes the file, unless that was done.
func (t *tail) prepare(dir string) error {
	if t.file != nil {
		return nil
	}
	file, err := os.OpenFile(filepath.Join(dir, tailName), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	err = file.Chmod(0o600)
	// Written at once, the pages might be cached as one, and all be written by each sync.
	for page, size := make([]byte, os.Getpagesize()), 0; size < tailSize && err == nil; size += len(page) {
		_, err = file.Write(page)
	}
	if err == nil {
		err = file.Sync()
	}
	if err == nil {
		err = atomicfile.SyncFolder(dir)
	}
	if err != nil {
		file.Close()
		return err
	}
	t.file = file
	return nil
}

// add reports whether an entry is durable. If not, it may be there all the same, and no
// other may follow it.
func (t *tail) add(fields [][]byte) bool {
	size := 0
	for _, field := range fields {
		size += lengthSize + len(field)
	}
	if t.salt == nil || t.end+lengthSize+crc32.Size+size > tailSize {
		return false
	}
	body := make([]byte, 0, size)
	for _, field := range fields {
		body = appendField(body, field)
	}
	entry := appendField(nil, withChecksum(t.salt, body))
	if _, err := t.file.WriteAt(entry, int64(t.end)); err != nil || syncData(t.file) != nil {
		return false
	}
	t.end += len(entry)
	return true
}

func (t *tail) close() {
	if t.file != nil {
		_ = t.file.Close() // all that counts was synced
	}
}

func appendField(data, field []byte) []byte {
	return append(binary.BigEndian.AppendUint32(data, uint32(len(field))), field...)
}

// cutField gives nil for a field that is empty.
func cutField(data []byte) (field, rest []byte, ok bool) {
	if len(data) < lengthSize || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-lengthSize) {
		return nil, nil, false
	}
	end := lengthSize + int(binary.BigEndian.Uint32(data))
	if end > lengthSize {
		field = data[lengthSize:end]
	}
	return field, data[end:], true
}

// readTail returns the fields of each entry. They end before the first that is not whole or
// has another salt.
func readTail(dir string, salt []byte) (entries [][][]byte, err error) {
	data, err := os.ReadFile(filepath.Join(dir, tailName))
	if err != nil {
		return nil, errors.Annotate(err, "its latest records")
	}
	if len(data) < tailSize {
		return nil, errors.Annotatef(errDamaged, "%s is cut short", tailName)
	}
	for {
		var entry []byte
		entry, data, _ = cutField(data)
		body, err := withoutChecksum(salt, entry)
		if err != nil {
			return entries, nil //nolint:nilerr // that is how the end looks
		}
		var fields [][]byte
		for field, rest, ok := cutField(body); ok; field, rest, ok = cutField(rest) {
			fields = append(fields, field)
		}
		entries = append(entries, fields)
	}
}
