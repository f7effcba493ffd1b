package workfolder

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// View is the work folder as a draft release would leave it.
type View struct {
	// Dir is the folder to run in.
	Dir     string
	overlay string // empty if the work folder itself will do
	// Private says that no write in Dir reaches the work folder.
	Private bool
}

// IsOverlay reports whether the view is safe from later changes to the work folder's files.
func (v View) IsOverlay() bool { return v.overlay != "" }

// Close removes what was made for the view.
func (v View) Close() error { return os.RemoveAll(v.overlay) }

// View returns a folder that holds a draft's files. The draft must have all of its contents. The work
// folder itself will do if the draft differs from it only in configuration files, which no provider reads.
// coming lists the files that the work folder may be about to get, and the same must hold for those.
//
// Otherwise the view is an overlay. That has a copy of each of the draft's files, so no
// write to one reaches the release's, and a symlink to all else in the work folder.
func (w *Folder) View(ctx context.Context, draft model.WorkFiles, coming []model.File) (View, error) {
	if len(draft.Files) == 0 {
		dir, err := w.Dir()
		return View{Dir: dir}, err
	}
	return w.view(ctx, draft, coming, false)
}

// PrivateView is View for programs that write files. It is always an overlay, which has copies in place of the
// symlinks. So a draft that is never released leaves nothing that the current release could take for its own.
func (w *Folder) PrivateView(ctx context.Context, draft model.WorkFiles, coming []model.File) (View, error) {
	if len(draft.Files) == 0 {
		draft.Root = w.manifest().Root
	}
	return w.view(ctx, draft, coming, true)
}

func (w *Folder) view(ctx context.Context, draft model.WorkFiles, coming []model.File, private bool) (View, error) {
	if err := validate(draft); err != nil {
		return View{}, err
	}
	work, err := w.open()
	if err != nil {
		return View{}, err
	}
	defer work.Close()

	placed := w.manifest()
	l := layOut(work, draft, slices.Concat(placed.Files, coming))
	for _, file := range draft.Files {
		l.kept[file.Path] = placed.keeps(work, file)
	}
	l.copies = private
	if !private && l.fits(work, draft) && (len(coming) == 0 || slices.Equal(dataFiles(coming), dataFiles(draft.Files))) {
		return View{Dir: filepath.Join(work.Name(), draft.Root)}, nil
	}
	top, err := os.MkdirTemp(w.dataDir, overlayPrefix)
	if err != nil {
		return View{}, err
	}
	view := View{Dir: filepath.Join(top, draft.Root), overlay: top, Private: private}
	open := func(file model.File) (io.ReadCloser, error) {
		_, large := draft.Large[file.SHA256]
		if l.kept[file.Path] || large && holds(work, file) {
			return os.Open(filepath.Join(work.Name(), file.Path))
		}
		return w.contentOf(ctx, draft, file)
	}
	if err := l.build(top, work.Name(), draft, open); err != nil {
		_ = view.Close() // or else the next start does
		return View{}, err
	}
	return view, nil
}

func isConfiguration(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tofu")
}

func dataFiles(files []model.File) []model.File {
	return slices.DeleteFunc(slices.Clone(files), func(file model.File) bool { return isConfiguration(file.Path) })
}

// layout is how a draft would rearrange the work folder.
type layout struct {
	files   map[string]bool // the draft's
	folders map[string]bool // those that hold them, at any depth
	kept    map[string]bool // those of the draft's that releasing it would leave as they are in the work folder
	dropped map[string]bool // the files that releasing the draft would remove
	copies  bool            // the other files are copied, and not linked to
}

func layOut(work *os.Root, draft model.WorkFiles, released []model.File) layout {
	l := layout{files: map[string]bool{}, folders: map[string]bool{}, kept: map[string]bool{}, dropped: map[string]bool{}}
	addFolders(l.folders, draft.Root)
	for _, file := range draft.Files {
		l.files[file.Path] = true
		addFolders(l.folders, path.Dir(file.Path))
	}
	for _, file := range released {
		if l.files[file.Path] {
			continue
		}
		if sum, _ := inspect(work, file.Path); sum == file.SHA256 {
			l.dropped[file.Path] = true
		}
	}
	return l
}

// addFolders adds a folder and those above it.
func addFolders(folders map[string]bool, dir string) {
	for ; !folders[dir]; dir = path.Dir(dir) {
		folders[dir] = true
	}
}

// fits reports whether the work folder can serve as the draft's. It looks at the disk, not the manifest,
// because a program may have changed a release's file.
func (l layout) fits(work *os.Root, draft model.WorkFiles) bool {
	for name := range l.dropped {
		if !isConfiguration(name) {
			return false
		}
	}
	for dir := range l.folders {
		if info, err := work.Stat(dir); err != nil || !info.IsDir() {
			return false
		}
	}
	return !slices.ContainsFunc(dataFiles(draft.Files), func(file model.File) bool { return !l.kept[file.Path] && !holds(work, file) })
}

// build makes each of the draft's folders a real one. Through a symlink,
// "${path.module}/../x" would lead to the work folder's x.
func (l layout) build(top, work string, draft model.WorkFiles, open func(model.File) (io.ReadCloser, error)) error {
	for dir := range l.folders {
		if err := os.MkdirAll(filepath.Join(top, dir), 0o777); err != nil {
			return err
		}
	}
	for _, file := range draft.Files {
		content, err := open(file)
		if err == nil {
			err = copyTo(filepath.Join(top, file.Path), content, modeOf(file))
		}
		if err != nil {
			return err
		}
	}
	opened := maps.Clone(l.folders)
	for name := range l.dropped {
		addFolders(opened, path.Dir(name))
	}
	return l.link(top, work, ".", opened)
}

// link fills one folder of the overlay with symlinks into the work folder. For a subfolder that is in
// opened, it goes on inside instead of linking to it.
func (l layout) link(top, work, dir string, opened map[string]bool) error {
	entries, err := os.ReadDir(filepath.Join(work, dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil // a release has just removed it
	} else if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case l.files[name] || l.dropped[name]:
		case opened[name]:
			if info, failure := os.Stat(filepath.Join(work, name)); failure == nil && info.IsDir() {
				err = l.link(top, work, name, opened)
			}
		default:
			if err = os.MkdirAll(filepath.Join(top, dir), 0o777); err == nil {
				err = l.bring(filepath.Join(work, name), filepath.Join(top, name), entry)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bring puts one entry of the work folder into the overlay. What cannot be copied, such as a socket, is linked to.
func (l layout) bring(from, to string, entry fs.DirEntry) error {
	if !l.copies {
		return os.Symlink(from, to)
	}
	info, err := entry.Info()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return cmp.Or(os.Mkdir(to, 0o777), layout{copies: true}.link(to, from, ".", nil))
	case !info.Mode().IsRegular():
		return os.Symlink(from, to)
	}
	content, err := os.Open(from)
	if err != nil {
		return err
	}
	return copyTo(to, content, info.Mode().Perm())
}

// copyTo writes a new file, and closes its content.
func copyTo(name string, content io.ReadCloser, mode fs.FileMode) error {
	defer content.Close()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}

// removeOverlays removes those that a crash has left. One that cannot be removed does no harm.
func (w *Folder) removeOverlays() {
	entries, _ := os.ReadDir(w.dataDir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), overlayPrefix) {
			_ = os.RemoveAll(filepath.Join(w.dataDir, entry.Name()))
		}
	}
}
