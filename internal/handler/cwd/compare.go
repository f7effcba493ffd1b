package cwd

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// holdSame reports whether two paths lead to equal files, or to folders of equal files. It is false if either
// cannot be read.
func holdSame(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	switch {
	case errA != nil || errB != nil:
		return false
	case os.SameFile(infoA, infoB):
		return true
	case infoA.Mode().IsRegular() && infoB.Mode().IsRegular():
		sum := sumOf(a)
		return infoA.Mode()&0o100 == infoB.Mode()&0o100 && sum != "" && sum == sumOf(b)
	case !infoA.IsDir() || !infoB.IsDir():
		return false
	}
	inA, errA := os.ReadDir(a)
	inB, errB := os.ReadDir(b)
	return errA == nil && errB == nil && slices.EqualFunc(inA, inB, func(x, y os.DirEntry) bool {
		return x.Name() == y.Name() && holdSame(filepath.Join(a, x.Name()), filepath.Join(b, y.Name()))
	})
}

// sumOf returns "" for a file that cannot be read.
func sumOf(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return string(hash.Sum(nil))
}
