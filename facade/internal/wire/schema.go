package wire

import (
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// eachNamed converts a map, and names the entry that cannot be converted.
func eachNamed[From, To any](items map[string]From, convert func(From) (To, error)) (map[string]To, error) {
	if len(items) == 0 {
		return nil, nil
	}
	converted := make(map[string]To, len(items))
	for name, item := range items {
		var err error
		if converted[name], err = convert(item); err != nil {
			return nil, errors.Annotate(err, name)
		}
	}
	return converted, nil
}

func encodeProviderSchema(s *model.ProviderSchema) (_ *agentv1.ProviderSchema, err error) {
	if s == nil {
		return nil, nil
	}
	encoded := &agentv1.ProviderSchema{}
	if encoded.Config, err = encodeBlock(s.Config); err != nil {
		return nil, err
	}
	if encoded.Resources, err = eachNamed(s.Resources, encodeSchema); err != nil {
		return nil, err
	}
	if encoded.EphemeralResources, err = eachNamed(s.Ephemerals, encodeSchema); err != nil {
		return nil, err
	}
	if encoded.Functions, err = eachNamed(s.Functions, encodeFunction); err != nil {
		return nil, err
	}
	encoded.DataSources, err = eachNamed(s.DataSources, encodeSchema)
	return encoded, err
}

func decodeProviderSchema(s *agentv1.ProviderSchema) (_ *model.ProviderSchema, err error) {
	if s == nil {
		return nil, nil
	}
	decoded := &model.ProviderSchema{}
	if decoded.Config, err = decodeBlock(s.GetConfig()); err != nil {
		return nil, err
	}
	if decoded.Resources, err = eachNamed(s.GetResources(), decodeSchema); err != nil {
		return nil, err
	}
	if decoded.Ephemerals, err = eachNamed(s.GetEphemeralResources(), decodeSchema); err != nil {
		return nil, err
	}
	if decoded.Functions, err = eachNamed(s.GetFunctions(), decodeFunction); err != nil {
		return nil, err
	}
	decoded.DataSources, err = eachNamed(s.GetDataSources(), decodeSchema)
	return decoded, err
}

func encodeSchema(s *model.Schema) (*agentv1.Schema, error) {
	block, err := encodeBlock(s.Block)
	return &agentv1.Schema{Version: s.Version, Block: block}, err
}

func decodeSchema(s *agentv1.Schema) (*model.Schema, error) {
	block, err := decodeBlock(s.GetBlock())
	return &model.Schema{Version: s.GetVersion(), Block: block}, err
}

func encodeBlock(b *model.Block) (*agentv1.Block, error) {
	if b == nil {
		return nil, nil
	}
	attributes, err := eachNamed(b.Attributes, encodeAttribute)
	if err != nil {
		return nil, err
	}
	blocks, err := eachNamed(b.Blocks, func(n *model.NestedBlock) (*agentv1.NestedBlock, error) {
		block, err := encodeBlock(n.Block)
		return &agentv1.NestedBlock{
			Nesting: string(n.Nesting), Block: block, MinItems: int32(n.MinItems), MaxItems: int32(n.MaxItems),
		}, err
	})
	return &agentv1.Block{Attributes: attributes, Blocks: blocks}, err
}

// decodeBlock makes an absent block an empty one, so that nothing that an agent
// leaves out becomes a nil pointer in the controller.
func decodeBlock(b *agentv1.Block) (*model.Block, error) {
	attributes, err := eachNamed(b.GetAttributes(), decodeAttribute)
	if err != nil {
		return nil, err
	}
	blocks, err := eachNamed(b.GetBlocks(), func(n *agentv1.NestedBlock) (*model.NestedBlock, error) {
		block, err := decodeBlock(n.GetBlock())
		return &model.NestedBlock{
			Nesting: model.Nesting(n.GetNesting()), Block: block, MinItems: int(n.GetMinItems()), MaxItems: int(n.GetMaxItems()),
		}, err
	})
	return &model.Block{Attributes: attributes, Blocks: blocks}, err
}

func encodeAttribute(a *model.Attribute) (*agentv1.Attribute, error) {
	encoded := &agentv1.Attribute{
		Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly,
		Deprecated: a.Deprecated,
	}
	if a.Type != cty.NilType {
		ty, err := ctyjson.MarshalType(a.Type)
		if err != nil {
			return nil, err
		}
		encoded.Type = string(ty)
	}
	if a.Nested != nil {
		attributes, err := eachNamed(a.Nested.Attributes, encodeAttribute)
		if err != nil {
			return nil, err
		}
		encoded.Nested = &agentv1.NestedAttributes{Nesting: string(a.Nested.Nesting), Attributes: attributes}
	}
	return encoded, nil
}

func decodeAttribute(a *agentv1.Attribute) (*model.Attribute, error) {
	decoded := &model.Attribute{
		Required: a.GetRequired(), Optional: a.GetOptional(), Computed: a.GetComputed(),
		Sensitive: a.GetSensitive(), WriteOnly: a.GetWriteOnly(), Deprecated: a.GetDeprecated(),
	}
	nested := a.GetNested()
	if nested == nil && a.GetType() == "" {
		return nil, errors.New("it has no type")
	}
	if a.GetType() != "" {
		var err error
		// TypeOf remembers what it has parsed, and a large schema names the same few types thousands of times.
		if decoded.Type, err = codec.TypeOf(model.Value{Type: a.GetType()}); err != nil {
			return nil, errors.Cause(err)
		}
	}
	if nested != nil {
		attributes, err := eachNamed(nested.GetAttributes(), decodeAttribute)
		if err != nil {
			return nil, err
		}
		decoded.Nested = &model.Nested{Nesting: model.Nesting(nested.GetNesting()), Attributes: attributes}
	}
	return decoded, nil
}
