package eval

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// blockType is a resource type, a data source type or a provider's own configuration, as one build of the
// provider describes it.
type blockType struct {
	original originalType
	build    model.ProviderBuild
	schema   *model.Schema // nil if there is no build, or it lacks the type
	encoder  codec.Encoder
	spec     hcldec.ObjectSpec
	// unknown is an object of the type whose attributes are all unknown.
	unknown cty.Value
}

func (b *blockType) same(other detail) bool {
	o, ok := other.(*blockType)
	return ok && b.build.Build == o.build.Build && b.build.Version == o.build.Version && (b.build.Schema == nil) == (o.build.Schema == nil)
}

// blockType returns a provider's type: "" is its configuration, "data.x" a data source, and
// "ephemeral.x" an ephemeral resource.
func (e *Evaluator) blockType(source model.ProviderSource, name string) *blockType {
	ty, _ := e.graph.Get(cell{kind: typeCell, name: string(source), key: instanceKey{text: name}}).detail.(*blockType)
	return ty
}

func (e *Evaluator) resourceType(s *config.Symbol) *blockType {
	return e.blockType(s.Resource.Provider.Provider.Source, s.Type())
}

func (e *Evaluator) computeType(source model.ProviderSource, name string) *blockType {
	e.readInputs()
	ty := &blockType{build: e.inputs.Builds[source]}
	all := ty.build.Schema
	if all == nil {
		return ty
	}
	schema := all.Of(name)
	if name == "" {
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
	ty.original = originalOf(schema.Block)
	ty.schema, ty.encoder, ty.spec = schema, encoder, config.BlockSpec(schema.Block)
	return ty
}

// suggestion proposes a type whose name is like that of the one which the provider lacks.
func (b *blockType) suggestion(s *config.Symbol) string {
	types := b.build.Schema.Resources
	if s.Resource.IsData {
		types = b.build.Schema.DataSources
	} else if s.Ephemeral {
		types = b.build.Schema.Ephemerals
	}
	return problem.Suggest(s.Resource.TypeName, slices.Collect(maps.Keys(types)))
}

// decode evaluates a body. It returns false if that fails, or if there is no schema yet.
// What the body needs is added to t all the same.
func (e *Evaluator) decode(sc scope, b *config.Body, ty *blockType, t *trace) (cty.Value, bool) {
	ctx := e.evalContext(sc, &b.Reads, t)
	if t.failed() || ty.schema == nil {
		return cty.NilVal, false
	}
	value, diags := e.decodeMetered(sc, b, ty, ctx, t)
	if !t.problems.AddRedacted(diags, b.Calls, ctx) {
		return cty.NilVal, false
	}
	for name, attribute := range ty.schema.Block.Attributes {
		if attribute.Required && value.GetAttr(name).IsNull() {
			t.problems.Add(b.RangeOf(name, sc.owner.At), problem.MissingArgument, "The argument \""+name+"\" must not be null.")
		}
	}
	e.refuseLeftOut(sc.owner.At, value, t)
	return value, !t.failed()
}

// encode returns a decoded body in the form in which it is sent, and also without its marks.
func (b *blockType) encode(value cty.Value, at hcl.Range, t *trace) (encoded model.Value, plain cty.Value) {
	plain, marked := value.UnmarkDeepWithPaths()
	encoded, err := b.encoder.EncodeUnmarked(plain, marked, b.schema.Block.MarkedPaths(plain))
	if err != nil {
		t.problems.Add(at, "Invalid value", err.Error()+".")
	}
	return encoded, plain
}

func (e *Evaluator) decodeMetered(sc scope, b *config.Body, ty *blockType, ctx *hcl.EvalContext, t *trace) (cty.Value, hcl.Diagnostics) {
	syntax := b.Syntax
	if b.PerRelease {
		syntax = e.seeder(sc, &b.Reads, t).Body(syntax)
	}
	return e.meter.Decode(sc.owner.At, syntax, ty.encoder.Type(), func(syntax hcl.Body) (cty.Value, hcl.Diagnostics) {
		if b.Dynamic {
			syntax = dynblock.Expand(syntax, ctx)
		}
		return hcldec.Decode(syntax, ty.spec, ctx)
	})
}
