package config

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
)

// Fetcher gets the modules that are not called by a relative path.
type Fetcher interface {
	// Fetch returns the package that holds a module, with the module's folder as its
	// Root, and says which version or commit that is. Version may be empty.
	Fetch(ctx context.Context, source, version string) (files *bundle.Bundle, description string, err error)
}

// PackOptions is what Pack may draw on beside the disk. Any field may be nil.
type PackOptions struct {
	Modules Fetcher
	// Variables returns the values that are given for the root module's variables, whose
	// types are as from Config.VariableTypes. A Pack that succeeds has called it exactly once.
	Variables func(types map[string]cty.Type) (map[string]model.Value, error)
	// VariableFiles names the files from which those values were read.
	VariableFiles []string
}

// Pack collects the bundle of the root module in dir and loads it. The bundle has
// dir's tree, every module that is called, and the files outside those that a file
// function names by a path which needs only variables and locals. Of the files that are
// private, as bundle.Private defines that, it has only those that the configuration names.
// Nothing is written to dir.
func Pack(ctx context.Context, dir string, options PackOptions) (*bundle.Bundle, *Config, error) {
	p := &packer{
		PackOptions: options, dir: dir, extra: map[string]bool{}, surveyed: map[string]bool{},
		placements: map[string]placement{}, packages: map[string]*bundle.Bundle{},
		private: bundle.Private{VariableFiles: options.VariableFiles},
	}
	// Loading shows what else is needed, which may need more in turn. Nothing is ever
	// taken back, so the rounds end.
	var loaded string
	var config *Config
	var refusal error
	for {
		b, err := p.collect(ctx)
		if err != nil {
			return nil, nil, err
		}
		if len(configurationFiles(b.FS(), path.Clean(b.Manifest.Root))) == 0 {
			return nil, nil, errors.NewNotValid(nil, fmt.Sprintf("No configuration: %s has no .tf, .tofu or .tf.json file, so nothing was changed.", dir))
		}
		before := p.size()
		if digest := b.Digest(); digest != loaded {
			loaded = digest
			config, refusal = p.load(ctx, b)
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		switch {
		case p.size() > before:
			continue
		case refusal != nil:
			return nil, nil, refusal
		}
		if p.given(config.root); p.variablesErr != nil {
			return nil, nil, p.variablesErr
		}
		return b, config, nil
	}
}

// packer holds what the rounds of one Pack have found. Its paths are relative to dir.
type packer struct {
	PackOptions
	dir string
	// earlier holds the last round's configuration, whose files need not be parsed again.
	earlier []*Config

	folder     string          // absolute; set once the configuration is found to ask for it
	extra      map[string]bool // for bundle.Collect
	surveyed   map[string]bool
	placements map[string]placement      // by key
	packages   map[string]*bundle.Bundle // by key
	private    bundle.Private
	leftOut    bundle.LeftOut // of the last round's bundle

	variablesRead bool
	variables     map[string]model.Value
	variablesErr  error
}

func (p *packer) size() int {
	return len(p.extra) + len(p.surveyed) + len(p.placements) + len(p.folder) + len(p.private.Named)
}

func (p *packer) given(root *module) map[string]model.Value {
	if !p.variablesRead && p.Variables != nil {
		p.variablesRead = true
		p.variables, p.variablesErr = p.Variables((&Config{root: root}).VariableTypes())
	}
	return p.variables
}

// collect makes the bundle of all that is known to be needed.
func (p *packer) collect(ctx context.Context) (b *bundle.Bundle, err error) {
	b, p.leftOut, err = p.private.Collect(ctx, p.dir, slices.Sorted(maps.Keys(p.extra)))
	if err != nil || len(p.placements)+len(p.surveyed)+len(p.folder)+len(p.leftOut) == 0 {
		return b, errors.Trace(err)
	}
	add := func(more *bundle.Bundle, at string) {
		for _, file := range more.Manifest.Files {
			file.Path = path.Join(b.Manifest.Root, at, file.Path)
			b.Manifest.Files = append(b.Manifest.Files, file)
		}
		maps.Copy(b.Contents, more.Contents)
	}
	for key, files := range p.packages {
		if origin := p.placements[key].Package; filepath.IsAbs(origin) { // it is a folder of the user's too
			files = p.private.Trim(ctx, files, origin, packagesDir+key, p.leftOut)
		}
		add(files, packagesDir+key)
	}
	record, err := json.MarshalIndent(packing{
		Modules: p.placements, Folder: p.folder, Surveyed: slices.Sorted(maps.Keys(p.surveyed)), LeftOut: p.leftOut,
	}, "", "  ")
	if err != nil {
		return nil, errors.Trace(err)
	}
	add(bundle.FromFiles(".", map[string]string{packingFile: string(record)}), ".")
	slices.SortFunc(b.Manifest.Files, func(a, b model.File) int { return strings.Compare(a.Path, b.Path) })
	b, err = bundle.New(b.Manifest, b.Contents)
	return b, errors.Annotate(err, "adding the fetched modules, each call with its whole package")
}

// load loads a bundle, and notes what it lacks.
func (p *packer) load(ctx context.Context, b *bundle.Bundle) (*Config, error) {
	l := newLoader(b, p.earlier)
	before := p.size()
	var e *early
	evaluator := func() *early { // not before the loader has read the packing
		if e == nil {
			e = newEarly(l.config, p.given)
		}
		return e
	}
	l.place = func(s *symbol) (string, bool) { return p.place(ctx, l, evaluator(), s) }
	config, err := l.load()
	p.earlier = []*Config{l.config}
	// Naming a module's folder, even one that is there, makes it an error for
	// .terraformignore to hide a file of that module.
	for _, m := range l.config.modules {
		p.want(m.dir)
	}
	if err != nil {
		return nil, err
	}
	config.root.walk(func(m *module) {
		for _, s := range m.ordered {
			s.eachReading(func(r *reads, where site) {
				if err == nil && r.asksForFolder() {
					p.folder, err = filepath.Abs(p.dir)
				}
				for _, call := range r.calls {
					if funcs.ReadsFiles(call.Name) && len(call.Args) > 0 {
						p.survey(config, evaluator(), where.module, call)
					}
				}
			})
		}
	})
	// While files are still arriving, paths that are read from them would pass for unknown.
	if len(p.leftOut) > 0 && p.size() == before {
		p.namePrivateFiles(config, evaluator())
	}
	return config, errors.Trace(err)
}

func (r *reads) asksForFolder() bool {
	return slices.ContainsFunc(r.references, func(ref reference) bool { return ref.name == "path.cwd" }) ||
		slices.ContainsFunc(r.calls, func(call *hclsyntax.FunctionCallExpr) bool { return strings.HasSuffix(call.Name, "abspath") })
}

// onDisk does not clean the path, since dir may be a link.
func (p *packer) onDisk(name string) string { return p.dir + string(filepath.Separator) + name }

// want asks for a file or folder of the user's.
func (p *packer) want(name string) {
	if name != "." && p.packages[packageKey(name)] == nil {
		p.extra[name] = true
	}
}

// place works out a call's source, and fetches it if it is not a relative path. A
// package's files arrive with the next round.
func (p *packer) place(ctx context.Context, l *loader, e *early, s *symbol) (dir string, ok bool) {
	source, ok := p.text(l, e, s, "source", s.call.source)
	if !ok {
		return "", false
	}
	if isRelative(source) {
		if dir, ok = l.locateRelative(s, source); ok {
			p.placements[s.key()] = placement{Dir: dir}
		}
		return dir, ok
	}
	var version string
	if s.call.version != nil {
		if version, ok = p.text(l, e, s, "version", s.call.version.Expr); !ok {
			return "", false
		}
	}
	summary := fmt.Sprintf("Cannot fetch module %q", s.label())
	if p.Modules == nil {
		l.problems.add(s.call.sourceAt, summary, "Only a path that starts with ./ or ../ can be used here.")
		return "", false
	}
	files, description, err := p.Modules.Fetch(ctx, source, version)
	if err != nil {
		l.problems.add(s.call.sourceAt, summary, err.Error())
		return "", false
	}
	for caller := s.module.call; caller != nil; caller = caller.module.call {
		if above := p.packages[caller.key()]; above != nil && above.Digest() == files.Digest() {
			l.callsItself(s)
			return "", false
		}
	}
	dir = path.Join(packagesDir+s.key(), files.Manifest.Root)
	p.packages[s.key()], p.placements[s.key()] = files, placement{Dir: dir, Package: description}
	return dir, true
}

// text works out a call's source or version. Null is empty.
func (p *packer) text(l *loader, e *early, s *symbol, name string, expr hcl.Expression) (string, bool) {
	value, diags := e.evaluate(s.module, expr)
	value, err := convert.Convert(value, cty.String)
	var detail string
	switch {
	case p.variablesErr != nil: // the defaults that stood in could name the wrong module
		detail = "The variables cannot be read: " + p.variablesErr.Error()
	case !l.problems.take(diags):
		return "", false
	case err != nil:
		detail = "It must be a string."
	case !value.IsKnown():
		detail = "It must be known before anything is deployed, so it may use only constants, variables that have a value, and locals made of those."
	case value.IsMarked():
		detail = "It must not be sensitive, since it is shown and recorded."
	case value.IsNull():
		return "", true
	default:
		return value.AsString(), true
	}
	l.problems.add(expr.Range(), "Invalid module "+name, detail)
	return "", false
}

// survey asks for what a call of a file function looks at, if that can be worked out.
func (p *packer) survey(config *Config, e *early, m *module, call *hclsyntax.FunctionCallExpr) {
	argument := func(i int) (string, bool) {
		value, _ := e.evaluate(m, call.Args[i])
		value, _ = value.Unmark()
		if value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
			return "", false
		}
		return value.AsString(), true
	}
	name, ok := argument(0)
	if !ok || path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return
	}
	name = path.Clean(name)
	if strings.TrimPrefix(call.Name, "core::") == "fileset" && len(call.Args) == 2 {
		// Only the folder in which the pattern starts is needed, which may be far less.
		pattern, known := argument(1)
		if !known {
			pattern = "*"
		} else {
			p.name(path.Join(name, pattern))
		}
		if name, pattern = doublestar.SplitPattern(path.Join(name, pattern)); strings.Contains(pattern, "tfvars") {
			// A variable file is collected only by its own name.
			matches, _ := doublestar.Glob(os.DirFS(p.onDisk(name)), pattern, doublestar.WithFilesOnly())
			for _, match := range matches {
				p.want(path.Join(name, match))
			}
		}
	} else if _, err := fs.Stat(config.files, path.Join(config.rootDir, name)); err == nil {
		return
	} else if info, err := os.Stat(p.onDisk(name)); err == nil && info.IsDir() {
		return // the function refuses it
	} else {
		p.name(bundle.QuoteGlob(name))
	}
	// Even inside the folder: to leave out what is asked for by name is an error, not a "no".
	p.want(name)
	if isOutside(name) {
		p.surveyed[name] = true
	}
}
