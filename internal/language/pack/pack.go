// Package pack turns a folder on the user's machine, or in a checkout of a commit, into a bundle that
// holds all that its configuration needs. Whatever runs a release reads no other file, and fetches nothing.
//
// What a configuration needs shows only when it is loaded, and a module that is fetched may call
// further ones. So packing goes in rounds: collect what is known to be needed, load that, note
// what is missing, and start again until a round finds nothing new. To work out a module's source
// or a file's path, it evaluates constants, variables and locals on its own (early.go).
package pack

import (
	"cmp"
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
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// Options is what Folder may use besides the disk. Any field may be nil.
type Options struct {
	Modules Fetcher
	// Variables returns the values that are given for the root module's variables, whose
	// types are as from Module.VariableTypes. If Folder succeeds, it has called this exactly once.
	Variables func(types map[string]cty.Type) (map[string]model.Value, error)
	// VariableFiles names the files from which those values were read.
	VariableFiles []string
	// InCheckout, if set, is the folder's path from the top of a checkout, free of links, such as ".". Nothing
	// above that top is read. The caller must have made sure that no link leads out, and that Modules reads no disk.
	InCheckout string
}

// Folder collects the bundle of the root module in dir and loads it. The bundle has
// dir's tree, every module that is called, and the files outside those that a file
// function or an argument names by a path which needs only variables and locals. Of the files that are
// private, as bundle.Private defines that, it has only those that the configuration names.
// Nothing is written to dir.
func Folder(ctx context.Context, dir string, options Options) (*bundle.Bundle, *config.Config, error) {
	p := &packer{
		Options: options, dir: dir, extra: map[string]bool{}, searched: map[string]bool{},
		placements: map[string]config.ModuleLocation{}, packages: map[string]*bundle.Bundle{}, // by the call's key
		private: bundle.Private{VariableFiles: options.VariableFiles, Committed: options.InCheckout != ""},
	}
	// Loading shows what else is needed, which may need more in turn. Nothing is ever
	// taken back, so the rounds end.
	var loaded string
	var cfg *config.Config
	var refusal error
	for {
		b, err := p.collect(ctx)
		if err != nil {
			return nil, nil, err
		}
		if len(config.ConfigurationFiles(b.FS(), path.Clean(b.Manifest.Root))) == 0 {
			return nil, nil, errors.NewNotValid(nil, fmt.Sprintf("No configuration: %s has no .tf, .tofu or .tf.json file, so nothing was changed.", dir))
		}
		before := p.progress()
		if digest := b.Digest(); digest != loaded {
			loaded = digest
			cfg, refusal = p.load(ctx, b)
		}
		if err := cmp.Or(ctx.Err(), p.outsideErr); err != nil {
			return nil, nil, err
		}
		switch {
		case p.progress() > before:
			continue
		case refusal != nil:
			return nil, nil, refusal
		}
		p.readVariables(cfg.Root)
		if p.variablesErr != nil {
			return nil, nil, p.variablesErr
		}
		return b, cfg, nil
	}
}

// packer holds what the rounds of one call of Folder have found. Its paths are relative to dir.
type packer struct {
	Options
	dir string
	// earlier holds the last round's configuration, whose files need not be parsed again.
	earlier *config.Config

	folder     string                           // absolute; set once the configuration is found to ask for it
	extra      map[string]bool                  // the files and folders to collect besides dir's own tree
	searched   map[string]bool                  // for config.Packing.Searched
	placements map[string]config.ModuleLocation // by key
	packages   map[string]*bundle.Bundle        // the fetched packages, by the call's key
	private    bundle.Private
	leftOut    bundle.LeftOut // of the last round's bundle
	outsideErr error          // set once a path has left the checkout

	variablesRead bool
	variables     map[string]model.Value
	variablesErr  error
}

// progress returns a number that rises whenever a round finds something new.
func (p *packer) progress() int {
	return len(p.extra) + len(p.searched) + len(p.placements) + len(p.folder) + len(p.private.Named)
}

// readVariables returns the values of the root module's variables. It reads them on the first call.
func (p *packer) readVariables(root *config.Module) map[string]model.Value {
	if !p.variablesRead && p.Variables != nil {
		p.variablesRead = true
		p.variables, p.variablesErr = p.Variables(root.VariableTypes())
	}
	return p.variables
}

// collect makes the bundle of all that is known to be needed.
func (p *packer) collect(ctx context.Context) (b *bundle.Bundle, err error) {
	b, p.leftOut, err = p.private.Collect(ctx, p.dir, slices.Sorted(maps.Keys(p.extra)))
	if err != nil || len(p.placements)+len(p.searched)+len(p.folder)+len(p.leftOut) == 0 {
		return b, errors.Trace(err)
	}
	add := func(more *bundle.Bundle, at string) {
		for _, file := range more.Manifest.Files {
			file.Path = path.Join(b.Manifest.Root, at, file.Path)
			b.Manifest.Files = append(b.Manifest.Files, file)
		}
		maps.Copy(b.Contents, more.Contents)
		for sum, large := range more.Large {
			b.AddLarge(sum, large)
		}
	}
	for key, files := range p.packages {
		if origin := p.placements[key].Package; filepath.IsAbs(origin) { // it is a folder of the user's too
			files = p.private.Trim(ctx, files, origin, config.PackagesDir+key, p.leftOut)
		}
		add(files, config.PackagesDir+key)
	}
	packing := config.Packing{Modules: p.placements, Searched: slices.Sorted(maps.Keys(p.searched)), LeftOut: p.leftOut}
	if p.folder != "" {
		packing.Folder, packing.Root = p.folder, b.Manifest.Root
	}
	record, err := json.MarshalIndent(packing, "", "  ")
	if err != nil {
		return nil, errors.Trace(err)
	}
	add(bundle.FromFiles(".", map[string]string{config.PackingFile: string(record)}), ".")
	slices.SortFunc(b.Manifest.Files, func(a, b model.File) int { return strings.Compare(a.Path, b.Path) })
	b, err = b.Checked()
	return b, errors.Annotate(err, "adding the fetched modules, each call with its whole package")
}

// load loads a bundle, and notes what it lacks.
func (p *packer) load(ctx context.Context, b *bundle.Bundle) (*config.Config, error) {
	before := p.progress()
	var e *earlyEvaluator
	evaluator := func(cfg *config.Config) *earlyEvaluator { // it is made once the loader has read the packing
		if e == nil {
			e = newEarlyEvaluator(cfg, p.readVariables)
		}
		return e
	}
	cfg, err := config.LoadIncomplete(b, p.earlier, func(partial *config.Config, s *config.Symbol, problems *problem.List) (string, bool) {
		return p.locate(ctx, evaluator(partial), s, problems)
	})
	p.earlier = cfg
	// Naming a module's folder, even one that is there, makes it an error for
	// .terraformignore to hide a file of that module.
	for _, m := range cfg.Modules {
		p.want(m.Dir)
	}
	if err != nil {
		return nil, err
	}
	cfg.Root.Walk(func(m *config.Module) {
		for _, s := range m.Ordered {
			// No release holds a state file, so the agent follows a relative path to one from this folder.
			if err == nil && s.Kind == config.ResourceSymbol && s.Resource.TypeName == model.RemoteStateType {
				p.folder, err = p.absoluteFolder()
			}
			s.EachReads(func(r *config.Reads, where config.Site) {
				if err == nil && asksForFolder(r) {
					p.folder, err = p.absoluteFolder()
				}
				for _, call := range r.Calls {
					if funcs.ReadsFiles(call.Name) && len(call.Args) > 0 {
						p.wantArgument(cfg, evaluator(cfg), where.Module, call)
					}
				}
			})
		}
	})
	// While files are still arriving, paths that are read from them would pass for unknown.
	if p.progress() == before && (len(p.leftOut) > 0 || p.mayLeadOutside(cfg)) {
		texts := findTexts(cfg, evaluator(cfg))
		p.includeNamedFiles(cfg, texts)
		p.wantOutsidePaths(cfg, texts)
	}
	return cfg, errors.Trace(err)
}

// asksForFolder reports whether expressions can see the absolute path of the root module's folder.
func asksForFolder(r *config.Reads) bool {
	return slices.ContainsFunc(r.References, func(ref config.Reference) bool { return ref.Name == "path.cwd" }) ||
		slices.ContainsFunc(r.Calls, func(call *hclsyntax.FunctionCallExpr) bool { return strings.HasSuffix(call.Name, "abspath") })
}

// onDisk returns the path at which to open a name. It does not clean it, since dir may be a link.
func (p *packer) onDisk(name string) string { return p.dir + string(filepath.Separator) + name }

// want has the next round collect a file or folder from the user's disk.
func (p *packer) want(name string) {
	if name != "." && p.packages[config.PackageKey(name)] == nil && !p.refuseOutside(name) {
		p.extra[name] = true
	}
}

// wantArgument has the next round collect what a call of a file function looks at, if its path can be
// worked out.
func (p *packer) wantArgument(cfg *config.Config, e *earlyEvaluator, m *config.Module, call *hclsyntax.FunctionCallExpr) {
	argument := func(i int) (string, bool) {
		value, _ := e.evaluate(m, call.Args[i])
		value, _ = value.Unmark()
		if value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
			return "", false
		}
		return value.AsString(), true
	}
	name, ok := argument(0)
	if !ok || path.IsAbs(name) || strings.HasPrefix(name, "~") || p.refuseOutside(name) {
		return
	}
	name = path.Clean(name)
	if strings.TrimPrefix(call.Name, "core::") == "fileset" && len(call.Args) == 2 {
		// Only the folder in which the pattern starts is needed, which may be far less.
		pattern, known := argument(1)
		if !known {
			pattern = "*"
		} else {
			p.include(path.Join(name, pattern))
		}
		name, pattern = doublestar.SplitPattern(path.Join(name, pattern))
		if strings.Contains(pattern, "tfvars") && !p.refuseOutside(name) {
			// A variable file is collected only by its own name.
			matches, _ := doublestar.Glob(os.DirFS(p.onDisk(name)), pattern, doublestar.WithFilesOnly())
			for _, match := range matches {
				p.want(path.Join(name, match))
			}
		}
	} else if _, err := fs.Stat(cfg.Files, path.Join(cfg.RootDir, name)); err == nil {
		return
	} else if info, err := os.Stat(p.onDisk(name)); err == nil && info.IsDir() {
		return // the function refuses it
	} else {
		p.include(bundle.QuoteGlob(name))
	}
	// This matters inside the folder too. If .terraformignore hides a file that is asked for by
	// name, that must be an error, and not look as if the file did not exist.
	p.want(name)
	if config.IsOutside(name) {
		p.searched[name] = true
	}
}
