package bundle

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// Collect reads a bundle from disk: the tree of the root module's folder dir, and
// the files and folders that extra names relative to dir. If one of those starts
// with ../, the manifest's Root is dir's place below the highest folder reached.
//
// Symbolic links are followed. These are left out: .git, .terraform, state files,
// Reeve's data folders, what dir's .terraformignore names, anything that is neither
// a file nor a folder, and variable files unless extra names the file itself.
// Naming any of the others in extra is an error, and so is hiding a configuration
// file of dir or of a folder in extra. An extra that does not exist is passed over:
// whatever needs it can say so, with its place in the configuration.
func Collect(dir string, extra []string) (*Bundle, error) {
	return collect(dir, extra, nil)
}

// source is a file on disk that belongs in the bundle.
type source struct {
	size       int64
	executable bool
}

// collector finds the files of a bundle. Its names have slashes and are relative to
// the root module's folder.
type collector struct {
	dir     string   // as the user wrote it, for messages
	real    string   // absolute and free of links, so that .. means what it does to the OS
	place   []string // the elements of real
	ignored rules
	private *privateFilter // nil if no file is private
	files   map[string]source
	folders int // how many were entered
}

func collect(dir string, extra []string, private *privateFilter) (*Bundle, error) {
	c := &collector{dir: dir, private: private, files: map[string]source{}}
	info, err := c.openRoot()
	if err != nil {
		return nil, err
	}
	if err := c.walk(".", []fs.FileInfo{info}); err != nil {
		return nil, err
	}
	up := 0
	for _, name := range extra {
		name = path.Clean(filepath.ToSlash(name))
		levels, _ := splitUp(name)
		if path.IsAbs(name) || levels > len(c.place) {
			return nil, invalidf("%s cannot be part of a release: name it by a relative path from %s", name, dir)
		}
		info, err := os.Stat(c.onDisk(name))
		if leadsNowhere(err) {
			continue
		}
		if err != nil {
			return nil, c.unreadable(name, err)
		}
		if err := c.addExtra(c.shortest(name), info); err != nil {
			return nil, err
		}
		// Even a path that comes back into the folder needs the folders that it passes.
		up = max(up, levels)
	}
	if err := checkFound(dir, c.files); err != nil {
		return nil, err
	}
	if private != nil {
		private.forget(c.files)
	}
	return c.read(path.Clean(path.Join(c.place[len(c.place)-up:]...)))
}

// openRoot locates the root module's folder and reads its .terraformignore.
func (c *collector) openRoot() (fs.FileInfo, error) {
	info, err := os.Stat(c.dir)
	if err != nil {
		return nil, c.unreadable(".", err)
	}
	if !info.IsDir() {
		return nil, invalidf("%s is not a folder; name the folder that holds the configuration", c.dir)
	}
	if c.real, err = realPath(c.dir); err != nil {
		return nil, c.unreadable(".", err)
	}
	c.place = strings.FieldsFunc(filepath.ToSlash(c.real), func(r rune) bool { return r == '/' })
	if c.isDataFolder(".") {
		return nil, invalidf("%s is a Reeve data folder, which holds keys and must not be released; keep the configuration in a folder of its own", c.dir)
	}
	if _, err := os.Lstat(c.onDisk(ignoreFile)); errors.Is(err, fs.ErrNotExist) {
		return info, nil
	}
	content, err := c.readFile(ignoreFile)
	if err != nil {
		return nil, err
	}
	c.ignored, err = parseRules(c.shown(ignoreFile), content)
	return info, err
}

// walk adds what a folder holds. Ancestors runs from the folder that was asked for to
// this one.
func (c *collector) walk(folder string, ancestors []fs.FileInfo) error {
	// Links can make a small tree look endless, so the search itself has a bound. It
	// lies well past the limit, for the error to name the true offenders.
	c.folders++
	if c.folders+len(c.files) > 10*limit.ReleaseFiles.Int() {
		if err := checkFound(c.dir, c.files); err != nil {
			return err
		}
		return invalidf("%s holds too many folders, such as %s; list those that the configuration does not need in %s",
			c.dir, c.shown(folder), ignoreFile)
	}
	entries, err := os.ReadDir(c.onDisk(folder))
	if err != nil {
		return c.unreadable(folder, err)
	}
	if c.private != nil && c.needsOwnIgnores(folder, len(ancestors) == 1, entries) {
		c.private.askGit(c.onDisk(folder))
	}
	for _, entry := range entries {
		if name := c.shortest(path.Join(folder, entry.Name())); name != "." {
			if err := c.visit(name, entry, ancestors); err != nil {
				return err
			}
		}
	}
	return nil
}

// needsOwnIgnores reports whether git must be asked about this folder, because its answers about others do
// not cover it: this is the root, lies outside it, is a link, or is another repository.
func (c *collector) needsOwnIgnores(folder string, askedFor bool, entries []fs.DirEntry) bool {
	if up, _ := splitUp(folder); folder == "." || askedFor && up > 0 {
		return true
	}
	_, err := os.Readlink(c.onDisk(folder))
	return err == nil || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" })
}

func (c *collector) visit(name string, entry fs.DirEntry, ancestors []fs.FileInfo) error {
	info, statErr := os.Stat(c.onDisk(name))
	isFolder := entry.IsDir() || statErr == nil && info.IsDir()
	if c.neverReleased(name, isFolder, entry.Type()&fs.ModeSymlink != 0) != "" || !isFolder && isVariableFile(name) {
		return nil
	}
	isModuleFile := len(ancestors) == 1 && !isFolder && isConfiguration(name)
	if r, hidden := c.ignored.hiding(name, isFolder); hidden {
		if isModuleFile {
			return invalidf("%s:%d: %q hides %s, and a release without that file would destroy what it declares; change the pattern, or remove the file",
				c.shown(ignoreFile), r.line, r.text, name)
		}
		return nil
	}
	switch {
	case statErr != nil && isConfiguration(name):
		return c.unreadable(name, statErr)
	case leadsNowhere(statErr):
		return nil // a link to nothing, such as an editor's lock, or a file that has just gone
	case statErr != nil:
		return c.unreadable(name, statErr)
	case isFolder && (c.isDataFolder(name) || slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) })):
		return nil
	case c.private != nil && !isModuleFile && name != lockFile && c.private.leavesOut(name, c.onDisk(name), info):
		return nil
	case isFolder:
		return c.walk(name, append(ancestors, info))
	case info.Mode().IsRegular():
		return c.addFile(name, info)
	case isConfiguration(name):
		return c.notRegular(name)
	}
	return nil
}

// addExtra adds a file or folder that the configuration asks for by name. Leaving
// it out silently could hide a whole module, so each exclusion is an error here.
func (c *collector) addExtra(name string, info fs.FileInfo) error {
	if _, ok := c.files[name]; ok || name == "." {
		return nil
	}
	for at, isFolder := name, info.IsDir(); at != "." && path.Base(at) != ".."; at, isFolder = path.Dir(at), true {
		if kind := c.neverReleased(at, isFolder, true); kind != "" {
			return invalidf("%s cannot be part of a release: %s is %s", c.shown(name), c.shown(at), kind)
		}
		if r, hidden := c.ignored.hiding(at, isFolder); hidden {
			return invalidf("%s:%d: %q hides %s, which the configuration needs; change the pattern", c.shown(ignoreFile), r.line, r.text, name)
		}
		if isFolder && c.isDataFolder(at) {
			return invalidf("%s cannot be part of a release: %s is a Reeve data folder", c.shown(name), c.shown(at))
		}
	}
	switch {
	case info.IsDir():
		return c.walk(name, []fs.FileInfo{info})
	case info.Mode().IsRegular():
		return c.addFile(name, info)
	}
	return c.notRegular(name)
}

func (c *collector) addFile(name string, info fs.FileInfo) error {
	if _, rest := splitUp(name); !validPath(rest) {
		return invalidf("the name of %q is not valid UTF-8; rename it, or list it in %s", c.shown(name), ignoreFile)
	}
	c.files[name] = source{size: info.Size(), executable: info.Mode()&0o100 != 0}
	return nil
}

// read loads the files that were found, and places them below root. Large ones are only hashed.
func (c *collector) read(root string) (*Bundle, error) {
	names := make(map[string]string, len(c.files))
	for name := range c.files {
		names[path.Join(root, name)] = name
	}
	b := FromFiles(root, nil)
	for _, placed := range slices.Sorted(maps.Keys(names)) {
		name := names[placed]
		if c.files[name].size > PieceSize {
			sum, large, err := c.hashFile(name)
			if err != nil {
				return nil, err
			}
			b.Manifest.Files = append(b.Manifest.Files, model.File{Path: placed, SHA256: sum, Executable: c.files[name].executable})
			b.AddLarge(sum, large)
			continue
		}
		content, err := c.readFile(name)
		if err != nil {
			return nil, err
		}
		b.add(placed, content, c.files[name].executable)
	}
	if err := CheckManifest(b.Manifest); err != nil {
		return nil, err
	}
	return b, nil
}

// shortest gives one file one name, however far up its path goes before it comes back.
func (c *collector) shortest(name string) string {
	if up, _ := splitUp(name); up == 0 {
		return name
	}
	short, _ := filepath.Rel(c.real, c.onDisk(name)) // cannot fail: both are absolute
	return filepath.ToSlash(short)
}

// splitUp splits a clean path into the number of its leading .. elements and the rest.
func splitUp(name string) (up int, rest string) {
	for name == ".." || strings.HasPrefix(name, "../") {
		up, name = up+1, name[min(len(name), 3):]
	}
	return up, name
}
