package config

import (
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
)

// These are relative to the root module's folder. No file of the user's can lie there.
const (
	// packagesDir has a folder for each call of a fetched module, named by the call's
	// key. OpenTofu uses the same, so path.module is equal in both.
	packagesDir = ".terraform/modules/"
	// packingFile has a dot where no key can.
	packingFile = packagesDir + ".packing.json"
)

// packing is what Pack worked out that a bundle's other files do not show. It is
// stored with releases: add fields freely, but change none.
type packing struct {
	// Modules holds, by key, the calls whose source is not a constant relative path.
	Modules map[string]placement `json:"modules,omitempty"`
	// Folder is path.cwd. It is recorded only if the configuration can see it.
	Folder string `json:"folder,omitempty"`
	// Surveyed is as in funcs.Env, and sorted.
	Surveyed []string `json:"surveyed,omitempty"`
	// LeftOut lists the private files that the release lacks.
	LeftOut bundle.LeftOut `json:"left_out,omitempty"`
}

type placement struct {
	Dir     string `json:"dir"`
	Package string `json:"package,omitempty"` // which version or commit was fetched, for the record
}

func (l *loader) readPacking() {
	content, err := fs.ReadFile(l.config.files, path.Join(l.config.rootDir, packingFile))
	if err == nil {
		err = json.Unmarshal(content, &l.config.packing)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.problems.add(hcl.Range{}, "Unreadable "+packingFile, err.Error()+".")
	}
}

// surveyed is as in funcs.Env. A module's folder is always collected whole.
func (c *Config) surveyed() []string {
	names := slices.Clone(c.packing.Surveyed)
	for _, m := range c.modules {
		if isOutside(m.dir) {
			names = append(names, m.dir)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// isOutside reports whether a clean path leads out of the root module's folder.
func isOutside(name string) bool { return strings.HasPrefix(name+"/", "../") }

// key names a call by its label and those of the calls above it, as in "net.subnets".
func (s *symbol) key() string {
	if caller := s.module.call; caller != nil {
		return caller.key() + "." + s.label()
	}
	return s.label()
}

// loadCalled finds and loads the module that a call names.
func (l *loader) loadCalled(s *symbol) {
	// Asking first keeps Pack from fetching what could not be loaded.
	if !l.admitsCall(s) {
		return
	}
	dir, ok := l.locate(s)
	if !ok {
		return
	}
	for caller := s; caller != nil; caller = caller.module.call {
		if caller.module.dir == dir {
			l.callsItself(s)
			return
		}
	}
	s.call.child = l.loadModule(s.id(), dir, s)
}

func (l *loader) callsItself(s *symbol) {
	l.problems.add(s.call.sourceAt, "Too many modules", "A module may not call itself.")
}

// locate returns a called module's folder, or else adds a problem.
func (l *loader) locate(s *symbol) (dir string, ok bool) {
	if placed, ok := l.config.packing.Modules[s.key()]; ok {
		return placed.Dir, true
	}
	// With an empty context, JSON's strings are read as templates too.
	source, diags := s.call.source.Value(&hcl.EvalContext{})
	if !diags.HasErrors() && source.Type() == cty.String && !source.IsNull() && isRelative(source.AsString()) {
		return l.locateRelative(s, source.AsString())
	}
	if l.place != nil {
		return l.place(s)
	}
	l.problems.add(s.call.sourceAt, "Module is not in the release",
		"The controller fetches nothing. Make the release with `reeve apply`, which fetches modules and adds them.")
	return "", false
}

func isRelative(source string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(source, `\`, "/"), "/")
	return first != source && (first == "." || first == "..")
}

func (l *loader) locateRelative(s *symbol, source string) (dir string, ok bool) {
	if s.call.version != nil {
		l.problems.add(s.call.version.NameRange, "Version on a local module", "Only a registry's module has versions. Remove the argument.")
		return "", false
	}
	dir = path.Join(s.module.dir, strings.ReplaceAll(source, `\`, "/"))
	if key := packageKey(s.module.dir); key != "" && packageKey(dir) != key {
		l.problems.add(s.call.sourceAt, "Module path leaves its package",
			"A fetched module can call by a relative path only what was fetched with it. "+
				"If a source names a folder inside a package, put // between the two.")
		return "", false
	}
	return dir, true
}

// packageKey returns the key of the call whose fetched package holds a path, or "".
func packageKey(name string) string {
	rest, ok := strings.CutPrefix(name, packagesDir)
	if !ok {
		return ""
	}
	key, _, _ := strings.Cut(rest, "/")
	return key
}
