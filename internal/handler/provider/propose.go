package provider

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// nest is a nested block, or an attribute made of objects: the two are walked alike.
type nest struct {
	nesting model.Nesting
	block   *model.Block
}

func nestOf(attribute *model.Attribute) nest {
	return nest{attribute.Nested.Nesting, &model.Block{Attributes: attribute.Nested.Attributes}}
}

func (n nest) isSingle() bool { return n.nesting == model.NestSingle || n.nesting == model.NestGroup }

// counterpart returns the object in other that stands where key does. In a set there is none.
func (n nest) counterpart(other cty.Value, key string) cty.Value {
	if n.isSingle() {
		return other
	}
	return handler.Part(other, key)
}

// propose returns the state that a plan starts from: the configuration, with the
// computed attributes that it leaves unset taken from the prior state.
func propose(block *model.Block, prior, config cty.Value) cty.Value {
	if !handler.Present(config) {
		return config
	}
	parts := config.AsValueMap()
	for name, attribute := range block.Attributes {
		old := handler.Part(prior, name)
		switch {
		case attribute.WriteOnly:
			parts[name] = cty.NullVal(attribute.ValueType())
		case parts[name].IsNull():
			if attribute.Computed && !old.IsNull() && !wasConfigured(attribute, old) {
				parts[name] = old
			}
		case attribute.Nested != nil:
			parts[name] = nestOf(attribute).propose(old, parts[name])
		}
	}
	for name, nested := range block.Blocks {
		parts[name] = nest{nested.Nesting, nested.Block}.propose(handler.Part(prior, name), parts[name])
	}
	return cty.ObjectVal(parts)
}

// wasConfigured reports whether the value of an optional, computed attribute holds
// something that only a configuration can have set. Leaving it out then removes it.
func wasConfigured(attribute *model.Attribute, value cty.Value) bool {
	return attribute.Optional && attribute.Nested != nil && holdsArgument(nestOf(attribute), value)
}

func holdsArgument(n nest, value cty.Value) bool {
	found := false
	handler.MapNested(n.nesting, value, func(_ string, object cty.Value) cty.Value {
		for name, attribute := range n.block.Attributes {
			if inner := handler.Part(object, name); !inner.IsNull() {
				found = found || !attribute.Computed || attribute.Nested != nil && holdsArgument(nestOf(attribute), inner)
			}
		}
		return object
	})
	return found
}

func (n nest) propose(prior, config cty.Value) cty.Value {
	var unclaimed []cty.Value
	if n.nesting == model.NestSet && handler.Present(prior) {
		unclaimed = prior.AsValueSlice()
	}
	return handler.MapNested(n.nesting, config, func(key string, object cty.Value) cty.Value {
		// A set's elements have no keys. So a configured element is matched with a prior one if proposing
		// from that gives the prior one back. Each prior element is matched at most once.
		for i, old := range unclaimed {
			if handler.Same(propose(n.block, old, object), old) {
				unclaimed = slices.Delete(unclaimed, i, i+1)
				return old
			}
		}
		return propose(n.block, n.counterpart(prior, key), object)
	})
}

// normalize gives a provider's value the one form that state has: a write-only
// argument is null, and absent blocks are empty where the legacy SDK says null.
func normalize(block *model.Block, value cty.Value) cty.Value {
	return handler.EditObjects(block, value, func(block *model.Block, parts map[string]cty.Value) {
		for name, attribute := range block.Attributes {
			if attribute.WriteOnly {
				parts[name] = cty.NullVal(attribute.ValueType())
			}
		}
		for name, nested := range block.Blocks {
			if parts[name].IsNull() {
				parts[name] = handler.NoBlocks(nested)
			}
		}
	})
}
