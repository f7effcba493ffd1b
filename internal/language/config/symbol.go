package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

// SymbolKind says which kind of block or value a Symbol stands for.
type SymbolKind uint8

// The kinds of symbol.
const (
	VariableSymbol SymbolKind = iota
	LocalSymbol
	OutputSymbol
	ResourceSymbol // data sources and ephemeral resources too
	CallSymbol
	ProviderSymbol
	ImportSymbol
	CheckSymbol
	ExchangeSymbol // an offer or a relation
	IncomingSymbol // a part of an offer or a relation that comes from another environment
	OutgoingSymbol // a part that goes to another environment
)

// Symbol is one named thing in a module. Which of its fields are set depends on its Kind.
type Symbol struct {
	Kind   SymbolKind
	Name   string // "var.x", "local.x", "output.x", "a.b", "data.a.b", "ephemeral.a.b", "module.m" or "provider.p.alias"
	Module *Module
	At     hcl.Range

	// Fingerprint holds everything that the symbol's meaning depends on: its source text, and what loading
	// worked out, such as its provider. If that is the same in the next release, the symbol is not
	// evaluated again.
	Fingerprint []string
	// PerRelease says that it must be evaluated again all the same, since it reads something that can
	// differ between releases, such as a file or the time.
	PerRelease bool

	// Value is the expression of a local or an output, the offer of a relation, or the id of an import.
	// For a variable it is the argument in the module block, which belongs to the calling module.
	Value      *Expression
	Conditions []Condition // validations or preconditions
	Sensitive  bool
	Ephemeral  bool // of a variable, an output or a resource
	// MayCallOnAgent says that evaluating an output or a check may take a function which only an agent can work out.
	MayCallOnAgent bool

	Deprecated string // why a variable or an output should no longer be used
	DependsOn  []*Expression

	// These are for resources and module calls, and ForEach for providers too.
	Count, ForEach, Enabled *Expression
	Options                 Options

	Variable *Variable // for an offer, the type of a request
	Resource *Resource
	Call     *Call
	Provider *ProviderBlock
	Import   *Import
}

// Label returns the last part of the name.
func (s *Symbol) Label() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// Type returns the rest of a resource block's name, such as "a" or "data.a".
func (s *Symbol) Type() string { return s.Name[:strings.LastIndexByte(s.Name, '.')] }

// ID returns the name together with the module's path.
func (s *Symbol) ID() string { return string(model.Address(s.Module.Path).Child(s.Name, model.NoKey)) }

// Shape says how a block's instances, or a collection's elements, are told apart.
type Shape uint8

// The shapes.
const (
	Single     Shape = iota // there is at most one, and it has no key
	ByCount                 // by index
	ByKey                   // by string key
	Unexpanded              // they are not known yet, and one placeholder stands for them all
)

// Shape returns how the block's instances are told apart. It is never Unexpanded.
func (s *Symbol) Shape() Shape {
	switch {
	case s.Count != nil:
		return ByCount
	case s.ForEach != nil:
		return ByKey
	}
	return Single
}

// Condition is a validation, precondition, postcondition or assert block.
type Condition struct {
	Test, Message *Expression
	Summary       string // of the problem that is reported if the test fails
}

// Options holds the arguments of a reeve block. Those that are absent are nil.
type Options struct {
	Agent, MaxParallel, Drift, OnInterrupt, Disposable *Expression
	Subscribe                                          []*Expression
}

// Resource is what only a resource or data block has.
type Resource struct {
	IsData   bool
	TypeName string
	Body     *Body
	// providerRef is the provider as written or implied, such as "aws.west". Provider is the block that
	// this leads to.
	providerRef providerRef
	Provider    *Symbol
	ProviderKey ProviderKey

	CreateBeforeDestroy bool        // set in its own block, or in that of a resource which depends on it
	PreventDestroy      *Expression // nil if it is not set
	SkipDestroy         bool        // destroy = false
	Ignore              []IgnoredPath
	Postconditions      []Condition
	Triggers            []*Expression // replace_triggered_by
	Provisioners        []Provisioner
	Imports             []*Symbol // the import blocks that name it
	Check               *Symbol   // the check block that a data source stands in, if any
}

// TaskKind returns the kind of task that brings a resource block's value about.
func (s *Symbol) TaskKind() model.Kind {
	switch {
	case s.Resource.IsData:
		return model.KindRead
	case s.Ephemeral:
		return model.KindOpen
	}
	return model.KindDeploy
}

// IgnoredPath is an element of ignore_changes. The empty path stands for "all".
type IgnoredPath struct {
	Path model.Path
	At   hcl.Range
}

// Call is what only a module block has.
type Call struct {
	Source    hcl.Expression // nil if there is none
	SourceAt  hcl.Range
	Version   *hcl.Attribute // nil if there is none
	Arguments hcl.Attributes
	providers []passedProvider
	Child     *Module
	// Contents holds the group address of each resource block and module call inside the child, at any
	// depth, relative to one instance of the call. To depend on the module is to depend on these.
	Contents []model.Address
}

// ProviderBlock is what only a provider block has.
type ProviderBlock struct {
	localName, alias string
	Name             model.ProviderName
	Source           model.ProviderSource
	constraint       string
	Body             *Body
	// IsExpected says that there is no such block, and that the root module's configuration_aliases asks for one.
	IsExpected bool
}

// IsEphemeralResource reports whether a symbol's name is that of an ephemeral block.
func IsEphemeralResource(name string) bool { return strings.HasPrefix(name, "ephemeral.") }

// IsAgentList reports whether a symbol's name is that of a data "reeve_agents" block.
func IsAgentList(name string) bool { return strings.HasPrefix(name, "data."+model.AgentListType+".") }

// LacksRows reports whether a symbol's name is that of a resource block whose value the evaluator works out
// itself. Its instances are neither scheduled nor stored, so what reads it needs what it needs.
func LacksRows(name string) bool { return IsEphemeralResource(name) || IsAgentList(name) }

// IsProvider reports whether a symbol's name is that of a provider block.
func IsProvider(name string) bool { return strings.HasPrefix(name, "provider.") }

// IsCall reports whether a symbol's name is that of a module call.
func IsCall(name string) bool { return strings.HasPrefix(name, "module.") }
