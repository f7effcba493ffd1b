package files

import (
	"io"
	"io/fs"
	"math"
	"os"
	"strings"

	"github.com/reeve/reeve/internal/handler/host/resource"
)

// maxSharedSize bounds a file that is edited, since that is done in memory.
const maxSharedSize = 64 << 20

// snapshot is a shared file as it was read. It keeps that version open, and so can tell what is written to
// it later, even once it has been replaced. The zero snapshot is that of a missing file.
type snapshot struct {
	file    *os.File
	info    fs.FileInfo
	content string
}

// takeSnapshot reads a file. It refuses anything but a regular file of text.
func takeSnapshot(path string) (s snapshot, err error) {
	switch found, err := statEntry(path); {
	case err != nil || !found.exists:
		return s, err
	case found.kind == fs.ModeSymlink:
		target, _ := resolve(path)
		return s, refusal("it is a symbolic link; to edit the file that it leads to, set path to %s", target)
	case !found.isFile():
		return s, refusal("it is %s, not a file", found.describe())
	}
	if s.file, s.info, err = openFile(path); resource.IsMissing(err) {
		return snapshot{}, nil
	} else if err != nil {
		return snapshot{}, err
	}
	if s.info.Size() > maxSharedSize {
		err = refusal("it is bigger than %d MiB", maxSharedSize>>20)
	} else if s.content, err = s.reread(); strings.ContainsRune(s.content, 0) {
		err = refusal("it has a NUL character, so it is binary or UTF-16; only text in an encoding such as UTF-8 can be edited")
	}
	if err != nil {
		s.close()
		return snapshot{}, err
	}
	return s, nil
}

func (s snapshot) exists() bool { return s.info != nil }

func (s snapshot) close() {
	if s.exists() {
		s.file.Close()
	}
}

// reread returns what this version of the file holds now.
func (s snapshot) reread() (string, error) {
	content, err := io.ReadAll(io.NewSectionReader(s.file, 0, math.MaxInt64))
	return string(content), err
}

// isPublic reports whether every account on the host can read the file.
func (s snapshot) isPublic(path string) bool {
	const othersRead = 0o004
	return s.exists() && s.info.Mode()&othersRead != 0 && isReachableByAll(path)
}

// checkCurrent returns errOpenForWriting or errChanged unless the file at path is as it was read, and at rest.
func (s snapshot) checkCurrent(path string) error {
	if isOpenForWriting(s.file) {
		return errOpenForWriting
	}
	// A change within one tick of the clock shows only in the content.
	content, err := s.reread()
	if err != nil {
		return err
	}
	now, err := os.Lstat(path)
	if err != nil || !os.SameFile(now, s.info) || changeTime(now) != changeTime(s.info) || content != s.content {
		return errChanged
	}
	return nil
}
