package config

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
)

// Loader loads bundles and remembers the last few, so that a release is parsed
// once although both its check and its scheduler need it, and the next one only where it
// differs. It is safe for concurrent use.
type Loader struct {
	mu     sync.Mutex
	recent []loaded // oldest first
}

type loaded struct {
	digest string
	config *Config
}

const maxRemembered = 4

// NewLoader returns a Loader that remembers nothing yet.
func NewLoader() *Loader { return &Loader{} }

// Load loads the configuration in a bundle. One with no files declares nothing.
// An error is of the kind errors.NotValid, and shows each fault with its place.
func (l *Loader) Load(b *bundle.Bundle) (*Config, error) {
	digest := b.Digest()
	var earlier []*Config
	l.mu.Lock()
	for _, entry := range l.recent {
		if entry.digest == digest {
			l.mu.Unlock()
			return entry.config, nil
		}
		earlier = append(earlier, entry.config)
	}
	l.mu.Unlock()

	config, err := load(b, earlier...)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent = append(l.recent, loaded{digest, config})
	if len(l.recent) > maxRemembered {
		l.recent = slices.Delete(l.recent, 0, 1)
	}
	return config, nil
}

func load(b *bundle.Bundle, earlier ...*Config) (*Config, error) {
	l := newLoader(b)
	l.earlier = earlier
	if len(b.Manifest.Files) == 0 {
		l.config.root = l.newModule("", ".", nil)
		return l.config, nil
	}
	config, err := l.load()
	if err != nil && l.omitted { // a load that fails has not noted all that Config.exact needs
		return load(b)
	}
	return config, err
}

// loader holds the state of one load.
type loader struct {
	config   *Config
	problems problems
	parser   *guard.Parser // apart, since each expression keeps it in memory
	earlier  []*Config     // whose blocks may be recalled, oldest first
	skim     bool          // whether to leave out blocks that Pack has no need of
	omitted  bool          // whether any block was recalled or left out
	keyDepth int           // of the index key that is being scanned
	// place, if set, finds a called module that the packing does not list yet.
	place func(*symbol) (dir string, ok bool)
}

func newLoader(b *bundle.Bundle) *loader {
	return &loader{parser: new(guard.Parser), config: &Config{
		files: b.FS(), rootDir: path.Clean(b.Manifest.Root), sources: map[string][]byte{}, kept: map[string][]keptBlock{},
		providers: map[model.ProviderName]*symbol{},
		modules:   map[string]*module{}, constraints: map[model.ProviderSource][]string{},
	}}
}

func (l *loader) load() (*Config, error) {
	l.readPacking()
	l.config.root = l.loadModule("", ".", nil)
	// Each stage relies on the ones before, and would only echo their faults.
	stages := []func(){l.resolve, l.order}
	if l.skim && l.omitted {
		stages = []func(){l.resolveCalls}
	}
	for _, stage := range stages {
		if len(l.problems) == 0 {
			stage()
		}
	}
	if err := l.problems.err(l.config); err != nil {
		return nil, err
	}
	return l.config, nil
}

func (l *loader) newModule(modulePath, dir string, caller *symbol) *module {
	m := &module{
		path: modulePath, dir: dir, call: caller,
		symbols: map[string]*symbol{}, providers: map[string]requiredProvider{},
	}
	l.config.modules[modulePath] = m
	return m
}

func (l *loader) loadModule(modulePath, dir string, caller *symbol) *module {
	m := l.newModule(modulePath, dir, caller)
	names := configurationFiles(l.config.files, path.Join(l.config.rootDir, dir))
	if len(names) == 0 {
		if caller == nil {
			l.problems.add(hcl.Range{}, "No configuration", "the folder has no .tf, .tofu or .tf.json file, so nothing was changed.")
		} else {
			l.problems.add(caller.call.sourceAt, "Unreadable module", fmt.Sprintf("There is no .tf file in %s.", dir))
		}
		return m
	}
	var blocks []*topBlock
	final := !slices.ContainsFunc(names, isOverride)
	for _, overrides := range []bool{false, true} {
		for _, name := range names {
			if isOverride(name) == overrides {
				blocks = l.merge(blocks, l.parse(path.Join(dir, name), final), overrides)
			}
		}
	}
	m.symbols = make(map[string]*symbol, len(blocks))
	for _, block := range blocks {
		l.declare(m, block)
	}
	for _, s := range m.ordered {
		if s.kind == callSymbol && s.call.source != nil {
			l.loadCalled(s)
		}
	}
	return m
}

// configurationFiles lists a module's files. A .tofu file hides the .tf file of the same name.
func configurationFiles(files fs.FS, dir string) []string {
	entries, _ := fs.ReadDir(files, dir)
	found := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		stem, json := strings.CutSuffix(name, ".json")
		extension := path.Ext(stem)
		if entry.IsDir() || strings.HasPrefix(name, ".") || extension != ".tf" && extension != ".tofu" {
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
	name  string // of the symbol that it declares, if it declares one
	text  []string
	// kept is all that a block has which was recalled. Any other has none of it declared.
	kept keptBlock
}

var fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "terraform"}, {Type: "locals"}, {Type: "moved"}, {Type: "removed"}, {Type: "import"},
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

// read parses one file, named relative to the root module.
func (l *loader) read(name string) (hcl.Body, bool) {
	source, ok := l.text(name)
	if !ok {
		return nil, false
	}
	parse := l.parser.Config
	if strings.HasSuffix(name, ".json") {
		parse = l.parser.JSON
	}
	body, diags := parse(source, name)
	return body, l.problems.take(diags)
}

func (l *loader) text(name string) ([]byte, bool) {
	source, err := fs.ReadFile(l.config.files, path.Join(l.config.rootDir, name))
	if err == nil {
		source, err = bundle.Text(name, source)
	}
	if err != nil {
		l.problems.add(hcl.Range{}, err.Error(), "")
		return nil, false
	}
	l.config.sources[name] = source
	return source, true
}

// readNew is read without the blocks that are needless or recalled. It returns the latter.
func (l *loader) readNew(name string) (_ hcl.Body, source string, recalled []topBlock, ok bool) {
	text, ok := l.text(name)
	if !ok {
		return nil, "", nil, false
	}
	source, left := string(text), 0
	body, omitted, diags := l.parser.ConfigWithout(text, name, func(at hcl.Pos) (length int) {
		if l.skim && len(source) >= skimFrom {
			length = needless(source[at.Byte:])
		} else if k, ok := l.recall(name, source, at); ok {
			length, recalled = len(k.source), append(recalled, topBlock{kept: k})
		}
		left += length
		return length
	})
	if !omitted {
		recalled, left = nil, 0
	}
	l.omitted = l.omitted || left > 0
	return body, source, recalled, l.problems.take(diags)
}

// parse returns a file's blocks. They are final if no override file can change them.
func (l *loader) parse(name string, final bool) []*topBlock {
	var (
		body     hcl.Body
		source   string
		recalled []topBlock
		ok       bool
	)
	if final = final && !strings.HasSuffix(name, ".json"); final {
		body, source, recalled, ok = l.readNew(name)
	} else {
		body, ok = l.read(name)
		source = string(l.config.sources[name])
	}
	if !ok {
		return nil
	}
	content, diags := body.Content(fileSchema)
	l.problems.take(diags)
	blocks := make([]*topBlock, 0, len(content.Blocks)+len(recalled))
	recallUpTo := func(offset int) {
		for ; len(recalled) > 0 && recalled[0].kept.start < offset; recalled = recalled[1:] {
			blocks = append(blocks, &recalled[0])
		}
	}
	for _, block := range content.Blocks {
		recallUpTo(block.DefRange.Start.Byte)
		if block.Type == "locals" {
			attributes, diags := block.Body.JustAttributes()
			l.problems.take(diags)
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
		top := &topBlock{Block: block, name: l.symbolName(block), text: []string{text}}
		if final {
			top.kept = keepable(block, source)
		}
		blocks = append(blocks, top)
	}
	recallUpTo(len(source))
	return blocks
}

func (l *loader) symbolName(block *hcl.Block) string {
	for i, label := range block.Labels {
		if !model.ValidIdentifier(label) {
			l.problems.add(block.LabelRanges[i], "Invalid name",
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
	case "data", "output", "module", "check", "offer", "relation":
		return block.Type + "." + labels
	}
	return ""
}

// merge adds a file's blocks to those of the files before it.
func (l *loader) merge(blocks, more []*topBlock, overrides bool) []*topBlock {
	if !overrides {
		return append(blocks, more...)
	}
	for _, block := range more {
		i := slices.IndexFunc(blocks, func(base *topBlock) bool { return block.name != "" && base.name == block.name })
		switch {
		case i >= 0 && block.local != nil:
			blocks[i] = block
		case i >= 0:
			base := *blocks[i].Block
			base.Body = overriddenBody{base.Body, block.Body}
			blocks[i] = &topBlock{Block: &base, name: block.name, text: append(blocks[i].text, block.text...)}
		case block.Type == "terraform" || block.Type == "provider" && strings.Count(block.name, ".") == 1:
			blocks = append(blocks, block)
		default:
			l.problems.add(block.DefRange, "Nothing to override",
				"An override file may only change what another file of the module declares.")
		}
	}
	return blocks
}

func (l *loader) unsupported(at hcl.Range, what, instead string) {
	l.problems.add(at, "Reeve does not support "+what, instead)
}

func (l *loader) note(at hcl.Range, text string) {
	l.config.notes = append(l.config.notes, problem{at: at, summary: text}.String())
}
