// Package atomicfile writes small private files that survive a crash.
package atomicfile

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/juju/errors"
)

// Write replaces a file by one with mode 0600. A reader sees the old content or the
// new, whole, and the new is on disk when Write returns.
func Write(path string, data []byte) error {
	return Fill(path, func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	})
}

// Fill is Write for content that comes bit by bit. If fill fails, the file stays as it was.
func Fill(path string, fill func(io.Writer) error) (err error) {
	defer errors.DeferredAnnotatef(&err, "writing %s", path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file") // and a rename would take the place of a device
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := cmp.Or(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(path))
}

// SyncFolder puts on disk the names that a folder has gained and lost.
func SyncFolder(path string) error {
	folder, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Some file systems cannot sync a folder, and have no need to.
	if err := folder.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, syscall.ENOTSUP) {
		return err
	}
	return nil
}
