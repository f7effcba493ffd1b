// Package bundle holds the files of a release, addressed by their content. It
// collects them from disk, checks those that arrive from elsewhere, serves them as
// a file system, and normalises source text.
package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// Bundle is a manifest together with the content of its files. It must not be
// changed once it is made, and is then safe for concurrent use.
type Bundle struct {
	Manifest model.Manifest
	// Each content is in one of these, by its SHA-256 in hex.
	Contents map[string][]byte
	Large    map[string]Large
}

// New checks a manifest and the content of each of its files. Content that the
// manifest does not name is left out. Missing content is errors.NotFound, and any
// other fault is errors.NotValid.
func New(manifest model.Manifest, contents map[string][]byte) (*Bundle, error) {
	return (&Bundle{Manifest: manifest, Contents: contents}).Checked()
}

// Checked is New for a bundle that may have large files. Those are not read: whoever added one has checked it.
func (b *Bundle) Checked() (*Bundle, error) {
	manifest := b.Manifest
	if err := CheckManifest(manifest); err != nil {
		return nil, err
	}
	named := &Bundle{Manifest: manifest, Contents: make(map[string][]byte, len(manifest.Files))}
	var size int64
	for _, file := range manifest.Files {
		size += b.Size(file.SHA256)
		if err := CheckSize(len(manifest.Files), size); err != nil {
			return nil, err
		}
		if _, checked := named.Contents[file.SHA256]; checked {
			continue
		}
		content, ok := b.Contents[file.SHA256]
		if large, isLarge := b.Large[file.SHA256]; isLarge && !ok {
			named.AddLarge(file.SHA256, large)
			continue
		} else if !ok {
			return nil, errors.WithType(errors.Errorf("the content of %q is missing from the release", file.Path), errors.NotFound)
		}
		if got := Sum(content); got != file.SHA256 {
			return nil, invalidf("the content of %q has SHA-256 %s, but the manifest says %s", file.Path, got, file.SHA256)
		}
		named.Contents[file.SHA256] = content
	}
	return named, nil
}

// FromFiles makes a bundle from contents by path. Root is the root module's folder.
// Nothing is checked: the paths must be fit for a manifest.
func FromFiles(root string, files map[string]string) *Bundle {
	b := &Bundle{Manifest: model.Manifest{Root: path.Clean(root)}, Contents: map[string][]byte{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		b.add(name, []byte(files[name]), false)
	}
	return b
}

// add appends a file, whose path must sort after all that are there.
func (b *Bundle) add(name string, content []byte, executable bool) {
	sum := Sum(content)
	b.Manifest.Files = append(b.Manifest.Files, model.File{Path: name, SHA256: sum, Executable: executable})
	b.Contents[sum] = content
}

// Sum returns the address of some content: its SHA-256, in hex.
func Sum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Digest identifies the root folder and every file's path, content and mode.
func (b *Bundle) Digest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s\x00", path.Clean(b.Manifest.Root))
	for _, file := range b.Manifest.Files {
		fmt.Fprintf(hash, "%s\x00%s\x00%t\x00", file.Path, file.SHA256, file.Executable)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// CheckManifest reports, as errors.NotValid, a manifest that does not describe one
// tree of files. The files of one that passes can all be written below one folder.
// The zero Manifest passes.
func CheckManifest(manifest model.Manifest) error {
	if len(manifest.Files) == 0 && manifest.Root == "" {
		return nil
	}
	if manifest.Root != "." && !validPath(manifest.Root) {
		return invalidf("the manifest's root folder %q is not a clean relative path", manifest.Root)
	}
	if err := CheckSize(len(manifest.Files), 0); err != nil {
		return err
	}
	// A path sorts after every path that is a prefix of it, so one pass finds every clash.
	files := make(map[string]bool, len(manifest.Files))
	previous := ""
	for _, file := range manifest.Files {
		switch {
		case !validPath(file.Path):
			return invalidf("the manifest lists %q, which is not a clean relative path", file.Path)
		case !ValidSum(file.SHA256):
			return invalidf("the manifest's SHA-256 of %q is not 64 lower-case hex digits", file.Path)
		case file.Path == previous:
			return invalidf("the manifest lists %q twice", file.Path)
		case file.Path < previous:
			return invalidf("the manifest is not sorted by path: %q comes after %q", file.Path, previous)
		}
		if above, ok := fileAtOrAbove(files, path.Dir(file.Path)); ok {
			return invalidf("the manifest lists %q both as a file and as the folder of %q", above, file.Path)
		}
		files[file.Path], previous = true, file.Path
	}
	if above, ok := fileAtOrAbove(files, manifest.Root); ok {
		return invalidf("the manifest lists %q as a file, but its root folder is %q", above, manifest.Root)
	}
	return nil
}

func fileAtOrAbove(files map[string]bool, name string) (string, bool) {
	for ; name != "."; name = path.Dir(name) {
		if files[name] {
			return name, true
		}
	}
	return "", false
}

// maxPathLength is Linux's PATH_MAX: no agent could write a longer path.
const maxPathLength = 4096

func validPath(name string) bool {
	return name != "." && len(name) <= maxPathLength && fs.ValidPath(name) && !strings.ContainsRune(name, 0)
}

// ValidSum reports whether a text is spelt as Sum would.
func ValidSum(sum string) bool {
	return len(sum) == 2*sha256.Size && strings.Trim(sum, "0123456789abcdef") == ""
}

func invalidf(format string, args ...any) error {
	return errors.WithType(errors.Errorf(format, args...), errors.NotValid)
}
