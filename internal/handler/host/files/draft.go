package files

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/host/resource"
)

// draft is the next version of a file, written beside it under a temporary name. That name depends only on
// the path, so the next writer finds a draft that a killed agent left. A file lock tells such a draft from
// one that is still being written: only the holder of the lock may rename or remove it.
type draft struct {
	name string
	lock *os.File // read-only, since a file that is open for writing cannot be executed

	published bool
}

func draftName(path string) string {
	sum := sha256.Sum256([]byte(filepath.Base(path)))
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".reeve-%x.tmp", sum[:8]))
}

// lockDraft opens and locks the draft with a name. It returns errBusy if another writer holds it, or has
// replaced it meanwhile.
func lockDraft(name string) (*os.File, fs.FileInfo, error) {
	file, info, err := openFile(name)
	if err != nil {
		return nil, nil, err
	}
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if !errors.Is(err, syscall.EWOULDBLOCK) {
		// Any other error is from a file system without locks, where one writer is assumed.
		if now, err := os.Lstat(name); err == nil && os.SameFile(info, now) {
			return file, info, nil
		}
	}
	file.Close()
	return nil, nil, errBusy
}

const errBusy = errors.ConstError("another agent or resource is writing the same file")

// removeAbandonedDraft removes an abandoned draft of path, if there is one.
func removeAbandonedDraft(path string) {
	name := draftName(path)
	lock, _, err := lockDraft(name)
	if err == nil {
		defer lock.Close()
	} else if resource.IsMissing(err) || errors.Is(err, errBusy) {
		return
	}
	_ = syscall.Unlink(name + asideSuffix) // there is seldom one
	_ = syscall.Unlink(name)               // if it stays, the next write says so
}

// asideSuffix, after a draft's name, names the old version of a file while the holder of that draft replaces it.
const asideSuffix = ".old"

// writeDraft writes a whole version to disk. Until it has its final owner and
// mode, only the agent's user can read it.
func writeDraft(path string, next version) (*draft, error) {
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return nil, errors.Annotate(err, "creating the parent folder")
	}
	removeAbandonedDraft(path)
	name := draftName(path)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%w, or %s is in the way", errBusy, name)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	lock, locked, err := lockDraft(name)
	if err != nil {
		return nil, err
	}
	if own, err := file.Stat(); err != nil || !os.SameFile(own, locked) {
		lock.Close()
		return nil, errBusy
	}
	d := &draft{name: name, lock: lock}
	if err := fillDraft(file, next); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

// fillDraft sets the extended attributes after the content and the owner, since a change of either clears capabilities.
func fillDraft(file *os.File, next version) error {
	if _, err := next.writeTo(file); err != nil {
		return err
	}
	if next.xattrs != nil {
		if err := (access{unmanaged, next.uid, next.gid}).applyTo(file); err != nil {
			return err
		}
		if err := next.xattrs.applyTo(file); err != nil {
			return err
		}
	}
	if err := next.applyTo(file); err != nil {
		return err
	}
	return file.Sync()
}

// discard removes the draft unless it was published, and releases its lock.
func (d *draft) discard() {
	if !d.published {
		_ = syscall.Unlink(d.name) // if it stays, the next writer removes it
	}
	d.lock.Close()
}

// publish puts the draft in place, replacing a link there rather than following
// it. The caller syncs the folder, and still calls discard.
func (d *draft) publish(path string) error {
	err := os.Rename(d.name, path)
	d.published = err == nil
	return err
}
