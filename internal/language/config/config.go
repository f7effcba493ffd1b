package config

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
)

// Config is a loaded configuration. It never changes, and is safe to share.
type Config struct {
	files   fs.FS
	rootDir string                 // within files
	sources map[string]*sourceFile // by the name in positions, which is relative to rootDir
	root    *module
	modules map[string]*module // by path
	// providers holds every provider configuration.
	providers map[model.ProviderName]*symbol
	// constraints holds every provider that is configured or used.
	constraints map[model.ProviderSource][]string
	hashes      map[model.ProviderSource][]string // the lock file's
	notes       []string
	packing     packing
}

// Requirements returns the providers whose schemas evaluation needs, built-in ones aside.
func (c *Config) Requirements() []model.Requirement {
	var requirements []model.Requirement
	for _, source := range slices.Sorted(maps.Keys(c.constraints)) {
		if !source.IsBuiltIn() {
			requirements = append(requirements,
				model.Requirement{Source: source, Constraint: strings.Join(c.constraints[source], ", "), Hashes: c.hashes[source]})
		}
	}
	return requirements
}

// Configures reports whether the release has the named provider configuration.
func (c *Config) Configures(name model.ProviderName) bool { return c.providers[name] != nil }

// VariableTypes returns the root module's variables, with cty.NilType for those
// that declare no type.
func (c *Config) VariableTypes() map[string]cty.Type {
	types := map[string]cty.Type{}
	for _, s := range c.root.ordered {
		if s.kind == variableSymbol {
			types[s.label()] = s.variable.declaredType
		}
	}
	return types
}

// module is one call of a module's folder, whatever the number of its instances.
type module struct {
	path    string  // such as "module.a.module.b"; empty for the root
	dir     string  // relative to the root module's, as path.module gives it
	call    *symbol // nil for the root
	symbols map[string]*symbol
	ordered []*symbol
	// providers maps the module's names for providers to their sources.
	providers      map[string]requiredProvider
	providerBlocks []*symbol
	moves          []move
	removals       []removal
}

type requiredProvider struct {
	source     model.ProviderSource
	constraint string
}

func (m *module) add(s *symbol) {
	s.module = m
	m.symbols[s.name] = s
	m.ordered = append(m.ordered, s)
	if s.kind == providerSymbol {
		m.providerBlocks = append(m.providerBlocks, s)
	}
}

// walk visits m and every module below it.
func (m *module) walk(visit func(*module)) {
	visit(m)
	for _, s := range m.ordered {
		if s.kind == callSymbol && s.call.child != nil {
			s.call.child.walk(visit)
		}
	}
}

type symbolKind uint8

const (
	variableSymbol symbolKind = iota
	localSymbol
	outputSymbol
	resourceSymbol // data sources too
	callSymbol
	providerSymbol
	importSymbol
	checkSymbol
	exchangeSymbol // an offer or a relation
	incomingSymbol // a part of one that comes from another environment
	outgoingSymbol // a part of one that goes to another environment
)

// symbol is one named thing in a module.
type symbol struct {
	kind   symbolKind
	name   string // "var.x", "local.x", "output.x", "a.b", "data.a.b", "module.m" or "provider.p.alias"
	module *module
	at     hcl.Range

	// text is everything that its meaning depends on. A symbol whose text is the same
	// in the next release is not evaluated again, unless it is perRelease.
	text       []string
	perRelease bool

	// value is the expression of a local or an output, a relation's offer, or the
	// argument that a variable is given, which belongs to the calling module.
	value      *expression
	conditions []condition // validations or preconditions
	sensitive  bool
	dependsOn  []*expression

	// These are for resources and module calls.
	count, forEach, enabled *expression
	options                 options

	variable  *variable // for an offer, the type of a request
	resource  *resource
	call      *call
	provider  *providerBlock
	importing *importing
}

// label returns the last part of the name.
func (s *symbol) label() string { return s.name[strings.LastIndexByte(s.name, '.')+1:] }

// id returns the name together with the module's path.
func (s *symbol) id() string { return string(model.Address(s.module.path).Child(s.name, model.NoKey)) }

func (s *symbol) shape() shape {
	switch {
	case s.count != nil:
		return byCount
	case s.forEach != nil:
		return byKey
	}
	return single
}

type condition struct {
	test, message *expression
	summary       string
}

// options is the reeve block.
type options struct {
	agent, maxParallel, drift, onInterrupt, disposable *expression
	subscribe                                          []*expression
}

type variable struct {
	declaredType cty.Type // cty.NilType if there is none
	ty           cty.Type
	defaults     *typeexpr.Defaults
	fallback     cty.Value // cty.NilVal if a value is required
	nullable     bool
}

type resource struct {
	data     bool
	typeName string
	body     *body
	// providerRef is as written or implied, such as "aws.west"; provider is what it leads to.
	providerRef string
	provider    *symbol

	createBeforeDestroy bool // its own, or forced by a dependent's
	preventDestroy      bool
	skipDestroy         bool // destroy = false
	ignore              []ignored
	postconditions      []condition
	triggers            []*expression // replace_triggered_by
	provisioners        []provisioner
	imports             []*symbol
	check               *symbol // the check block that a data source stands in, if any
}

type ignored struct {
	path model.Path
	at   hcl.Range
}

type call struct {
	source    hcl.Expression // nil if there is none
	sourceAt  hcl.Range
	version   *hcl.Attribute // nil if there is none
	arguments hcl.Attributes
	providers map[string]string // the child's reference to the caller's
	child     *module
	// contents holds a group for each block below the call, relative to one instance.
	contents []model.Address
}

type providerBlock struct {
	localName, alias string
	name             model.ProviderName
	source           model.ProviderSource
	constraint       string
	body             *body
}

// sourceFile is one file of a configuration, read and parsed.
type sourceFile struct {
	hash   [sha256.Size]byte // of the bytes in the bundle
	text   []byte            // as from bundle.Text; positions refer to this
	parsed *guard.File
}

// source returns the text of a file that was loaded, or nil.
func (c *Config) source(name string) []byte {
	if file := c.sources[name]; file != nil {
		return file.text
	}
	return nil
}
