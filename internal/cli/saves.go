package cli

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

// quiet is how long a folder must rest before it is read. An editor may truncate
// or move a file while it saves, and that state must not be released.
const quiet = 200 * time.Millisecond

// saves tells when something that a release is made from may have changed. It
// watches folders, because editors replace files.
type saves struct {
	dir       string
	variables []vars.Flag
	watcher   *fsnotify.Watcher
	complain  func(error)
	warned    bool
}

func newSaves(dir string, variables []vars.Flag, complain func(error)) (*saves, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, errors.Annotatef(err, "watching %s", dir)
	}
	return &saves{dir: dir, variables: variables, watcher: watcher, complain: complain}, nil
}

func (s *saves) close() { s.watcher.Close() }

// watch covers the folder even while its configuration does not load.
func (s *saves) watch() {
	s.add(s.dir)
	for _, file := range vars.Files(s.variables) {
		s.add(filepath.Dir(file))
	}
	if b, err := bundle.Collect(s.dir, nil); err == nil { // reading the folder reports the error
		s.watchBundle(b)
	}
}

// watchBundle covers every folder that gave the bundle a file.
func (s *saves) watchBundle(b *bundle.Bundle) {
	seen := map[string]bool{}
	for _, file := range b.Manifest.Files {
		dir, err := filepath.Rel(filepath.FromSlash(b.Manifest.Root), filepath.Dir(filepath.FromSlash(file.Path)))
		if err == nil && !seen[dir] {
			seen[dir] = true
			s.add(filepath.Join(s.dir, dir))
		}
	}
}

func (s *saves) add(dir string) {
	if err := s.watcher.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !s.warned {
		s.warned = true
		s.complain(errors.Annotatef(err, "a save in %s will go unnoticed", dir))
	}
}

// next returns once something was written and the folder has come to rest.
func (s *saves) next(ctx context.Context) error {
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-rested:
			return nil
		case event := <-s.watcher.Events:
			info, err := os.Stat(event.Name)
			if err == nil && isOwnOutput(info) {
				continue
			}
			if err == nil && info.IsDir() && event.Has(fsnotify.Create) {
				s.add(event.Name)
			}
		case <-s.watcher.Errors: // events were lost, so one may have been a save
		}
		rested = time.After(quiet)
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
