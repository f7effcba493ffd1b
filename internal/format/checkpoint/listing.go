package checkpoint

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
)

// Listing describes a checkpoint's files, without their content. Its JSON is a storage format.
type Listing struct {
	// Root is the root module's folder within ReleaseFolder.
	Root string `json:"root"`
	// Files is sorted by path. A deleted file stays in it, so that a use which needs
	// it can be refused by its name.
	Files []File `json:"files"`
	// Metadata is what MetadataFile holds.
	Metadata map[string]string `json:"metadata,omitempty"`
}

// File is one file of a checkpoint.
type File struct {
	Path       string `json:"path"`
	Size       int64  `json:"size,omitempty"`
	SHA256     string `json:"sha256,omitempty"`
	Executable bool   `json:"executable,omitempty"`
	Deleted    bool   `json:"deleted,omitempty"`
	// Parts holds the sums of the pieces in which it is stored, if there are several.
	Parts []string `json:"parts,omitempty"`
}

// Pieces returns the sums of the stored contents that make up the file, in order.
func (f File) Pieces() []string {
	switch {
	case f.Deleted || f.Path == MetadataFile:
		return nil
	case len(f.Parts) > 0:
		return f.Parts
	}
	return []string{f.SHA256}
}

// IsConfiguration reports whether a file is one of the release's.
func IsConfiguration(path string) bool { return strings.HasPrefix(path, ReleaseFolder) }

func (l *Listing) find(path string) (int, bool) {
	return slices.BinarySearchFunc(l.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
}

// Sizes returns the size of each file that is not deleted, and their sum.
func (l *Listing) Sizes() (sizes map[string]int64, total int64) {
	sizes = make(map[string]int64, len(l.Files))
	for _, file := range l.Files {
		if !file.Deleted {
			sizes[file.Path], total = file.Size, total+file.Size
		}
	}
	return sizes, total
}

// Only returns a listing of some of the files.
func (l *Listing) Only(wanted func(path string) bool) Listing {
	files := slices.DeleteFunc(slices.Clone(l.Files), func(f File) bool { return !wanted(f.Path) })
	return Listing{Root: l.Root, Files: files, Metadata: l.Metadata}
}

// Need returns an error that names the first of the needed files which was deleted, if one was.
func (l *Listing) Need(needed func(path string) bool) error {
	for _, file := range l.Files {
		if file.Deleted && needed(file.Path) {
			return invalid("the file %s was deleted from the checkpoint, and this needs it", file.Path)
		}
	}
	return nil
}

// Manifest returns the release's files.
func (l *Listing) Manifest() model.Manifest {
	manifest := model.Manifest{Root: l.Root}
	for _, file := range l.Files {
		if path, ok := strings.CutPrefix(file.Path, ReleaseFolder); ok {
			manifest.Files = append(manifest.Files, model.File{Path: path, SHA256: file.SHA256, Executable: file.Executable})
		}
	}
	return manifest
}

// CheckGlob refuses a glob that is empty, is malformed, or could be taken to leave the checkpoint.
func CheckGlob(glob string) error {
	switch {
	case strings.TrimSpace(glob) == "":
		return invalid("a glob is empty; to delete a whole checkpoint, give none")
	case strings.Contains(glob, "..") || strings.HasPrefix(glob, "/"):
		return invalid("the glob %q must be relative to the checkpoint, and hold no \"..\"", glob)
	case !doublestar.ValidatePattern(glob):
		return invalid("the glob %q is malformed; close each [ and {, or put a \\ before it", glob)
	}
	return nil
}

// Delete deletes the files that match any of the globs, which CheckGlob has passed,
// and returns their paths.
func (l *Listing) Delete(globs []string) (deleted []string) {
	for i, file := range l.Files {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), file.Path) }
		if file.Deleted || !slices.ContainsFunc(globs, matches) {
			continue
		}
		l.Files[i], deleted = File{Path: file.Path, Deleted: true}, append(deleted, file.Path)
		if file.Path == MetadataFile {
			l.Metadata = nil
		}
	}
	return deleted
}

// The limits of one checkpoint's metadata.
const (
	maxKeys       = 100
	maxKeyBytes   = 128
	maxValueBytes = 4096
)

// SetMetadata removes some keys and merges others in. After an error nothing has changed.
func (l *Listing) SetMetadata(set map[string]string, unset []string) error {
	metadata := map[string]string{}
	maps.Copy(metadata, l.Metadata)
	for _, key := range unset {
		delete(metadata, key)
	}
	for _, key := range slices.Sorted(maps.Keys(set)) {
		switch {
		case key == "" || len(key) > maxKeyBytes || !utf8.ValidString(key) || strings.ContainsFunc(key, unicode.IsControl):
			return invalid("%.*q cannot be a key of metadata: use from 1 to %d bytes of text, on one line", maxKeyBytes, key, maxKeyBytes)
		case len(set[key]) > maxValueBytes || !utf8.ValidString(set[key]):
			return invalid("the value of %q must be text of at most %d bytes", key, maxValueBytes)
		}
		metadata[key] = set[key]
	}
	if len(metadata) > maxKeys {
		return invalid("a checkpoint's metadata holds at most %d keys, not %d", maxKeys, len(metadata))
	}
	l.Metadata = metadata
	content := l.metadataContent()
	l.put(File{Path: MetadataFile, Size: int64(len(content)), SHA256: bundle.Sum(content)})
	return nil
}

func (l *Listing) put(file File) {
	if i, found := l.find(file.Path); found {
		l.Files[i] = file
	} else {
		l.Files = slices.Insert(l.Files, i, file)
	}
}

func (l *Listing) metadataContent() []byte {
	if len(l.Metadata) == 0 {
		return []byte("{}\n")
	}
	content, _ := json.MarshalIndent(l.Metadata, "", "  ") // a map of strings always encodes
	return append(content, '\n')
}

// MemoryToOpen returns about how many bytes it takes to put the listed files together, all but the large ones.
func (l Listing) MemoryToOpen() (bytes int64) {
	for _, file := range l.Files {
		if !file.Deleted && (!IsConfiguration(file.Path) || file.Size <= bundle.PieceSize) {
			bytes += 2 * file.Size
		}
	}
	return bytes
}
