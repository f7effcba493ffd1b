package model

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Some functions can be called only on an agent: a provider's, and those that read a generated file. Each
// distinct call is a data source that the configuration does not declare. So it is scheduled, stored and
// planned like any other.

// CallType is the type of such a data source.
const CallType = "function"

// CallSchema is its schema, with every provider. A call that fails is no failed read, since try() may expect
// that. It has an error instead of a result. Both are masked, since either may hold a file or a secret.
var CallSchema = &Schema{Block: &Block{Attributes: map[string]*Attribute{
	"name":      {Type: cty.String, Required: true},
	"arguments": {Type: cty.DynamicPseudoType, Required: true}, // a tuple
	"result":    {Type: cty.DynamicPseudoType, Computed: true, Sensitive: true},
	"error":     {Type: cty.String, Computed: true, Sensitive: true},
}}}

// IsCall reports whether a is the address of such a data source.
func (a Address) IsCall() bool { return strings.HasPrefix(string(a), "data."+CallType+".") }

// functionsAlias is one that no configuration can write.
const functionsAlias = "(functions)"

// FunctionsName returns the name under which the provider's functions are called. They need no configuration.
func (s ProviderSource) FunctionsName() ProviderName { return s.Name("", functionsAlias) }

// IsForFunctions reports whether the name is a FunctionsName.
func (n ProviderName) IsForFunctions() bool { return strings.HasSuffix(string(n), "."+functionsAlias) }

// Function is the signature of a provider's function.
type Function struct {
	Parameters []Parameter `json:"parameters,omitempty"`
	// Variadic, if set, takes any further arguments.
	Variadic *Parameter `json:"variadic,omitempty"`
	Result   cty.Type   `json:"result"`
}

// Parameter is one of a function's.
type Parameter struct {
	Name      string   `json:"name"`
	Type      cty.Type `json:"type"`
	AllowNull bool     `json:"allow_null,omitempty"`
}
