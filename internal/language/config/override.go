package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/problem"
)

// overriddenBody is a block's body as an override file leaves it. An argument
// replaces the one of the same name, and a nested block all those of its type.
type overriddenBody struct{ base, override hcl.Body }

// mergedByArgument names the nested blocks that are overridden argument by argument.
var mergedByArgument = map[string]bool{"lifecycle": true, "reeve": true}

func (b overriddenBody) Content(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Diagnostics) {
	base, diags := b.base.Content(nothingRequired(schema))
	override, more := b.override.Content(nothingRequired(schema))
	return mergeContent(base, override, schema, append(diags, more...))
}

func (b overriddenBody) PartialContent(schema *hcl.BodySchema) (*hcl.BodyContent, hcl.Body, hcl.Diagnostics) {
	base, baseRest, diags := b.base.PartialContent(nothingRequired(schema))
	override, overrideRest, more := b.override.PartialContent(nothingRequired(schema))
	content, diags := mergeContent(base, override, schema, append(diags, more...))
	return content, overriddenBody{baseRest, overrideRest}, diags
}

func (b overriddenBody) JustAttributes() (hcl.Attributes, hcl.Diagnostics) {
	merged := hcl.Attributes{}
	base, diags := b.base.JustAttributes()
	override, more := b.override.JustAttributes()
	maps.Copy(merged, base)
	maps.Copy(merged, override)
	return merged, append(diags, more...)
}

func (b overriddenBody) MissingItemRange() hcl.Range { return b.base.MissingItemRange() }

func nothingRequired(schema *hcl.BodySchema) *hcl.BodySchema {
	relaxed := &hcl.BodySchema{Attributes: slices.Clone(schema.Attributes), Blocks: schema.Blocks}
	for i := range relaxed.Attributes {
		relaxed.Attributes[i].Required = false
	}
	return relaxed
}

func mergeContent(base, override *hcl.BodyContent, schema *hcl.BodySchema, diags hcl.Diagnostics) (*hcl.BodyContent, hcl.Diagnostics) {
	merged := &hcl.BodyContent{Attributes: hcl.Attributes{}, MissingItemRange: base.MissingItemRange}
	maps.Copy(merged.Attributes, base.Attributes)
	maps.Copy(merged.Attributes, override.Attributes)
	for _, attribute := range schema.Attributes {
		if attribute.Required && merged.Attributes[attribute.Name] == nil {
			diags = append(diags, &hcl.Diagnostic{
				Severity: hcl.DiagError, Summary: problem.MissingArgument, Subject: &merged.MissingItemRange,
				Detail: `The argument "` + attribute.Name + `" is required, but no definition was found.`,
			})
		}
	}
	replacing := slices.Clone(override.Blocks)
	for _, block := range base.Blocks {
		i := slices.IndexFunc(replacing, func(other *hcl.Block) bool { return blockName(other) == blockName(block) })
		if i < 0 {
			merged.Blocks = append(merged.Blocks, block)
		} else if mergedByArgument[block.Type] {
			both := *block
			both.Body = overriddenBody{block.Body, replacing[i].Body}
			replacing[i] = &both
		}
	}
	merged.Blocks = append(merged.Blocks, replacing...)
	return merged, diags
}
