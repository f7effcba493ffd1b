package files

import (
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"
)

// changeTime returns when a file's content or attributes last changed, in nanoseconds. No program can set it.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }

// exchange swaps what two paths name, in one step.
func exchange(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}

// isOpenForWriting reports whether any process is known to have a file open for writing. Just then the
// kernel refuses a read lease on it.
func isOpenForWriting(file *os.File) bool {
	// These refuse one whenever their server has not granted it.
	remote := []uint32{unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC}
	var system unix.Statfs_t
	if unix.Fstatfs(int(file.Fd()), &system) != nil || slices.Contains(remote, uint32(system.Type)) {
		return false
	}
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	if err == nil {
		_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK) // closing the file ends it too
	}
	return errors.Is(err, unix.EAGAIN)
}
