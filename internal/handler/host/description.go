package host

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// description is a type's schema with its words in docs/reference/host-resources.md, whose tables
// `make generate` writes from it. The texts are Markdown.
type description struct {
	manages, importID, destroy string
	attributes                 []attribute // in the order of the page
}

type attribute struct {
	name    string
	ty      cty.Type
	use     use
	meaning string
}

// use says who sets an attribute.
type use string

const (
	required use = "required"
	optional use = "optional"
	computed use = "result"
	// observed is an argument that, if it is left unset, tells what the host has.
	observed use = "optional, and a result"
)

// commandType is a string or a list of strings, which commandLine tells apart.
var commandType = cty.DynamicPseudoType

var presentArgument = attribute{"present", cty.Bool, optional, "`false` removes it, and keeps it away."}

func (d description) block() *model.Block {
	block := &model.Block{Attributes: map[string]*model.Attribute{}}
	for _, a := range d.attributes {
		block.Attributes[a.name] = &model.Attribute{
			Type:     a.ty,
			Required: a.use == required,
			Optional: a.use == optional || a.use == observed,
			Computed: a.use == computed || a.use == observed,
		}
	}
	return block
}
