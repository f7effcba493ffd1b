package bundle

import (
	"bytes"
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

func (c *collector) isDataFolder(name string) bool {
	for _, marker := range []string{"reeve.lock", "journal.db"} {
		if info, err := os.Stat(filepath.Join(c.onDisk(name), marker)); err == nil && !info.IsDir() {
			return true
		}
	}
	return false
}

// readFile reads a regular file. It cannot hang or run on, even if the file has been
// replaced since it was found.
func (c *collector) readFile(name string) ([]byte, error) {
	file, err := os.OpenFile(c.onDisk(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, c.unreadable(name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, c.unreadable(name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, c.notRegular(name)
	}
	most := limit.ReleaseSize.Get()
	content := bytes.NewBuffer(make([]byte, 0, min(info.Size(), most)+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, most+1)); err != nil {
		return nil, c.unreadable(name, err)
	}
	if int64(content.Len()) > most {
		return nil, invalidf("%s is bigger than the %s that a release may have", c.shown(name), byteSize(most))
	}
	return content.Bytes(), nil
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
