// Package workfolder keeps the folder where an agent's providers and commands run,
// and shows it to a dry run as a draft release would leave it.
package workfolder

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/cwd"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/agent/format"
)

// These lie side by side in the agent's data folder.
const (
	workName     = "work"
	manifestName = "work.json"
	stageName    = "work.tmp" // outside the work folder, so that a crash leaves nothing there
	// An overlay is as deep as the work folder, so a path that leads out of both means the same.
	overlayPrefix = "work.draft-"
)

var manifestFormat = format.Header{Version: 1}

// manifestFile is what manifestName holds.
type manifestFile struct {
	format.Header
	model.Manifest
	// Delivered lists the files that are known to have reached the disk whole, in the one version that Files
	// has. Other content there is a program's work, and stays until a release changes that file.
	Delivered []string `json:"delivered,omitempty"`
}

// isDelivered reports whether this version of a file has been delivered.
func (m manifestFile) isDelivered(file model.File) bool {
	_, listed := slices.BinarySearch(m.Delivered, file.Path)
	i, found := slices.BinarySearchFunc(m.Files, file.Path, func(f model.File, name string) int { return cmp.Compare(f.Path, name) })
	return listed && found && m.Files[i] == file
}

// keeps reports whether the work folder's copy of a release's file stays, whatever it holds by now.
func (m manifestFile) keeps(work *os.Root, file model.File) bool {
	if !m.isDelivered(file) {
		return false
	}
	info, err := work.Lstat(file.Path)
	return err == nil && info.Mode().IsRegular()
}

// mayBeGenerated reports whether a program may write a file of the same name as this one, as when a
// checkout holds an old build.
func mayBeGenerated(file model.File) bool {
	return !isConfiguration(file.Path) && !strings.Contains("/"+file.Path, "/.terraform/")
}

func pathsOf(files []model.File, wanted func(model.File) bool) (paths []string) {
	for _, file := range files {
		if wanted(file) {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Folder holds a release's files, and whatever programs have made beside them. Want
// and Prepare belong to one goroutine at a time; the other methods are for any.
type Folder struct {
	dataDir  string
	cache    handler.Cache     // for the large files
	wanted   *model.WorkFiles  // nil once it is applied
	contents map[string][]byte // of the latest WorkFiles, which the next one may leave out

	// mu is held to write placed, and to read it anywhere but in Want and Prepare.
	mu sync.Mutex
	// placed lists every version of a file that a release may have left here. It is the same as the
	// manifest on disk.
	placed manifestFile
	// revision counts the releases that changed a file which is not configuration.
	revision atomic.Int64
}

// Open returns the work folder of a data folder that the caller has to itself, and
// removes the overlays that a crash left. It is errors.NotSupported if a newer agent wrote there.
func Open(dataDir string, cache handler.Cache) (*Folder, error) {
	w := &Folder{dataDir: dataDir, cache: cache, placed: manifestFile{Manifest: model.Manifest{Root: "."}}}
	manifest := filepath.Join(dataDir, manifestName)
	data, err := os.ReadFile(manifest)
	if err == nil {
		if err := manifestFormat.Check(manifest, data); err != nil {
			return nil, err
		}
		err = json.Unmarshal(data, &w.placed)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Annotatef(err, "reading %s, the list of the release's files in the work folder", manifest)
	}
	w.removeOverlays()
	return w, nil
}

// Complete fills in the contents that a message left out because they were sent earlier.
func Complete(files model.WorkFiles, earlier map[string][]byte) model.WorkFiles {
	contents := make(map[string][]byte, len(files.Files))
	for _, file := range files.Files {
		if content, ok := files.Contents[file.SHA256]; ok {
			contents[file.SHA256] = content
		} else if content, ok := earlier[file.SHA256]; ok {
			contents[file.SHA256] = content
		}
	}
	return model.WorkFiles{Root: cmp.Or(files.Root, "."), Files: files.Files, Contents: contents, Large: files.Large}
}

// Want notes the files for Prepare to apply. A release with none leaves the folder as
// it is: it destroys everything, and that may need the scripts and paths that there were.
func (w *Folder) Want(files model.WorkFiles) {
	files = Complete(files, w.contents)
	w.wanted, w.contents = &files, files.Contents
	if len(files.Files) == 0 {
		w.wanted = nil
	}
}

func (w *Folder) manifest() manifestFile {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.placed
}

// Dir returns the folder to run in, with the files that it has now.
func (w *Folder) Dir() (string, error) {
	top := filepath.Join(w.dataDir, workName)
	if err := os.MkdirAll(top, 0o700); err != nil {
		return "", err
	}
	dir := filepath.Join(top, w.manifest().Root)
	return dir, os.MkdirAll(dir, 0o777)
}

// Revision rises whenever a release changes a file that a provider may have read.
func (w *Folder) Revision() int64 { return w.revision.Load() }

// Prepare applies what is wanted, and returns the folder to run in. After an error
// the next call tries again.
func (w *Folder) Prepare(ctx context.Context) (string, error) {
	if w.wanted != nil {
		if err := w.apply(ctx, *w.wanted); err != nil {
			return "", err
		}
		w.wanted = nil
	}
	return w.Dir()
}

// open returns a Root, through which no symlink that a command has left can lead out of the folder.
func (w *Folder) open() (*os.Root, error) {
	top := filepath.Join(w.dataDir, workName)
	if err := os.MkdirAll(top, 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(top)
}

func (w *Folder) apply(ctx context.Context, wanted model.WorkFiles) error {
	if err := validate(wanted); err != nil {
		return err
	}
	work, err := w.open()
	if err != nil {
		return err
	}
	defer work.Close()

	// A file is listed before it is written, so that no crash leaves one unaccounted for.
	earlier := w.placed
	if !slices.Equal(dataFiles(earlier.Files), dataFiles(wanted.Files)) {
		defer w.revision.Add(1)
	}
	both := slices.Concat(earlier.Files, wanted.Files)
	slices.SortStableFunc(both, func(a, b model.File) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.SHA256, b.SHA256)) })
	if err := w.record(model.Manifest{Root: earlier.Root, Files: slices.Compact(both)}, pathsOf(wanted.Files, earlier.isDelivered)); err != nil {
		return err
	}
	kept := make(map[string]bool, len(wanted.Files))
	for _, file := range wanted.Files {
		kept[file.Path] = true
	}
	for _, file := range earlier.Files {
		if kept[file.Path] {
			continue
		}
		// With other content it is no longer what a release put there, but someone's work.
		if sum, _ := inspect(work, file.Path); sum == file.SHA256 {
			if err := w.remove(work, file.Path); err != nil {
				return err
			}
		}
	}
	for _, file := range wanted.Files {
		if !earlier.keeps(work, file) && !holds(work, file) {
			if err := w.place(ctx, work, wanted, file); err != nil {
				return errors.Annotatef(err, "writing %s", file.Path)
			}
		}
	}
	link, err := cwd.Of(filepath.Join(work.Name(), wanted.Root))
	if err := cmp.Or(err, link.Make()); err != nil {
		return err
	}
	return w.record(model.Manifest{Root: wanted.Root, Files: wanted.Files}, pathsOf(wanted.Files, mayBeGenerated))
}

func validate(wanted model.WorkFiles) error {
	inside := func(name string) bool { return filepath.IsLocal(name) && path.Clean(name) == name }
	if !inside(wanted.Root) {
		return errors.NotValidf("the root module's folder %q", wanted.Root)
	}
	for _, file := range wanted.Files {
		if !inside(file.Path) || file.Path == "." {
			return errors.NotValidf("the path %q", file.Path)
		}
		if _, large := wanted.Large[file.SHA256]; large {
			continue
		}
		content, ok := wanted.Contents[file.SHA256]
		if sum := sha256.Sum256(content); !ok || hex.EncodeToString(sum[:]) != file.SHA256 {
			return errors.Errorf("the content of %s is missing or damaged", file.Path)
		}
	}
	return nil
}

// holds reports whether the work folder has a file with this one's content and mode.
func holds(work *os.Root, file model.File) bool {
	sum, executable := inspect(work, file.Path)
	return sum == file.SHA256 && executable == file.Executable
}

// inspect returns an empty sum for anything but a regular file that can be read.
func inspect(work *os.Root, name string) (sum string, executable bool) {
	info, err := work.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := work.Open(name)
	if err != nil {
		return "", false
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", false
	}
	return hex.EncodeToString(hash.Sum(nil)), info.Mode()&0o100 != 0
}

// remove also takes away the folders that it empties, but for the one where programs run.
func (w *Folder) remove(work *os.Root, name string) error {
	if err := work.Remove(name); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "." && dir != w.placed.Root; dir = path.Dir(dir) {
		if info, err := work.Lstat(dir); err != nil || !info.IsDir() || work.Remove(dir) != nil {
			break
		}
	}
	return nil
}

// place writes a file. It waits for the disk only for one that will count as delivered. The others are compared
// by content when a link begins, so one that a crash has damaged is written again.
func (w *Folder) place(ctx context.Context, work *os.Root, wanted model.WorkFiles, file model.File) error {
	content, err := w.contentOf(ctx, wanted, file)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := work.MkdirAll(path.Dir(file.Path), 0o777); err != nil {
		return err
	}
	return w.replace(path.Join(workName, file.Path), content, modeOf(file), mayBeGenerated(file))
}

// contentOf opens one of some files, which it may have to fetch.
func (w *Folder) contentOf(ctx context.Context, files model.WorkFiles, file model.File) (io.ReadCloser, error) {
	if size, large := files.Large[file.SHA256]; large {
		return w.cache.Open(ctx, model.SourceFile{SHA256: file.SHA256, Size: size})
	}
	return io.NopCloser(bytes.NewReader(files.Contents[file.SHA256])), nil
}

func modeOf(file model.File) fs.FileMode {
	if file.Executable {
		return 0o755
	}
	return 0o644
}

func (w *Folder) record(files model.Manifest, delivered []string) error {
	if files.Root == w.placed.Root && slices.Equal(files.Files, w.placed.Files) && slices.Equal(delivered, w.placed.Delivered) {
		return nil
	}
	manifest := manifestFile{manifestFormat, files, delivered}
	data, err := json.Marshal(manifest)
	if err == nil {
		err = w.replace(manifestName, bytes.NewReader(data), 0o600, true)
	}
	if err == nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.placed = manifest
	}
	return err
}

// replace writes a file of the data folder atomically.
func (w *Folder) replace(name string, content io.Reader, mode fs.FileMode, durable bool) error {
	data, err := os.OpenRoot(w.dataDir)
	if err != nil {
		return err
	}
	defer data.Close()
	stage, err := data.OpenFile(stageName, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer stage.Close()
	if _, err := io.Copy(stage, content); err != nil {
		return err
	}
	if err := stage.Chmod(mode); err != nil {
		return err
	}
	if durable {
		if err := stage.Sync(); err != nil {
			return err
		}
	}
	if err := stage.Close(); err != nil {
		return err
	}
	return data.Rename(stageName, name)
}
