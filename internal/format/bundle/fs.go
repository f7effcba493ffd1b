package bundle

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"syscall"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// FS returns the files under the paths that the manifest gives them. The root module's folder
// exists even if it is empty. Each call indexes the manifest, so keep it. The Sys of a file's
// fs.FileInfo is its model.File.
func (b *Bundle) FS() fs.FS {
	t := make(tree, len(b.Manifest.Files)+1)
	t["."] = &entry{name: ".", mode: folderMode}
	t.folder(path.Clean(b.Manifest.Root))
	for _, file := range b.Manifest.Files {
		e := &entry{mode: 0o644, content: b.Contents[file.SHA256], large: b.Large[file.SHA256], file: file}
		if file.Executable {
			e.mode = 0o755
		}
		t.insert(file.Path, e)
	}
	return t
}

const folderMode = fs.ModeDir | 0o755

// tree holds every file and folder by its path.
type tree map[string]*entry

func (t tree) insert(name string, e *entry) {
	t[name], e.name = e, path.Base(name)
	parent := t.folder(path.Dir(name))
	parent.children = append(parent.children, e)
}

func (t tree) folder(name string) *entry {
	if t[name] == nil {
		t.insert(name, &entry{mode: folderMode})
	}
	return t[name]
}

func (t tree) Open(name string) (fs.File, error) {
	switch e := t[name]; {
	case !fs.ValidPath(name):
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	case e == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case e.IsDir():
		return &openFolder{e, e.children}, nil
	case e.large.Size > 0:
		return openFile{e, e.large.Reader()}, nil
	default:
		return openFile{e, bytes.NewReader(e.content)}, nil
	}
}

// entry is a file or a folder. It is its own fs.FileInfo and fs.DirEntry, and all of an fs.File but Read.
type entry struct {
	name     string
	mode     fs.FileMode
	file     model.File
	content  []byte
	large    Large
	children []fs.DirEntry
}

func (e *entry) Name() string               { return e.name }
func (e *entry) Size() int64                { return max(e.large.Size, int64(len(e.content))) }
func (e *entry) Mode() fs.FileMode          { return e.mode }
func (e *entry) Type() fs.FileMode          { return e.mode.Type() }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return e.file }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }
func (e *entry) Stat() (fs.FileInfo, error) { return e, nil }
func (e *entry) Close() error               { return nil }

type openFile struct {
	*entry
	io.Reader
}

type openFolder struct {
	*entry
	unread []fs.DirEntry
}

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.name, Err: syscall.EISDIR}
}

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	next := slices.Clone(f.unread[:n])
	f.unread = f.unread[n:]
	return next, nil
}
