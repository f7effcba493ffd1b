package files

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

const (
	defaultFileMode   = 0o644
	privateFileMode   = 0o600
	defaultFolderMode = 0o755
	// maxKeptContent bounds how much of a file that drifted is kept to be shown.
	maxKeptContent = 1 << 20
	// safeOpen neither follows a link at the path nor waits for a FIFO's writer.
	safeOpen = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK | syscall.O_NOCTTY
)

// entry is what is at a path. Only readEntry fills in links, sha256 and content, and only for a regular
// file that the agent may read.
type entry struct {
	exists bool
	kind   fs.FileMode
	access
	size    int64
	links   uint64
	sha256  string
	content []byte // nil if it is longer than maxKeptContent
}

func (e entry) isFile() bool { return e.exists && e.kind.IsRegular() }

// checkReplaceable returns an error if a host_file must neither remove nor replace the entry.
func (e entry) checkReplaceable(path string) error {
	if !e.exists || e.isFile() || e.kind == fs.ModeSymlink {
		return nil
	}
	return errors.Errorf("%s is %s, not a file; remove it or choose another path", path, e.describe())
}

func (e entry) describe() string {
	switch e.kind {
	case 0:
		return "a file"
	case fs.ModeDir:
		return "a directory"
	case fs.ModeSymlink:
		return "a symbolic link"
	case fs.ModeNamedPipe:
		return "a FIFO"
	case fs.ModeSocket:
		return "a socket"
	}
	return "a device"
}

// statEntry looks at a path without opening it, and without following a link there.
func statEntry(path string) (entry, error) {
	info, err := os.Lstat(path)
	if resource.IsMissing(err) {
		return entry{}, nil
	} else if err != nil {
		return entry{}, err
	}
	return entry{exists: true, kind: info.Mode().Type(), access: accessOf(info), size: info.Size()}, nil
}

// readEntry is statEntry that also reads the content, if there is a regular file that the agent may read.
func readEntry(path string) (entry, error) {
	found, err := statEntry(path)
	if err != nil || !found.isFile() {
		return found, err
	}
	file, info, err := openFile(path)
	switch {
	case resource.IsMissing(err):
		return entry{}, nil
	case errors.Is(err, fs.ErrPermission):
		return found, nil // it can still be removed
	case err != nil:
		return entry{}, err
	}
	defer file.Close()
	hash := sha256.New()
	content, err := io.ReadAll(io.TeeReader(io.LimitReader(file, maxKeptContent+1), hash))
	if err == nil && len(content) > maxKeptContent {
		content = nil
		_, err = io.Copy(hash, file)
	}
	return entry{
		exists: true, access: accessOf(info), links: uint64(info.Sys().(*syscall.Stat_t).Nlink), //nolint:unconvert // its type differs by platform
		size: info.Size(), sha256: hex.EncodeToString(hash.Sum(nil)), content: content,
	}, err
}

// openFile opens a regular file. It fails if something else has been put in its place since it was seen.
func openFile(path string) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, safeOpen, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.Errorf("%s is no longer a regular file", path)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

func setFileAccess(path string, want access) error {
	file, _, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := want.applyTo(file); err != nil {
		return err
	}
	return file.Sync()
}

// makeFolder creates a folder and its parents with the default mode, whatever the umask is, and syncs
// them.
func makeFolder(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	} else if err == nil {
		return errors.Errorf("%s is not a directory", path)
	} else if !resource.IsMissing(err) {
		return err
	}
	parent := filepath.Dir(path)
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.Mkdir(path, defaultFolderMode); errors.Is(err, fs.ErrExist) {
		return atomicfile.SyncFolder(parent) // another action was quicker
	} else if err != nil {
		return err
	}
	folder, err := os.OpenFile(path, safeOpen|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer folder.Close()
	info, err := folder.Stat()
	if err != nil {
		return err
	}
	if info.Mode().Perm() != defaultFolderMode {
		if err := folder.Chmod(defaultFolderMode | info.Mode()&fs.ModeSetgid); err != nil {
			return err
		}
	}
	return atomicfile.SyncFolder(parent)
}

// unlink durably removes a file or a link, and never a folder.
func unlink(path string) error {
	if err := syscall.Unlink(path); resource.IsMissing(err) {
		return nil
	} else if err != nil {
		return errors.Annotatef(err, "removing %s", path)
	}
	return atomicfile.SyncFolder(filepath.Dir(path))
}
