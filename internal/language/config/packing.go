package config

import (
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
)

// These are relative to the root module's folder. No file of the user's can lie there.
const (
	// PackagesDir has a folder for each call of a fetched module, named by the call's
	// key. OpenTofu uses the same, so path.module is equal in both.
	PackagesDir = ".terraform/modules/"
	// PackingFile holds the Packing. Its name starts with a dot, so it cannot clash with a call's key.
	PackingFile = PackagesDir + ".packing.json"
)

// Packing is what package pack worked out and a bundle's other files do not show. It is stored with
// releases: fields may be added, but no tag may change.
type Packing struct {
	// Modules holds, by Symbol.CallKey, the calls whose source is not a constant relative path.
	Modules map[string]ModuleLocation `json:"modules,omitempty"`
	// Folder is the root module's folder on the machine that made the release. It is recorded only if the
	// configuration can see path.cwd, or reads another state.
	Folder string `json:"folder,omitempty"`
	// Root goes with Folder, and is the manifest's. The first version did not record it.
	Root string `json:"root,omitempty"`
	// Searched lists, sorted, the paths outside the root module's folder at which files were looked for.
	// See funcs.Env.
	Searched []string `json:"surveyed,omitempty"`
	// LeftOut lists the private files that the release lacks.
	LeftOut bundle.LeftOut `json:"left_out,omitempty"`
}

// Top returns the folder that holds all of the release's files, if the root module lies in the given one.
func (p Packing) Top(rootModule string) string {
	for root := path.Clean(p.Root); root != path.Dir(root); root = path.Dir(root) {
		rootModule = path.Dir(rootModule)
	}
	return rootModule
}

// ModuleLocation says where in the bundle a called module lies.
type ModuleLocation struct {
	Dir     string `json:"dir"`
	Package string `json:"package,omitempty"` // which version or commit was fetched, for the record
}

// ReadPacking returns the Packing of a release's files. It is empty if they have none.
func ReadPacking(files fs.FS, rootDir string) (packing Packing, err error) {
	content, err := fs.ReadFile(files, path.Join(rootDir, PackingFile))
	if err == nil {
		err = json.Unmarshal(content, &packing)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return packing, err
}

func (l *loader) readPacking() {
	var err error
	if l.config.Packing, err = ReadPacking(l.config.Files, l.config.RootDir); err != nil {
		l.problems.Add(hcl.Range{}, "Unreadable "+PackingFile, err.Error()+".")
	}
}

// SearchedPaths returns the value for funcs.Env.Searched. It includes the folders of modules outside the
// root's, since a module's folder is always collected whole.
func (c *Config) SearchedPaths() []string {
	names := slices.Clone(c.Packing.Searched)
	for _, m := range c.Modules {
		if IsOutside(m.Dir) {
			names = append(names, m.Dir)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// PackageKey returns the key of the call whose fetched package holds a path, or "".
func PackageKey(name string) string {
	rest, ok := strings.CutPrefix(name, PackagesDir)
	if !ok {
		return ""
	}
	key, _, _ := strings.Cut(rest, "/")
	return key
}
