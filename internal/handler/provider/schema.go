package provider

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// buildInfo is what a provider's build reports about itself: its schemas and its capabilities.
type buildInfo struct {
	file       Stamp // whose process reported it
	catalog    *handler.Catalog
	identities map[string]identitySchema
	// meta is the value to send as provider_meta: a null if the provider takes one, and otherwise nothing.
	meta wireValue
	// planDestroy says that a delete must be planned too.
	planDestroy bool
	// schemaOptional says that a process works without having been asked for its schema.
	schemaOptional bool
	// requiredDigest is a digest of which arguments are required. It covers the ephemeral types and the functions
	// too, so that a schema which was stored without them is not taken for this one.
	requiredDigest model.Digest
	// validConfigs holds, by model.ProviderName, the SHA-256 of the configuration that the build last found valid.
	validConfigs sync.Map
}

type identitySchema struct {
	version int64
	encoder codec.Encoder
}

func fetchBuildInfo(ctx context.Context, p *process) (*buildInfo, error) {
	response, err := getSchema.invoke(ctx, p.link, empty{})
	if err != nil {
		return nil, errors.Annotate(p.explain(ctx, err), "asking for the schema")
	}
	if err := response.Diagnostics.report(&handler.Log{}); err != nil {
		return nil, errors.Annotate(err, "asking for the schema")
	}
	types := typeTable{}
	schema := &model.ProviderSchema{}
	if schema.Config, err = types.block(response.Provider.Block); err != nil {
		return nil, errors.Annotate(err, "the schema of its configuration")
	}
	places := appendRequired(nil, "provider", schema.Config)
	schema.Resources, err = types.schemas(response.Resources, func(name string, b *model.Block) { places = appendRequired(places, "resource."+name, b) })
	if err != nil {
		return nil, err
	}
	schema.DataSources, err = types.schemas(response.DataSources, func(name string, b *model.Block) { places = appendRequired(places, "data."+name, b) })
	if err != nil {
		return nil, err
	}
	schema.Ephemerals, err = types.schemas(response.Ephemerals, func(name string, _ *model.Block) { places = append(places, "ephemeral."+name) })
	if err != nil {
		return nil, err
	}
	if schema.Functions, err = types.functions(response.Functions); err != nil {
		return nil, err
	}
	for name := range schema.Functions {
		places = append(places, "function."+name)
	}
	slices.Sort(places)
	info := &buildInfo{
		file:           p.file,
		catalog:        handler.NewCatalog(schema),
		planDestroy:    response.Capabilities.PlanDestroy,
		schemaOptional: response.Capabilities.SchemaOptional,
		requiredDigest: model.DigestOf(model.Value{}, places...),
	}
	if meta := response.Meta.Block; len(meta.Attributes)+len(meta.Blocks) > 0 {
		info.meta = nullValue
	}
	info.identities, err = fetchIdentities(ctx, p, types)
	return info, errors.Annotate(err, "asking for the identity schemas")
}

func fetchIdentities(ctx context.Context, p *process, types typeTable) (map[string]identitySchema, error) {
	response, err := getIdentitySchemas.invoke(ctx, p.link, empty{})
	if status.Code(err) == codes.Unimplemented {
		return nil, nil
	} else if err != nil {
		return nil, p.explain(ctx, err)
	}
	identities := make(map[string]identitySchema, len(response.Schemas))
	for name, schema := range response.Schemas {
		attributes := map[string]cty.Type{}
		for _, attribute := range schema.Attributes {
			if attributes[attribute.Name], err = types.parse(attribute.Type); err != nil {
				return nil, errors.Annotate(err, name)
			}
		}
		encoder, err := codec.NewEncoder(cty.Object(attributes))
		if err != nil {
			return nil, errors.Annotate(err, name)
		}
		identities[name] = identitySchema{schema.Version, encoder}
	}
	return identities, response.Diagnostics.report(&handler.Log{})
}

// typeTable parses each spelling of a type once; most of a large schema says "string".
type typeTable map[string]cty.Type

func (t typeTable) parse(text []byte) (cty.Type, error) {
	if ty, ok := t[string(text)]; ok {
		return ty, nil
	}
	ty, err := ctyjson.UnmarshalType(text)
	if err == nil {
		t[string(text)] = ty
	}
	return ty, err
}

// schemas converts one type at a time, shows its block to visit, and keeps it packed.
func (t typeTable) schemas(wire map[string]wireSchema, visit func(name string, block *model.Block)) (model.Types, error) {
	schemas := make(model.Types, len(wire))
	for name, schema := range wire {
		block, err := t.block(schema.Block)
		if err == nil {
			visit(name, block)
			schemas[name], err = (&model.Schema{Version: schema.Version, Block: block}).Pack()
		}
		if err != nil {
			return nil, errors.Annotatef(err, "the schema of %s", name)
		}
	}
	return schemas, nil
}

func (t typeTable) block(wire wireBlock) (*model.Block, error) {
	attributes, err := t.attributes(wire.Attributes)
	if err != nil {
		return nil, err
	}
	block := &model.Block{Attributes: attributes}
	for _, inner := range wire.Blocks {
		nested := &model.NestedBlock{MinItems: int(inner.MinItems), MaxItems: int(inner.MaxItems)}
		if nested.Nesting, err = nestingOf(inner.Nesting); err == nil {
			nested.Block, err = t.block(inner.Block)
		}
		if err != nil {
			return nil, errors.Annotate(err, inner.Name)
		}
		if block.Blocks == nil {
			block.Blocks = map[string]*model.NestedBlock{}
		}
		block.Blocks[inner.Name] = nested
	}
	return block, nil
}

func (t typeTable) attributes(wire []wireAttribute) (map[string]*model.Attribute, error) {
	attributes := make(map[string]*model.Attribute, len(wire))
	for _, w := range wire {
		attribute := &model.Attribute{
			Required: w.Required, Optional: w.Optional, Computed: w.Computed, Sensitive: w.Sensitive, WriteOnly: w.WriteOnly,
		}
		if w.Deprecated {
			attribute.Deprecated = cmp.Or(w.Deprecation, "see the provider's documentation")
		}
		var err error
		if w.Nested == nil {
			attribute.Type, err = t.parse(w.Type)
		} else {
			attribute.Nested = &model.Nested{}
			if attribute.Nested.Nesting, err = nestingOf(w.Nested.Nesting); err == nil {
				attribute.Nested.Attributes, err = t.attributes(w.Nested.Attributes)
			}
		}
		if err != nil {
			return nil, errors.Annotate(err, w.Name)
		}
		attributes[w.Name] = attribute
	}
	return attributes, nil
}

func nestingOf(mode enum) (model.Nesting, error) {
	switch nesting := model.Nesting(strings.ToLower(string(mode))); nesting {
	case model.NestSingle, model.NestGroup, model.NestList, model.NestSet, model.NestMap:
		return nesting, nil
	}
	return "", errors.NotSupportedf("nesting mode %q", mode)
}
