package files

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// kernel_linux.go describes these.

func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctimespec.Nano() }
func exchange(a, b string) error        { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }
func isOpenForWriting(*os.File) bool    { return false }
