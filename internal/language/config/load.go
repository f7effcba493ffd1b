package config

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
)

func load(b *bundle.Bundle, earlier ...*Config) (*Config, error) {
	l := newLoader(b, earlier)
	if len(b.Manifest.Files) == 0 {
		l.config.Root = l.newModule("", ".", nil)
		return l.config, nil
	}
	l.charge.account = memory.Process().Borrow()
	defer l.charge.account.Close()
	cfg, err := l.load()
	if err := cmp.Or(l.charge.shortage, err); err != nil {
		return nil, err
	}
	l.charge.settle(cfg, b)
	return cfg, nil
}

// Locator finds the folder of a called module whose source is not a constant relative path, and
// which the bundle's Packing does not list yet. If it cannot, it adds a problem. The
// configuration that it is given has been loaded only as far as that call.
type Locator func(partial *Config, call *Symbol, problems *problem.List) (dir string, ok bool)

// LoadIncomplete loads a bundle that is still being packed, and so may lack files and modules.
// Even with an error it returns what it could load, which shows what else the bundle needs.
// Earlier is the result of the previous attempt, or nil.
func LoadIncomplete(b *bundle.Bundle, earlier *Config, locator Locator) (*Config, error) {
	l := newLoader(b, nil)
	if earlier != nil {
		l.earlier = []*Config{earlier}
	}
	l.locator = locator
	_, err := l.load()
	return l.config, err
}

// loader holds the state of one load.
type loader struct {
	config   *Config
	problems problem.List
	parser   *guard.Parser // a pointer, since each expression keeps it in memory, and must not keep the loader
	earlier  []*Config     // whose parsed files are used again where they are the same
	keyDepth int           // of the index key that is being scanned
	locator  Locator       // nil unless the bundle is being packed
	charge   charge
	// mayCallOnAgent says that some expression has a call which an agent may have to make.
	mayCallOnAgent bool

	// A module is declared anew for each call. These keep what is the same each time, and costs the most.
	blocks      map[string][]*topBlock // by the name of their file
	variables   map[*hcl.Block]*Symbol // as their first call declared them
	bodies      map[*hcl.Block]Body    // of resources
	expressions map[hclsyntax.Expression]*Expression
}

func newLoader(b *bundle.Bundle, earlier []*Config) *loader {
	return &loader{
		parser: new(guard.Parser), earlier: earlier,
		blocks: map[string][]*topBlock{}, variables: map[*hcl.Block]*Symbol{}, bodies: map[*hcl.Block]Body{},
		expressions: map[hclsyntax.Expression]*Expression{},
		config: &Config{
			Files: b.FS(), RootDir: path.Clean(b.Manifest.Root), sources: map[string]*sourceFile{},
			Providers: map[model.ProviderName]*Symbol{},
			Modules:   map[string]*Module{}, constraints: map[model.ProviderSource][]string{},
		},
	}
}

func (l *loader) load() (*Config, error) {
	l.readPacking()
	l.config.Root = l.loadModule("", ".", nil)
	// Each stage relies on the ones before, and would only repeat their problems.
	for _, stage := range []func(){l.resolve, l.checkCycles, l.spreadCreateBeforeDestroy, l.checkConstants, l.findGenerators, l.findCallers} {
		if len(l.problems) == 0 {
			stage()
		}
	}
	if err := l.problems.Err(l.config.Source); err != nil {
		return nil, err
	}
	return l.config, nil
}

func (l *loader) newModule(modulePath, dir string, caller *Symbol) *Module {
	m := &Module{
		Path: modulePath, Dir: dir, Caller: caller,
		Symbols: map[string]*Symbol{}, providers: map[string]requiredProvider{},
	}
	l.config.Modules[modulePath] = m
	return m
}

// loadModule declares the symbols of the module in a folder, and loads the modules that it calls.
func (l *loader) loadModule(modulePath, dir string, caller *Symbol) *Module {
	m := l.newModule(modulePath, dir, caller)
	names := ConfigurationFiles(l.config.Files, path.Join(l.config.RootDir, dir))
	if len(names) == 0 {
		if caller == nil {
			l.problems.Add(hcl.Range{}, "No configuration", "the folder has no .tf, .tofu or .tf.json file, so nothing was changed.")
		} else {
			l.problems.Add(caller.Call.SourceAt, "Unreadable module", fmt.Sprintf("There is no .tf file in %s.", dir))
		}
		return m
	}
	var blocks []*topBlock
	for _, overrides := range []bool{false, true} {
		for _, name := range names {
			if isOverride(name) == overrides {
				blocks = l.merge(blocks, l.parse(path.Join(dir, name)), overrides)
			}
		}
	}
	if !l.admitsSymbols(blocks) {
		return m
	}
	m.Symbols = make(map[string]*Symbol, len(blocks))
	for _, block := range blocks {
		l.declare(m, block)
	}
	for _, s := range m.Ordered {
		if s.Kind == CallSymbol && s.Call.Source != nil {
			l.loadCalled(s)
		}
	}
	return m
}

// ConfigurationFiles lists a module's files. A .tofu file hides the .tf file of the same name.
func ConfigurationFiles(files fs.FS, dir string) []string {
	entries, _ := fs.ReadDir(files, dir)
	found := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		stem, json := strings.CutSuffix(name, ".json")
		extension := path.Ext(stem)
		isSource := extension == ".tf" || extension == ".tofu"
		if !isSource || entry.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		slot := fmt.Sprint(strings.TrimSuffix(stem, extension), "/", json)
		if found[slot] == "" || extension == ".tofu" {
			found[slot] = name
		}
	}
	return slices.Sorted(maps.Values(found))
}

func isOverride(name string) bool {
	stem := strings.TrimSuffix(name, ".json")
	stem = strings.TrimSuffix(stem, path.Ext(stem))
	return stem == "override" || strings.HasSuffix(stem, "_override")
}

// topBlock is a block at the top of a file, or one value of a locals block.
type topBlock struct {
	*hcl.Block
	local *hcl.Attribute
	name  string   // of the symbol that it declares, if it declares one
	text  []string // its source, which starts the symbol's fingerprint
}

var fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "terraform"}, {Type: "language"}, {Type: "locals"}, {Type: "moved"}, {Type: "removed"}, {Type: "import"},
	{Type: "variable", LabelNames: []string{"name"}},
	{Type: "output", LabelNames: []string{"name"}},
	{Type: "module", LabelNames: []string{"name"}},
	{Type: "provider", LabelNames: []string{"name"}},
	{Type: "check", LabelNames: []string{"name"}},
	{Type: "offer", LabelNames: []string{"name"}},
	{Type: "relation", LabelNames: []string{"name"}},
	{Type: "resource", LabelNames: []string{"type", "name"}},
	{Type: "data", LabelNames: []string{"type", "name"}},
	{Type: "ephemeral", LabelNames: []string{"type", "name"}},
}}

// read returns the body of one file, named relative to the root module.
func (l *loader) read(name string) (hcl.Body, bool) {
	if l.isExhausted() { // that was reported already
		return nil, false
	}
	if l.config.sources[name] == nil {
		file, err := l.readSource(name)
		if err != nil {
			l.problems.Add(hcl.Range{}, err.Error(), "")
			return nil, false
		}
		l.config.sources[name] = file
	}
	body, diags := l.parser.Use(l.config.sources[name].parsed)
	return body, l.problems.AddDiagnostics(diags)
}

// readSource parses a file, unless an earlier load has parsed one with the same name and hash.
func (l *loader) readSource(name string) (*sourceFile, error) {
	file := path.Join(l.config.RootDir, name)
	if info, err := fs.Stat(l.config.Files, file); err == nil && !l.charge.admits(textCopies*info.Size()) {
		return nil, l.charge.shortage
	}
	content, err := fs.ReadFile(l.config.Files, file)
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(content)
	for _, earlier := range l.earlier {
		if file := earlier.sources[name]; file != nil && file.hash == hash {
			return file, nil
		}
	}
	text, err := bundle.Text(name, content)
	if err != nil {
		return nil, err
	}
	peak, kept := guard.MemoryToParse(text)
	if !l.charge.admits(peak) {
		return nil, l.charge.shortage
	}
	source := &sourceFile{hash, text, guard.ParseFile(text, name), kept}
	l.charge.addFile(source)
	return source, nil
}

// parse returns a file's blocks.
func (l *loader) parse(name string) []*topBlock {
	body, ok := l.read(name)
	if !ok {
		return nil
	} else if blocks, known := l.blocks[name]; known {
		return blocks
	}
	source := string(l.config.Source(name))
	content, diags := body.Content(fileSchema)
	l.problems.AddDiagnostics(diags)
	var blocks []*topBlock
	for _, block := range content.Blocks {
		if block.Type == "locals" {
			attributes, diags := block.Body.JustAttributes()
			l.problems.AddDiagnostics(diags)
			for _, label := range slices.Sorted(maps.Keys(attributes)) {
				at := attributes[label].Range
				blocks = append(blocks, &topBlock{
					Block: &hcl.Block{Type: "locals", DefRange: attributes[label].NameRange},
					local: attributes[label], name: "local." + label, text: []string{source[at.Start.Byte:at.End.Byte]},
				})
			}
			continue
		}
		text := source // JSON does not say where a block ends
		if native, ok := block.Body.(*hclsyntax.Body); ok {
			text = source[native.SrcRange.Start.Byte:native.SrcRange.End.Byte]
		}
		blocks = append(blocks, &topBlock{Block: block, name: l.symbolName(block), text: []string{text}})
	}
	l.blocks[name] = blocks
	return blocks
}

// symbolName returns the name of the symbol that a block declares, or "" if it declares none.
func (l *loader) symbolName(block *hcl.Block) string {
	for i, label := range block.Labels {
		if !hclsyntax.ValidIdentifier(label) {
			l.problems.Add(block.LabelRanges[i], "Invalid name",
				"A name starts with a letter or '_', and has only letters, digits, '_' and '-'.")
		}
	}
	labels := strings.Join(block.Labels, ".")
	switch block.Type {
	case "resource":
		return labels
	case "variable":
		return "var." + labels
	case "provider":
		content, _, _ := block.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "alias"}}})
		if alias := l.constantString(content.Attributes["alias"]); alias != "" {
			labels += "." + alias
		}
		return "provider." + labels
	case "data", "ephemeral", "output", "module", "check", "offer", "relation":
		return block.Type + "." + labels
	}
	return ""
}

// merge adds a file's blocks to those of the files before it. The blocks of an override file change the
// earlier ones of the same name instead.
func (l *loader) merge(blocks, more []*topBlock, overrides bool) []*topBlock {
	if !overrides {
		return append(blocks, more...)
	}
	for _, block := range more {
		i := slices.IndexFunc(blocks, func(base *topBlock) bool { return block.name != "" && base.name == block.name })
		isDefaultProvider := block.Type == "provider" && strings.Count(block.name, ".") == 1
		switch {
		case i >= 0 && block.local != nil:
			blocks[i] = block
		case i >= 0:
			base := *blocks[i].Block
			base.Body = overriddenBody{base.Body, block.Body}
			blocks[i] = &topBlock{Block: &base, name: block.name, text: append(blocks[i].text, block.text...)}
		case block.Type == "terraform" || isDefaultProvider:
			blocks = append(blocks, block)
		default:
			l.problems.Add(block.DefRange, "Nothing to override",
				"An override file may only change what another file of the module declares.")
		}
	}
	return blocks
}

func (l *loader) unsupported(at hcl.Range, what, instead string) {
	l.problems.Add(at, "Reeve does not support "+what, instead)
}
