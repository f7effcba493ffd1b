package files

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/juju/errors"
	"github.com/moby/sys/mountinfo"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

// maxUnmanagedShown bounds the attribute unmanaged.
const maxUnmanagedShown = 50

func unmanagedValue(names []string) cty.Value {
	if len(names) == 0 {
		return cty.ListValEmpty(cty.String)
	}
	var shown []cty.Value
	for _, name := range names[:min(len(names), maxUnmanagedShown)] {
		shown = append(shown, resource.HostString(name))
	}
	if more := len(names) - len(shown); more > 0 {
		shown = append(shown, cty.StringVal(fmt.Sprintf("(%d more)", more)))
	}
	return cty.ListVal(shown)
}

// sweep is one search for what purge removes. Its maps hold names within the directory.
type sweep struct {
	dir string
	// files holds the directory's own, and folders those that lead to them. made, which is sorted, holds more
	// of its own that are dealt with elsewhere.
	files, folders map[string]bool
	made           []string
	// neighbours holds what other resources manage, and passed every folder and link on the way to one.
	neighbours, passed map[string]bool
}

// unmanaged returns the files, links and folders that are neither the directory's own nor any other resource's.
// They are sorted.
func (t *tree) unmanaged(files, made []string) ([]string, error) {
	if !t.isFolder(".") || t.isNeighbour(".") { // as the folder of an archive is
		return nil, nil
	} else if bundle.IsDataFolder(t.dir) {
		return nil, errors.Errorf("%s is a data folder of Reeve, and cannot be purged", t.dir)
	}
	s := sweep{dir: t.dir, files: map[string]bool{}, folders: withFolders(files), made: made}
	for _, name := range files {
		s.files[name] = true
		delete(s.folders, name)
	}
	s.locate(t.call.Neighbours)
	found, _, err := s.walk(".")
	return sortedSet(found), err
}

// locate finds the neighbours that lie in the directory, by whatever links they are reached.
func (s *sweep) locate(neighbours []string) {
	s.neighbours, s.passed = map[string]bool{}, map[string]bool{}
	top, _ := resolve(s.dir)
	note := func(in map[string]bool, entry string) {
		if name, inside := strings.CutPrefix(entry, top+"/"); inside {
			in[name] = true
		}
	}
	resolved := map[string]string{}
	for _, neighbour := range neighbours {
		folder := filepath.Dir(neighbour)
		if _, known := resolved[folder]; !known {
			var passed []string
			resolved[folder], passed = resolve(folder)
			for _, entry := range passed {
				note(s.passed, entry)
			}
		}
		note(s.neighbours, filepath.Join(resolved[folder], filepath.Base(neighbour)))
	}
}

// walk returns what is to go below a folder, and whether anything stays there.
func (s *sweep) walk(folder string) (found []string, occupied bool, _ error) {
	entries, err := os.ReadDir(filepath.Join(s.dir, folder))
	if resource.IsMissing(err) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		var below []string
		stays := s.isSpared(name, entry)
		if !stays && entry.IsDir() {
			if below, stays, err = s.walk(name); err != nil {
				return nil, false, err
			}
			stays = stays || s.folders[name]
		}
		if stays = stays || s.passed[name]; !stays && !has(s.made, name) {
			found = append(found, name)
		}
		found, occupied = append(found, below...), occupied || stays
	}
	return found, occupied, nil
}

// isSpared reports whether an entry stays, with all that it holds.
func (s *sweep) isSpared(name string, entry fs.DirEntry) bool {
	switch kind := entry.Type(); {
	case s.neighbours[name], s.files[name] && !entry.IsDir(), isDraft(entry.Name()):
		return true
	case kind == fs.ModeSymlink:
		return false
	case !kind.IsRegular() && !kind.IsDir(): // such as a socket, which a program may be serving
		return true
	}
	at := filepath.Join(s.dir, name)
	mounted, _ := mountinfo.Mounted(at) // it fails for an entry that has just gone
	return mounted || entry.IsDir() && bundle.IsDataFolder(at)
}
