package model

import "github.com/zclconf/go-cty/cty"

// Schema describes one type of resource, data source or ephemeral resource.
type Schema struct {
	Version int64  `json:"version,omitempty"`
	Block   *Block `json:"block"`

	// Rules is set for the types that are built in, and nil for a provider's.
	Rules Rules `json:"-"`
}

// Rules is what the controller knows about a built-in type without asking an
// agent. The methods take an unmarked configuration that may hold unknown values.
type Rules interface {
	// Check returns what is wrong with the known arguments.
	Check(config cty.Value) []Problem
	// Owns names the thing on the host that the resource manages, such as
	// "path /etc/motd". It is empty if there is none or it is not known yet.
	// PartOf names a part of a thing.
	Owns(config cty.Value) string
	// Repeatable reports whether a create that was cut off can safely run again.
	Repeatable(config cty.Value) bool
}

// Problem is one fault in a resource's arguments.
type Problem struct {
	Attribute string // empty if it concerns the whole block
	Detail    string // never quotes a value that could be sensitive content
}

// Block describes the body of a configuration block.
type Block struct {
	Attributes map[string]*Attribute   `json:"attributes,omitempty"`
	Blocks     map[string]*NestedBlock `json:"blocks,omitempty"`
}

// Attribute describes an argument or a result. It has either a Type or is Nested.
type Attribute struct {
	Type      cty.Type `json:"type,omitzero"`
	Nested    *Nested  `json:"nested,omitempty"`
	Required  bool     `json:"required,omitempty"`
	Optional  bool     `json:"optional,omitempty"`
	Computed  bool     `json:"computed,omitempty"`
	Sensitive bool     `json:"sensitive,omitempty"`
	WriteOnly bool     `json:"write_only,omitempty"`
	// Deprecated is why it should no longer be used, or empty.
	Deprecated string `json:"deprecated,omitempty"`

	// Credentials may be set for a built-in type's attribute of dynamic type, whose parts have no schemas.
	Credentials CredentialFinder `json:"-"`

	Traits `json:"-"`
}

// Traits says how the controller treats an attribute of a built-in type.
type Traits struct {
	// Source is set for a SourceArgument, and Purges for an argument "purge" that needs Task.Neighbours.
	Source SourceKind
	Purges bool
	// Added says that a released version of Reeve had the type without it. While all such attributes are
	// unset, a resource keeps the digest of its inputs, so that an upgrade deploys nothing again.
	Added bool
}

// CredentialFinder finds the parts of an attribute's value that are masked, although the language does not
// call them sensitive. The value is unmarked, and may be null or have unknown parts.
type CredentialFinder interface {
	Find(value cty.Value) []Path
}

// Nested describes an attribute that is made of objects, whose own attributes have schemas.
type Nested struct {
	Nesting    Nesting               `json:"nesting"`
	Attributes map[string]*Attribute `json:"attributes"`
}

// NestedBlock describes a kind of block inside another.
type NestedBlock struct {
	Nesting  Nesting `json:"nesting"`
	Block    *Block  `json:"block"`
	MinItems int     `json:"min_items,omitempty"`
	MaxItems int     `json:"max_items,omitempty"`
}

// Nesting says how nested objects are collected.
type Nesting string

// The ways of nesting.
const (
	NestSingle Nesting = "single"
	NestGroup  Nesting = "group" // like single, but never null
	NestList   Nesting = "list"
	NestSet    Nesting = "set"
	NestMap    Nesting = "map"
)

func (n Nesting) of(element cty.Type) cty.Type {
	switch n {
	case NestList:
		return cty.List(element)
	case NestSet:
		return cty.Set(element)
	case NestMap:
		return cty.Map(element)
	default:
		return element
	}
}

// Type returns the type of the block's values. It is built anew on each call.
func (b *Block) Type() cty.Type {
	if b == nil {
		return cty.EmptyObject
	}
	types := make(map[string]cty.Type, len(b.Attributes)+len(b.Blocks))
	for name, attribute := range b.Attributes {
		types[name] = attribute.ValueType()
	}
	for name, nested := range b.Blocks {
		element := nested.Block.Type()
		if element.HasDynamicTypes() && (nested.Nesting == NestList || nested.Nesting == NestMap) {
			// Such blocks may differ in type, so they form a tuple or an object.
			types[name] = cty.DynamicPseudoType
		} else {
			types[name] = nested.Nesting.of(element)
		}
	}
	return cty.Object(types)
}

// ValueType returns the type of the attribute's values.
func (a *Attribute) ValueType() cty.Type {
	if a.Nested == nil {
		return a.Type
	}
	return a.Nested.Nesting.of((&Block{Attributes: a.Nested.Attributes}).Type())
}

// ConfigType returns the type that an argument is converted to: ValueType, but
// with the nested attributes that may be left out marked optional.
func (a *Attribute) ConfigType() cty.Type {
	if a.Nested == nil {
		return a.Type
	}
	types := make(map[string]cty.Type, len(a.Nested.Attributes))
	var optional []string
	for name, attribute := range a.Nested.Attributes {
		types[name] = attribute.ConfigType()
		if !attribute.Required {
			optional = append(optional, name)
		}
	}
	return a.Nested.Nesting.of(cty.ObjectWithOptionalAttrs(types, optional))
}

// SensitivePaths returns the parts of an unmarked value of this block that the
// schema declares sensitive or write-only, and its CredentialPaths.
func (b *Block) SensitivePaths(value cty.Value) []Path {
	return append(b.paths(value, nil, func(a *Attribute) bool { return a.Sensitive || a.WriteOnly }), b.CredentialPaths(value)...)
}

// CredentialPaths returns what Attribute.Credentials finds in an unmarked value of this block.
func (b *Block) CredentialPaths(value cty.Value) (paths []Path) {
	if b == nil {
		return nil
	}
	for name, attribute := range b.Attributes {
		if attribute.Credentials == nil {
			continue
		}
		part, _ := Child(value, name)
		for _, path := range attribute.Credentials.Find(part) {
			paths = append(paths, append(Path{name}, path...))
		}
	}
	return paths
}

// MarkedPaths is like SensitivePaths, but has only what is declared sensitive. These are the paths to store
// with a value, since OpenTofu plans an update for a state that marks any other.
func (b *Block) MarkedPaths(value cty.Value) []Path {
	return b.paths(value, nil, func(a *Attribute) bool { return a.Sensitive })
}

// WriteOnlyPaths returns the parts of an unmarked value of this block that no state keeps.
func (b *Block) WriteOnlyPaths(value cty.Value) []Path {
	return b.paths(value, nil, func(a *Attribute) bool { return a.WriteOnly })
}

func (b *Block) paths(value cty.Value, at Path, wanted func(*Attribute) bool) []Path {
	if b == nil || !value.IsKnown() || value.IsNull() || !value.Type().IsObjectType() {
		return nil
	}
	var paths []Path
	inside := func(name string, nesting Nesting, block *Block) {
		if !value.Type().HasAttribute(name) {
			return
		}
		child := value.GetAttr(name)
		if nesting == NestSingle || nesting == NestGroup {
			paths = append(paths, block.paths(child, at.Child(name), wanted)...)
			return
		}
		if !child.IsKnown() || child.IsNull() {
			return
		}
		for key, element := range child.Elements() {
			if nesting != NestSet {
				paths = append(paths, block.paths(element, at.Child(name).Child(KeyStep(key)), wanted)...)
			} else if len(block.paths(element, nil, wanted)) > 0 {
				paths = append(paths, at.Child(name)) // a set's elements have no path
				return
			}
		}
	}
	for name, attribute := range b.Attributes {
		if wanted(attribute) {
			paths = append(paths, at.Child(name))
		} else if attribute.Nested != nil {
			inside(name, attribute.Nested.Nesting, &Block{Attributes: attribute.Nested.Attributes})
		}
	}
	for name, nested := range b.Blocks {
		inside(name, nested.Nesting, nested.Block)
	}
	return paths
}
