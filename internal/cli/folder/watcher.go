package folder

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/vars"
)

// settleDelay is how long a folder must be unchanged before it is read. An editor may truncate or move a
// file while it saves, and that state must not be released.
const settleDelay = 200 * time.Millisecond

// Watcher tells when a file that a release is made from may have changed. It watches folders and not
// files, because editors replace files.
type Watcher struct {
	dir       string
	variables []vars.Flag
	watcher   *fsnotify.Watcher
	complain  func(error)
	warned    bool
}

// NewWatcher returns a watcher that watches nothing yet. It calls complain for the first folder that
// cannot be watched.
func NewWatcher(dir string, variables []vars.Flag, complain func(error)) (*Watcher, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, errors.Annotatef(err, "watching %s", dir)
	}
	return &Watcher{dir: dir, variables: variables, watcher: watcher, complain: complain}, nil
}

// Close stops watching.
func (w *Watcher) Close() { w.watcher.Close() }

// Watch adds the root module's folders and those of the variable files. It works even while the
// configuration does not load.
func (w *Watcher) Watch() {
	w.add(w.dir)
	for _, file := range vars.Files(w.variables) {
		w.add(filepath.Dir(file))
	}
	if b, err := bundle.Collect(w.dir, nil); err == nil { // reading the folder reports the error
		w.WatchBundle(b)
	}
}

// WatchBundle adds every folder that a bundle has a file from.
func (w *Watcher) WatchBundle(b *bundle.Bundle) {
	for _, file := range b.Manifest.Files {
		dir, err := filepath.Rel(filepath.FromSlash(b.Manifest.Root), filepath.Dir(filepath.FromSlash(file.Path)))
		if err == nil {
			w.add(filepath.Join(w.dir, dir))
		}
	}
}

func (w *Watcher) add(dir string) {
	if err := w.watcher.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !w.warned {
		w.warned = true
		w.complain(errors.Annotatef(err, "a save in %s will go unnoticed", dir))
	}
}

// Next returns once something was written, and then nothing more for settleDelay.
func (w *Watcher) Next(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			return nil
		case event := <-w.watcher.Events:
			info, err := os.Stat(event.Name)
			if err == nil && isOwnOutput(info) {
				continue
			}
			if err == nil && info.IsDir() && event.Has(fsnotify.Create) {
				w.add(event.Name)
			}
		case <-w.watcher.Errors: // events were lost, so one may have been a save
		}
		settled = time.After(settleDelay)
	}
}

// isOwnOutput keeps `reeve dev . 2>log` from answering each release with another.
func isOwnOutput(info fs.FileInfo) bool {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(own, info) {
			return true
		}
	}
	return false
}
