package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/limit"
)

// realPath resolves links before it joins paths, because joining cancels each ..
// against the name before it, and the working directory may be reached by a link.
func realPath(dir string) (string, error) {
	if !filepath.IsAbs(dir) {
		cwd, err := os.Getwd()
		if err != nil {
			return "", err
		}
		dir = cwd + string(filepath.Separator) + dir
	}
	return filepath.EvalSymlinks(dir)
}

func (c *collector) onDisk(name string) string { return filepath.Join(c.real, name) }
func (c *collector) shown(name string) string  { return filepath.Join(c.dir, name) }

func leadsNowhere(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.ENOTDIR)
}

// neverReleased says what an entry is if no release may hold it, and returns "" otherwise. If the entry
// may be a link, its target's name counts too.
func (c *collector) neverReleased(name string, isFolder, mayBeLink bool) string {
	kind := forbiddenKind(filepath.Base(name), isFolder)
	if kind == "" && mayBeLink {
		if target, err := filepath.EvalSymlinks(c.onDisk(name)); err == nil {
			return forbiddenKind(filepath.Base(target), isFolder)
		}
	}
	return kind
}

func (c *collector) isDataFolder(name string) bool { return IsDataFolder(c.onDisk(name)) }

// IsDataFolder reports whether a folder is where a controller or an agent keeps its data.
func IsDataFolder(dir string) bool {
	for _, marker := range []string{"reeve.lock", "journal.db"} {
		if info, err := os.Stat(filepath.Join(dir, marker)); err == nil && !info.IsDir() {
			return true
		}
	}
	return false
}

// open opens a regular file. It cannot hang, even if the file has been replaced since it was found.
func (c *collector) open(name string) (*os.File, int64, error) {
	file, err := os.OpenFile(c.onDisk(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, c.unreadable(name, err)
	}
	info, err := file.Stat()
	switch {
	case err != nil:
		err = c.unreadable(name, err)
	case !info.Mode().IsRegular():
		err = c.notRegular(name)
	default:
		return file, info.Size(), nil
	}
	file.Close()
	return nil, 0, err
}

// readFile reads a regular file. It cannot run on, even if the file grows.
func (c *collector) readFile(name string) ([]byte, error) {
	file, size, err := c.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	most := limit.ReleaseSize.Get()
	content := bytes.NewBuffer(make([]byte, 0, min(size, most)+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, most+1)); err != nil {
		return nil, c.unreadable(name, err)
	}
	if int64(content.Len()) > most {
		return nil, invalidf("%s is bigger than the %s that a release may have", c.shown(name), byteSize(most))
	}
	return content.Bytes(), nil
}

// hashFile returns the SHA-256 of a large file, and its content, which stays on disk. If the file is changed
// afterwards, the controller refuses its upload.
func (c *collector) hashFile(name string) (string, Large, error) {
	size := c.files[name].size
	large := Large{size, func(n int) ([]byte, error) {
		file, sizeNow, err := c.open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if sizeNow != size {
			return nil, invalidf("%s was changed while it was read; try again", c.shown(name))
		}
		piece := make([]byte, PieceLength(size, n))
		if _, err := file.ReadAt(piece, int64(n)*PieceSize); err != nil {
			return nil, c.unreadable(name, err)
		}
		return piece, nil
	}}
	hash := sha256.New()
	_, err := io.Copy(hash, large.Reader())
	return hex.EncodeToString(hash.Sum(nil)), large, err
}

func (c *collector) unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		if target, linkErr := os.Readlink(c.shown(name)); linkErr == nil {
			return errors.WithType(errors.Errorf("%s is a link to %s, which does not exist", c.shown(name), target), errors.NotFound)
		}
		return errors.WithType(errors.Errorf("%s does not exist", c.shown(name)), errors.NotFound)
	}
	if name == "." || name == ignoreFile || isConfiguration(name) {
		return fmt.Errorf("cannot read %s: %w", c.shown(name), err)
	}
	return fmt.Errorf("cannot read %s: %w; if the configuration does not need it, list it in %s", c.shown(name), err, ignoreFile)
}

func (c *collector) notRegular(name string) error {
	return invalidf("%s is not a regular file", c.shown(name))
}
