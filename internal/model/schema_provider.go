package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
)

// ProviderSchema describes everything that one provider offers.
type ProviderSchema struct {
	Config      *Block `json:"config"`
	Resources   Types  `json:"resources"`
	DataSources Types  `json:"data_sources,omitempty"`
	// Ephemerals holds the types of ephemeral resources.
	Ephemerals Types                `json:"ephemeral_resources,omitempty"`
	Functions  map[string]*Function `json:"functions,omitempty"`
}

// ParseProviderSchema reads one from JSON that anyone may have written. Its types are checked on their first use.
func ParseProviderSchema(data []byte) (*ProviderSchema, error) {
	p := &ProviderSchema{}
	if err := unmarshalWithTypes(data, p); err != nil {
		return nil, err
	}
	for name, f := range p.Functions {
		if !f.isComplete() {
			return nil, errors.Errorf("the function %s lacks a type", name)
		}
	}
	p.Config = cmp.Or(p.Config, &Block{})
	return p, p.Config.check()
}

// Of returns the schema of a type, where "data.x" is a data source and "ephemeral.x" an ephemeral resource.
// It returns nil if there is none, or if p is nil.
func (p *ProviderSchema) Of(name string) *Schema {
	if p == nil {
		return nil
	}
	if data, ok := strings.CutPrefix(name, "data."); ok {
		return p.DataSources.Get(data)
	}
	if ephemeral, ok := strings.CutPrefix(name, "ephemeral."); ok {
		return p.Ephemerals.Get(ephemeral)
	}
	return p.Resources.Get(name)
}

// Types holds schemas by the names of their types. A large provider has thousands, which take hundreds of
// megabytes once they are decoded, and a configuration uses a few. So each stays in JSON until it is asked for.
type Types map[string]TypeSchema

// TypeSchema is a *Schema, or the JSON of one.
type TypeSchema interface{ decoded() *Schema }

func (s *Schema) decoded() *Schema { return s }

// Get returns nil if there is no such type, or if its JSON is not that of a complete schema. It is safe for
// concurrent use.
func (t Types) Get(name string) *Schema {
	if found := t[name]; found != nil {
		return found.decoded()
	}
	return nil
}

// UnmarshalJSON decodes only the names.
func (t *Types) UnmarshalJSON(data []byte) error {
	var texts map[string]json.RawMessage
	if err := json.Unmarshal(data, &texts); err != nil || texts == nil {
		return err
	}
	*t = make(Types, len(texts))
	for name, text := range texts {
		(*t)[name] = &packedSchema{text: text}
	}
	return nil
}

// Pack returns the schema in the form that takes less memory.
func (s *Schema) Pack() (TypeSchema, error) {
	text, err := json.Marshal(s)
	return &packedSchema{text: text}, errors.Trace(err)
}

type packedSchema struct {
	text   []byte
	decode sync.Once
	schema *Schema
}

func (p *packedSchema) MarshalJSON() ([]byte, error) { return p.text, nil }

func (p *packedSchema) decoded() *Schema {
	p.decode.Do(func() {
		var s Schema
		if unmarshalWithTypes(p.text, &s) == nil && s.Block.check() == nil {
			p.schema = &s
		}
	})
	return p.schema
}

// unmarshalWithTypes is json.Unmarshal for a value that holds a cty.Type, whose decoder panics at some input.
func unmarshalWithTypes[T Schema | ProviderSchema](data []byte, into *T) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("a type in it is not valid")
		}
	}()
	return errors.Trace(json.Unmarshal(data, into))
}

// check names a part of the block that is missing, and that its users would stumble over.
func (b *Block) check() error {
	if b == nil {
		return errors.New("it has no block")
	}
	for name, attribute := range b.Attributes {
		if attribute == nil || attribute.Nested == nil && attribute.Type == cty.NilType {
			return errors.Errorf("%s: it has no type", name)
		} else if attribute.Nested == nil {
			continue
		}
		if err := (&Block{Attributes: attribute.Nested.Attributes}).check(); err != nil {
			return errors.Annotate(err, name)
		}
	}
	for name, nested := range b.Blocks {
		if err := cmp.Or(nested, &NestedBlock{}).Block.check(); err != nil {
			return errors.Annotate(err, name)
		}
	}
	return nil
}

func (f *Function) isComplete() bool {
	untyped := func(p Parameter) bool { return p.Type == cty.NilType }
	return f != nil && f.Result != cty.NilType && !slices.ContainsFunc(f.Parameters, untyped) && (f.Variadic == nil || !untyped(*f.Variadic))
}
