// Package resource holds what the host_* types share: how a type describes itself, how it reads and
// checks its arguments, and how it remembers whether Reeve created its object. Kind is the simple way
// to write a type. The doc of package host says how to add one.
package resource

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// Type is one host_* resource type: its schema, the rules for its arguments, and its behaviour.
type Type interface {
	handler.Resource
	model.Rules
	Describe() Description
}

// Description is a type's schema together with its texts in docs/reference/host-resources.md.
// `make generate` writes the tables of that page from it. The texts are Markdown.
type Description struct {
	// Manages, ImportID and Destroy are the type's row in the table of types.
	Manages, ImportID, Destroy string
	Attributes                 []Attribute // in the order of the page
}

// Attribute is an argument or a result of a type.
type Attribute struct {
	Name    string
	Schema  model.Attribute
	Meaning string
}

// Required describes an argument that must be set.
func Required(name string, ty cty.Type, meaning string) Attribute {
	return Attribute{name, model.Attribute{Type: ty, Required: true}, meaning}
}

// Optional describes an argument that may be left out.
func Optional(name string, ty cty.Type, meaning string) Attribute {
	return Attribute{name, model.Attribute{Type: ty, Optional: true}, meaning}
}

// Computed describes a result.
func Computed(name string, ty cty.Type, meaning string) Attribute {
	return Attribute{name, model.Attribute{Type: ty, Computed: true}, meaning}
}

// Observed describes an argument that, if it is left out, is a result with the host's value.
func Observed(name string, ty cty.Type, meaning string) Attribute {
	return Attribute{name, model.Attribute{Type: ty, Optional: true, Computed: true}, meaning}
}

// Source describes the argument that names a file or a folder of the release. The type then finds those files
// in handler.Goal.Source, and their content in handler.Call.Cache.
func Source(kind model.SourceKind, meaning string) Attribute {
	return Attribute{model.SourceArgument, model.Attribute{Type: cty.String, Optional: true, Traits: model.Traits{Source: kind}}, meaning}
}

// Added marks an attribute that a released version of Reeve had the type without. See model.Attribute.
func (a Attribute) Added() Attribute {
	a.Schema.Added = true
	return a
}

// Present is the argument by which a configuration says that a thing must not exist.
var Present = Optional("present", cty.Bool, "`false` removes it, and keeps it away.")

// Block returns the schema.
func (d Description) Block() *model.Block {
	block := &model.Block{Attributes: map[string]*model.Attribute{}}
	for _, a := range d.Attributes {
		block.Attributes[a.Name] = &a.Schema
	}
	return block
}
