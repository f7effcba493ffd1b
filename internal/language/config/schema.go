package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// blockType is a resource type, a data source or a provider's own configuration,
// as one build of the provider describes it.
type blockType struct {
	build    model.ProviderBuild
	schema   *model.Schema // nil if there is no build, or it lacks the type
	encoder  codec.Encoder
	spec     hcldec.ObjectSpec
	required []string // attributes
	// unknown has every attribute, none of them known.
	unknown cty.Value
}

func (b *blockType) same(other detail) bool {
	o, ok := other.(*blockType)
	return ok && b.build.Build == o.build.Build && b.build.Version == o.build.Version && (b.build.Schema == nil) == (o.build.Schema == nil)
}

// blockType returns a provider's type: "" is its configuration, and "data.x" a data source.
func (e *Evaluator) blockType(source model.ProviderSource, name string) *blockType {
	ty, _ := e.graph.Get(cell{kind: typeCell, name: string(source), key: instanceKey{text: name}}).detail.(*blockType)
	return ty
}

func (e *Evaluator) resourceType(s *symbol) *blockType {
	return e.blockType(s.resource.provider.provider.source, s.name[:strings.LastIndexByte(s.name, '.')])
}

func (e *Evaluator) computeType(source model.ProviderSource, name string) *blockType {
	e.readInputs()
	ty := &blockType{build: e.inputs.Builds[source]}
	all := ty.build.Schema
	if all == nil {
		return ty
	}
	schema := all.Resources[name]
	if data, ok := strings.CutPrefix(name, "data."); ok {
		schema = all.DataSources[data]
	} else if name == "" {
		schema = &model.Schema{Block: cmp.Or(all.Config, &model.Block{})}
	}
	if schema == nil {
		return ty
	}
	encoder, err := codec.NewEncoder(schema.Block.Type())
	if err != nil {
		return ty
	}
	attributes := map[string]cty.Value{}
	for name, attribute := range encoder.Type().AttributeTypes() {
		attributes[name] = cty.UnknownVal(attribute)
	}
	ty.unknown = cty.ObjectVal(attributes)
	ty.unknown = codec.MarkPaths(ty.unknown, schema.Block.SensitivePaths(ty.unknown))
	ty.schema, ty.encoder, ty.spec = schema, encoder, specOf(schema.Block, nil, "")
	ty.required = requiredOf(schema.Block)
	return ty
}

func requiredOf(block *model.Block) (names []string) {
	for name, attribute := range block.Attributes {
		if attribute.Required {
			names = append(names, name)
		}
	}
	return names
}

// suggestion offers a type like the one that the provider lacks.
func (b *blockType) suggestion(r *resource) string {
	types := b.build.Schema.Resources
	if r.data {
		types = b.build.Schema.DataSources
	}
	return suggest(r.typeName, slices.Collect(maps.Keys(types)))
}

// specOf returns how to decode a block. Older providers declare some nested blocks as
// attributes; written holds the paths at which the configuration has blocks.
func specOf(block *model.Block, written map[string]bool, prefix string) hcldec.ObjectSpec {
	spec := hcldec.ObjectSpec{}
	if block == nil {
		return spec
	}
	for name, attribute := range block.Attributes {
		if nested := asBlocks(attribute); nested != nil && written[prefix+name] {
			spec[name] = nestedSpec(name, nested, written, prefix)
		} else if attribute.Required || attribute.Optional {
			spec[name] = &hcldec.AttrSpec{Name: name, Type: attribute.ConfigType(), Required: attribute.Required}
		} else {
			spec[name] = &hcldec.LiteralSpec{Value: cty.NullVal(attribute.ValueType())}
		}
	}
	for name, nested := range block.Blocks {
		spec[name] = nestedSpec(name, nested, written, prefix)
	}
	return spec
}

// asBlocks returns an attribute that is a list or set of objects as a nested block.
func asBlocks(attribute *model.Attribute) *model.NestedBlock {
	ty := attribute.Type
	if attribute.Nested != nil || !attribute.Required && !attribute.Optional ||
		!ty.IsListType() && !ty.IsSetType() || !ty.ElementType().IsObjectType() {
		return nil
	}
	nested := &model.NestedBlock{Nesting: model.NestList, Block: &model.Block{Attributes: map[string]*model.Attribute{}}}
	if ty.IsSetType() {
		nested.Nesting = model.NestSet
	}
	for name, inner := range ty.ElementType().AttributeTypes() {
		nested.Block.Attributes[name] = &model.Attribute{Type: inner, Optional: true}
	}
	return nested
}

func nestedSpec(name string, nested *model.NestedBlock, written map[string]bool, prefix string) hcldec.Spec {
	inner := specOf(nested.Block, written, prefix+name+".")
	varied := nested.Block.Type().HasDynamicTypes()
	switch {
	case nested.Nesting == model.NestList && varied:
		return &hcldec.BlockTupleSpec{TypeName: name, Nested: inner, MinItems: nested.MinItems, MaxItems: nested.MaxItems}
	case nested.Nesting == model.NestList:
		return &hcldec.BlockListSpec{TypeName: name, Nested: inner, MinItems: nested.MinItems, MaxItems: nested.MaxItems}
	case nested.Nesting == model.NestSet:
		return &hcldec.BlockSetSpec{TypeName: name, Nested: inner, MinItems: nested.MinItems, MaxItems: nested.MaxItems}
	case nested.Nesting == model.NestMap && varied:
		return &hcldec.BlockObjectSpec{TypeName: name, Nested: inner, LabelNames: []string{"key"}}
	case nested.Nesting == model.NestMap:
		return &hcldec.BlockMapSpec{TypeName: name, Nested: inner, LabelNames: []string{"key"}}
	case nested.Nesting == model.NestGroup:
		empty, _ := hcldec.Decode(hcl.EmptyBody(), inner, nil)
		return &hcldec.DefaultSpec{Primary: &hcldec.BlockSpec{TypeName: name, Nested: inner}, Default: &hcldec.LiteralSpec{Value: empty}}
	}
	return &hcldec.BlockSpec{TypeName: name, Nested: inner, Required: nested.MinItems == 1}
}

// decode evaluates a body. It returns false if that fails, or if there is no schema yet.
// What the body needs is added to t all the same.
func (e *Evaluator) decode(sc scope, b *body, ty *blockType, t *trail) (cty.Value, bool) {
	ctx := e.context(sc, &b.reads, t)
	if t.failed() || ty.schema == nil {
		return cty.NilVal, false
	}
	value, diags := e.decodeMetered(sc, b, ty, ctx)
	if !t.takeRedacted(diags, &b.reads, ctx) {
		return cty.NilVal, false
	}
	for _, name := range ty.required {
		if value.GetAttr(name).IsNull() {
			t.problems.add(b.place(name, sc.owner.at), missingArgument, "The argument \""+name+"\" must not be null.")
		}
	}
	e.refuseLeftOut(sc.owner.at, value, false, t)
	return value, !t.failed()
}

// encode returns a decoded body in the form in which it is sent, and also without its marks.
func (b *blockType) encode(value cty.Value, at hcl.Range, t *trail) (encoded model.Value, plain cty.Value) {
	plain, _ = value.UnmarkDeep()
	encoded, err := b.encoder.Encode(value, b.schema.Block.MarkedPaths(plain)...)
	if err != nil {
		t.problems.add(at, "Invalid value", err.Error()+".")
	}
	return encoded, plain
}

func (e *Evaluator) decodeMetered(sc scope, b *body, ty *blockType, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	syntax, spec := b.syntax, ty.spec
	if len(b.nested) > 0 {
		spec = specOf(ty.schema.Block, b.nested, "")
	}
	if b.perRelease {
		syntax = seededBody{syntax, e.seeder(sc, &b.reads)}
	}
	return e.meter.Decode(sc.owner.at, syntax, ty.encoder.Type(), func(syntax hcl.Body) (cty.Value, hcl.Diagnostics) {
		if b.dynamic {
			syntax = dynblock.Expand(syntax, ctx)
		}
		return hcldec.Decode(syntax, spec, ctx)
	})
}

// place returns where an argument's value stands, or else the fallback.
func (b *body) place(name string, fallback hcl.Range) hcl.Range {
	content, _, _ := b.syntax.PartialContent(schemaOf([]string{name}))
	if attribute, ok := content.Attributes[name]; ok {
		return attribute.Expr.Range()
	}
	return fallback
}
