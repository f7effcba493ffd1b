package bundle

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"
)

// FS returns the files under the paths that the manifest gives them. The result
// also implements fs.ReadDirFS, fs.ReadFileFS and fs.StatFS. The root module's
// folder exists even if it is empty. Each call indexes the manifest, so keep it.
func (b *Bundle) FS() fs.FS {
	t := make(tree, len(b.Manifest.Files)+1)
	t["."] = &entry{name: ".", mode: folderMode}
	t.folder(path.Clean(b.Manifest.Root))
	for _, file := range b.Manifest.Files {
		e := &entry{mode: 0o644, content: b.Contents[file.SHA256]}
		if file.Executable {
			e.mode = 0o755
		}
		t.insert(file.Path, e)
	}
	// The manifest's order is not a folder's: "a.tf" sorts before "a/b" but after "a".
	for _, e := range t {
		slices.SortFunc(e.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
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

func (t tree) find(op, name string) (*entry, error) {
	if e, ok := t[name]; ok {
		return e, nil
	}
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

func (t tree) Open(name string) (fs.File, error) {
	e, err := t.find("open", name)
	if err != nil {
		return nil, err
	}
	if e.IsDir() {
		return &openFolder{entry: e, path: name, unread: e.children}, nil
	}
	return openFile{bytes.NewReader(e.content), e}, nil
}

func (t tree) Stat(name string) (fs.FileInfo, error) {
	e, err := t.find("stat", name)
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (t tree) ReadFile(name string) ([]byte, error) {
	e, err := t.find("open", name)
	if err != nil {
		return nil, err
	}
	if e.IsDir() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: syscall.EISDIR}
	}
	return bytes.Clone(e.content), nil
}

func (t tree) ReadDir(name string) ([]fs.DirEntry, error) {
	e, err := t.find("open", name)
	if err != nil {
		return nil, err
	}
	if !e.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: syscall.ENOTDIR}
	}
	return slices.Clone(e.children), nil
}

// entry is a file or a folder. It is its own fs.FileInfo and fs.DirEntry.
type entry struct {
	name     string
	mode     fs.FileMode
	content  []byte
	children []fs.DirEntry
}

func (e *entry) Name() string               { return e.name }
func (e *entry) Size() int64                { return int64(len(e.content)) }
func (e *entry) Mode() fs.FileMode          { return e.mode }
func (e *entry) Type() fs.FileMode          { return e.mode.Type() }
func (e *entry) IsDir() bool                { return e.mode.IsDir() }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return nil }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }

type openFile struct {
	*bytes.Reader
	entry *entry
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f openFile) Close() error               { return nil }

type openFolder struct {
	entry  *entry
	path   string
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFolder) Close() error               { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.path, Err: syscall.EISDIR}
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
