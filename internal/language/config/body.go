package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Body is the part of a block that a provider's schema describes, together with what it refers to.
type Body struct {
	Syntax hcl.Body
	Reads
	Dynamic bool // it has dynamic blocks
}

// analyseBody finds what a body refers to. The body is what remains of a block once the
// arguments and blocks that meta names have been taken out.
func (l *loader) analyseBody(rest hcl.Body, meta *hcl.BodySchema) *Body {
	b := &Body{Syntax: rest}
	skip := map[string]bool{}
	for _, attribute := range meta.Attributes {
		skip[attribute.Name] = true
	}
	for _, block := range meta.Blocks {
		skip[block.Type] = true
	}
	l.scanBody(b, b.Syntax, skip, nil)
	return b
}

// scanBody adds what a body refers to, except in the arguments and blocks that skip names. It then adds
// the names that it scanned to skip, so that an override hides what it replaces. Bound holds the iterators
// of the dynamic blocks around it.
func (l *loader) scanBody(b *Body, syntax hcl.Body, skip map[string]bool, bound []string) {
	seen := map[string]bool{}
	defer func() { maps.Copy(skip, seen) }()
	switch syntax := syntax.(type) {
	case overriddenBody:
		l.scanBody(b, syntax.override, skip, bound)
		l.scanBody(b, syntax.base, skip, bound)
	case *hclsyntax.Body:
		for _, name := range slices.Sorted(maps.Keys(syntax.Attributes)) {
			if !skip[name] {
				seen[name] = true
				l.scan(&b.Reads, syntax.Attributes[name].Expr, bound)
			}
		}
		for _, block := range syntax.Blocks {
			if name := blockName(block.AsHCLBlock()); !skip[name] {
				seen[name] = true
				l.scanBlock(b, block, bound)
			}
		}
	default:
		l.scanJSON(b, syntax, skip, seen)
	}
}

// blockName returns the type of a block, or of those that a dynamic one makes.
func blockName(block *hcl.Block) string {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0]
	}
	return block.Type
}

func (l *loader) scanBlock(b *Body, block *hclsyntax.Block, bound []string) {
	if block.Type != "dynamic" || len(block.Labels) != 1 {
		l.scanBody(b, block.Body, map[string]bool{}, bound)
		return
	}
	b.Dynamic = true
	iterator := block.Labels[0]
	if attribute, ok := block.Body.Attributes["iterator"]; ok {
		iterator = hcl.ExprAsKeyword(attribute.Expr)
	}
	if attribute, ok := block.Body.Attributes["for_each"]; ok {
		l.scan(&b.Reads, attribute.Expr, bound)
	}
	for _, content := range block.Body.Blocks {
		l.scanBody(b, content.Body, map[string]bool{}, append(slices.Clip(bound), iterator))
	}
}

// RangeOf returns the range of an argument's value, or the fallback if there is no such argument.
func (b *Body) RangeOf(name string, fallback hcl.Range) hcl.Range {
	content, _, _ := b.Syntax.PartialContent(schemaOf([]string{name}))
	if attribute, ok := content.Attributes[name]; ok {
		return attribute.Expr.Range()
	}
	return fallback
}
