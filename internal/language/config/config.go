package config

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// Config is a loaded configuration. It never changes, and is safe to share.
type Config struct {
	Files   fs.FS
	RootDir string                 // the root module's folder within Files
	sources map[string]*sourceFile // by file name, relative to RootDir, as positions have it
	Root    *Module
	Modules map[string]*Module // by path
	// Providers holds every provider block, by its name without a key.
	Providers map[model.ProviderName]*Symbol
	// constraints holds the version constraints of every provider that is configured or used.
	constraints map[model.ProviderSource][]string
	Hashes      map[model.ProviderSource][]string // from the lock file
	notes       problem.Notes
	// Objections holds what OpenTofu refuses although it has a clear meaning. These refuse a new release.
	// They do not fail the load, since a release that is stored may have them.
	Objections problem.List
	Packing    Packing
	memory     int64 // see Memory
}

// Requirements returns the providers whose schemas evaluation needs, built-in ones aside.
func (c *Config) Requirements() []model.Requirement {
	var requirements []model.Requirement
	for _, source := range slices.Sorted(maps.Keys(c.constraints)) {
		if !source.IsBuiltIn() {
			requirements = append(requirements,
				model.Requirement{Source: source, Constraint: strings.Join(c.constraints[source], ", "), Hashes: c.Hashes[source]})
		}
	}
	return requirements
}

// VariableTypes returns the root module's variables. See Module.VariableTypes.
func (c *Config) VariableTypes() map[string]cty.Type { return c.Root.VariableTypes() }

// VariableTypes returns the module's variables, with cty.NilType for those that declare no type.
func (m *Module) VariableTypes() map[string]cty.Type {
	types := map[string]cty.Type{}
	for _, s := range m.Ordered {
		if s.Kind == VariableSymbol {
			types[s.Label()] = s.Variable.declaredType
		}
	}
	return types
}

// Module is a module's folder as one module block calls it. A folder that two blocks call makes two
// Modules. A block with count or for_each makes only one.
type Module struct {
	Path    string             // such as "module.a.module.b"; empty for the root
	Dir     string             // relative to the root module's, as path.module gives it
	Caller  *Symbol            // the module block; nil for the root
	Symbols map[string]*Symbol // by name
	Ordered []*Symbol          // the same, in the order of their declarations
	// providers maps the module's names for providers to their sources.
	providers       map[string]requiredProvider
	hasRequirements bool // it has a required_providers block
	providerBlocks  []*Symbol
	Moves           []Move
	Removals        []Removal
}

type requiredProvider struct {
	source     model.ProviderSource
	constraint string
	aliases    []string // of the configurations that its caller must pass in
}

func (m *Module) add(s *Symbol) {
	s.Module = m
	m.Symbols[s.Name] = s
	m.Ordered = append(m.Ordered, s)
	if s.Kind == ProviderSymbol {
		m.providerBlocks = append(m.providerBlocks, s)
	}
}

// Walk visits m and every module below it.
func (m *Module) Walk(visit func(*Module)) {
	visit(m)
	for _, s := range m.Ordered {
		if s.Kind == CallSymbol && s.Call.Child != nil {
			s.Call.Child.Walk(visit)
		}
	}
}

// sourceFile is one file of a configuration, read and parsed.
type sourceFile struct {
	hash   [sha256.Size]byte // of the bytes in the bundle
	text   []byte            // as from bundle.Text; positions refer to this
	parsed *guard.File
	memory int64 // about how many bytes all of this takes
}

// Source returns the text of a file that was loaded, or nil.
func (c *Config) Source(name string) []byte {
	if file := c.sources[name]; file != nil {
		return file.text
	}
	return nil
}

// IsSensitive reports whether the root module declares a variable of this name as sensitive.
func (c *Config) IsSensitive(variable string) bool {
	s := c.Root.Symbols["var."+variable]
	return s != nil && s.Sensitive
}

// IsEphemeral reports whether the root module declares a variable of this name as ephemeral.
func (c *Config) IsEphemeral(variable string) bool {
	s := c.Root.Symbols["var."+variable]
	return s != nil && s.Ephemeral
}

// Bodies returns the body of each of a module's files. The configuration must have loaded without an error.
func (c *Config) Bodies(m *Module) []hcl.Body {
	var bodies []hcl.Body
	for _, name := range ConfigurationFiles(c.Files, path.Join(c.RootDir, m.Dir)) {
		body, _ := new(guard.Parser).Use(c.sources[path.Join(m.Dir, name)].parsed)
		bodies = append(bodies, body)
	}
	return bodies
}
