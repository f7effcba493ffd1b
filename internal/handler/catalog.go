package handler

import (
	"fmt"
	"sync"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Catalog holds a provider's schema, and compiles each type on its first use: a
// large provider has thousands, and a configuration uses a few.
type Catalog struct {
	schema   *model.ProviderSchema
	compiled sync.Map // a *Type for each typeKey
}

type typeKey struct {
	mode Mode
	name string
}

// Mode is the kind of block that a type is for.
type Mode string

// The modes.
const (
	Managed   Mode = "resource type"
	Data      Mode = "data source"
	Ephemeral Mode = "ephemeral resource"
)

// NewCatalog returns the catalog of a schema, which must not change afterwards.
func NewCatalog(schema *model.ProviderSchema) *Catalog { return &Catalog{schema: schema} }

// Provider returns the whole schema.
func (c *Catalog) Provider() *model.ProviderSchema { return c.schema }

// Resource returns a type of resource, or a NotFound error.
func (c *Catalog) Resource(name string) (*Type, error) { return c.compile(name, Managed) }

// DataSource returns a type of data source, or a NotFound error.
func (c *Catalog) DataSource(name string) (*Type, error) { return c.compile(name, Data) }

// TypeOf returns the type that a task is about, or a NotFound error.
func (c *Catalog) TypeOf(task model.Task) (*Type, error) {
	switch task.Kind {
	case model.KindRead:
		return c.compile(task.Type, Data)
	case model.KindOpen:
		return c.compile(task.Type, Ephemeral)
	}
	return c.compile(task.Type, Managed)
}

func (c *Catalog) compile(name string, mode Mode) (*Type, error) {
	schemas := c.schema.Resources
	switch mode {
	case Data:
		schemas = c.schema.DataSources
	case Ephemeral:
		schemas = c.schema.Ephemerals
	}
	schema := schemas.Get(name)
	if mode == Data && name == model.CallType {
		schema = model.CallSchema
	}
	if schema == nil {
		return nil, errors.NewNotFound(nil, fmt.Sprintf("this agent's build of the provider has no %s %q", mode, name))
	}
	key := typeKey{mode, name}
	if known, ok := c.compiled.Load(key); ok {
		return known.(*Type), nil
	}
	t, err := NewType(name, schema)
	if err != nil {
		return nil, err
	}
	t.Mode = mode
	c.compiled.Store(key, t)
	return t, nil
}

// Type is a schema together with what is costly to derive from it.
type Type struct {
	Name   string
	Mode   Mode
	Schema *model.Schema
	Codec  codec.Encoder

	null model.Value
}

// NewType compiles a schema.
func NewType(name string, schema *model.Schema) (*Type, error) {
	encoder, err := codec.NewEncoder(schema.Block.Type())
	if err != nil {
		return nil, errors.Annotatef(err, "the schema of %s", name)
	}
	null, err := encoder.Encode(cty.NullVal(encoder.Type()))
	if err != nil {
		return nil, errors.Annotatef(err, "the schema of %s", name)
	}
	return &Type{Name: name, Schema: schema, Codec: encoder, null: null}, nil
}

// Null returns the value that stands for no object.
func (t *Type) Null() cty.Value { return cty.NullVal(t.Codec.Type()) }

// Matches reports whether v was encoded under exactly this type.
func (t *Type) Matches(v model.Value) bool { return v.Type == t.null.Type }

// Decode returns v, unmarked, as a value of this type. If v was made under another
// schema, what it lacks is left unset; what this one cannot hold is an error.
func (t *Type) Decode(v model.Value) (cty.Value, error) {
	value := cty.EmptyObjectVal
	if !v.IsZero() {
		var err error
		if value, err = codec.Decode(v); err != nil || t.Matches(v) {
			return value, err
		}
	}
	if value.IsNull() || !value.IsKnown() || !value.Type().IsObjectType() {
		return cty.NilVal, errors.NewNotValid(nil, "the value of "+t.Name+" is not an object")
	}
	parts := EmptyBlock(t.Schema.Block).AsValueMap()
	for name, part := range value.AsValueMap() {
		if part.IsNull() {
			continue
		}
		if _, ok := parts[name]; !ok {
			return cty.NilVal, errors.NewNotValid(nil, fmt.Sprintf(
				"this agent's %s has no attribute %q; give the agent the version that the release was made with", t.Name, name))
		}
		converted, err := convert.Convert(part, t.Codec.Type().AttributeType(name))
		if err != nil {
			return cty.NilVal, errors.NewNotValid(err, fmt.Sprintf("%q does not fit this agent's %s", name, t.Name))
		}
		parts[name] = converted
	}
	return cty.ObjectVal(parts), nil
}
