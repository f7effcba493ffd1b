package host

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"

	"github.com/juju/errors"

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

// access is a file's mode bits and owners. A field that is anyID is left as it is.
type access struct{ mode, uid, gid int }

var octalMode = regexp.MustCompile(`^0?[0-7]{3,4}$`)

// parseMode reads octal digits. The empty text gives anyID.
func parseMode(text string) (int, error) {
	if text == "" {
		return anyID, nil
	}
	if !octalMode.MatchString(text) {
		return anyID, errors.New(`must be three or four octal digits, such as "0644" or "2755"`)
	}
	mode, err := strconv.ParseInt(text, 8, 0)
	return int(mode), err
}

func accessOf(info fs.FileInfo) access {
	stat := info.Sys().(*syscall.Stat_t)
	return access{mode: int(stat.Mode & 0o7777), uid: int(stat.Uid), gid: int(stat.Gid)}
}

// or fills what a leaves open from other.
func (a access) or(other access) access {
	pick := func(own, fallback int) int {
		if own == anyID {
			return fallback
		}
		return own
	}
	return access{pick(a.mode, other.mode), pick(a.uid, other.uid), pick(a.gid, other.gid)}
}

// give sets a file's access. The mode comes last, as chown clears setuid and setgid.
func (a access) give(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	has := accessOf(info)
	want := a.or(has)
	if want == has {
		return nil
	}
	if want.uid != has.uid || want.gid != has.gid {
		if err := file.Chown(want.uid, want.gid); err != nil {
			return errors.Annotatef(err, "giving the file to %s:%s", userName(want.uid), groupName(want.gid))
		}
	}
	if err := syscall.Fchmod(int(file.Fd()), uint32(want.mode)); err != nil {
		return errors.Annotatef(err, "setting the mode to %04o", want.mode)
	}
	// The kernel drops setgid without a word if the agent is not in the file's group.
	if info, err = file.Stat(); err == nil && accessOf(info).mode != want.mode {
		return errors.Errorf("the mode became %04o, not %04o; the agent's user or this file system cannot set it",
			accessOf(info).mode, want.mode)
	}
	return err
}

// entry is what is at a path. Only a regular file has more than a kind.
type entry struct {
	exists bool
	kind   fs.FileMode
	access
	links   uint64
	sha256  string
	content []byte // nil if it is longer than maxKeptContent
}

func (e entry) isFile() bool { return e.exists && e.kind.IsRegular() }

// checkReplaceable refuses what host_file must not remove or take the place of.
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

// glance looks at a path without opening it.
func glance(path string) (entry, error) {
	info, err := os.Lstat(path)
	if isMissing(err) {
		return entry{}, nil
	} else if err != nil {
		return entry{}, err
	}
	return entry{exists: true, kind: info.Mode().Type(), access: accessOf(info)}, nil
}

// inspect also reads the content, if there is a regular file that the agent may read.
func inspect(path string) (entry, error) {
	found, err := glance(path)
	if err != nil || !found.isFile() {
		return found, err
	}
	file, info, err := openFile(path)
	switch {
	case isMissing(err):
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
		sha256: hex.EncodeToString(hash.Sum(nil)), content: content,
	}, err
}

// openFile opens a regular file, and nothing that was put in its place meanwhile.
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

func adjust(path string, want access) error {
	file, _, err := openFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := want.give(file); err != nil {
		return err
	}
	return file.Sync()
}

// makeFolder durably creates a folder and its parents, with a mode that the umask has no say in.
func makeFolder(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	} else if err == nil {
		return errors.Errorf("%s is not a directory", path)
	} else if !isMissing(err) {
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
	if err := syscall.Unlink(path); isMissing(err) {
		return nil
	} else if err != nil {
		return errors.Annotatef(err, "removing %s", path)
	}
	return atomicfile.SyncFolder(filepath.Dir(path))
}
