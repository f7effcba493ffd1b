package wire

import (
	"github.com/juju/errors"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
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

// decodeProviderSchema returns nil if the answer has none.
func decodeProviderSchema(answer *agentv1.SchemaAnswer) (_ *model.ProviderSchema, err error) {
	if text := answer.GetSchemaJson(); len(text) > 0 {
		if _, err := limit.CheckJSON(text); err != nil {
			return nil, err
		}
		return model.ParseProviderSchema(text)
	}
	s := answer.GetSchema()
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
	decoded.DataSources, err = eachNamed(s.GetDataSources(), decodeSchema)
	return decoded, err
}

func decodeSchema(s *agentv1.Schema) (model.TypeSchema, error) {
	block, err := decodeBlock(s.GetBlock())
	if err != nil {
		return nil, err
	}
	return (&model.Schema{Version: s.GetVersion(), Block: block}).Pack()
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

func decodeAttribute(a *agentv1.Attribute) (*model.Attribute, error) {
	decoded := &model.Attribute{
		Required: a.GetRequired(), Optional: a.GetOptional(), Computed: a.GetComputed(),
		Sensitive: a.GetSensitive(), WriteOnly: a.GetWriteOnly(),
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
