package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/model"
)

type SymbolKind uint8

const (
	VariableSymbol SymbolKind = iota
	LocalSymbol
	OutputSymbol
	ResourceSymbol // data sources too
	CallSymbol
	ProviderSymbol
	ImportSymbol
	CheckSymbol
	ExchangeSymbol // an offer or a relation
	IncomingSymbol // a part of one that comes from another environment
	OutgoingSymbol // a part of one that goes to another environment
)

// Symbol is one named thing in a module.
type Symbol struct {
	Kind   SymbolKind
	Name   string // "var.x", "local.x", "output.x", "a.b", "data.a.b", "module.m" or "provider.p.alias"
	Module *Module
	At     hcl.Range

	// Fingerprint is everything that its meaning depends on. A symbol whose text is the same
	// in the next release is not evaluated again, unless it is perRelease.
	Fingerprint []string
	PerRelease  bool

	// Value is the expression of a local or an output, a relation's offer, or the
	// argument that a variable is given, which belongs to the calling module.
	Value      *Expression
	Conditions []Condition // validations or preconditions
	Sensitive  bool
	DependsOn  []*Expression

	// These are for resources and module calls.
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

// ID returns the name together with the module's path.
func (s *Symbol) ID() string { return string(model.Address(s.Module.Path).Child(s.Name, model.NoKey)) }

// Shape says how a block's instances, or a collection's elements, are told apart.
type Shape uint8

const (
	Single Shape = iota
	ByCount
	ByKey
	Unexpanded // the instances are not known; this one stands for them all
)

func (s *Symbol) Shape() Shape {
	switch {
	case s.Count != nil:
		return ByCount
	case s.ForEach != nil:
		return ByKey
	}
	return Single
}

type Condition struct {
	Test, Message *Expression
	Summary       string
}

// Options is the reeve block.
type Options struct {
	Agent, MaxParallel, Drift, OnInterrupt, Disposable *Expression
	Subscribe                                          []*Expression
}

type Resource struct {
	IsData   bool
	TypeName string
	Body     *Body
	// providerRef is as written or implied, such as "aws.west"; provider is what it leads to.
	providerRef string
	Provider    *Symbol

	CreateBeforeDestroy bool // its own, or forced by a dependent's
	PreventDestroy      bool
	SkipDestroy         bool // destroy = false
	Ignore              []IgnoredPath
	Postconditions      []Condition
	Triggers            []*Expression // replace_triggered_by
	Provisioners        []Provisioner
	Imports             []*Symbol
	Check               *Symbol // the check block that a data source stands in, if any
}

type IgnoredPath struct {
	Path model.Path
	At   hcl.Range
}

type Call struct {
	Source    hcl.Expression // nil if there is none
	SourceAt  hcl.Range
	Version   *hcl.Attribute // nil if there is none
	Arguments hcl.Attributes
	providers map[string]string // the child's reference to the caller's
	Child     *Module
	// Contents holds a group for each block below the call, relative to one instance.
	Contents []model.Address
}

type ProviderBlock struct {
	localName, alias string
	Name             model.ProviderName
	Source           model.ProviderSource
	constraint       string
	Body             *Body
}

func IsCall(name string) bool { return strings.HasPrefix(name, "module.") }
