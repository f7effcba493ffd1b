package funcs

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
)

// TemplatePart is a stretch of a template's result.
type TemplatePart struct {
	Text string
	// Secret says that the text, or the fact that it is there, may depend on a marked value.
	Secret bool
}

// TemplateParts evaluates a string expression in stretches. It takes apart templates, their directives, and
// calls of templatefile; anything else is one stretch. It reports false if a stretch is no known text.
func (e Env) TemplateParts(expr hclsyntax.Expression, ctx *hcl.EvalContext) ([]TemplatePart, bool) {
	p := &partsFinder{scope: scope{Env: e}}
	p.add(expr, ctx)
	return p.parts, !p.failed
}

type partsFinder struct {
	scope  scope
	parts  []TemplatePart
	failed bool
}

// readsMarked reports whether an expression refers to anything that holds a marked value. The marks of its
// result would not do: some operations lose them, as an index into an object does those of its key.
func readsMarked(expr hclsyntax.Expression, ctx *hcl.EvalContext) bool {
	return slices.ContainsFunc(expr.Variables(), func(reference hcl.Traversal) bool {
		value, diags := reference.TraverseAbs(ctx)
		return diags.HasErrors() || value.ContainsMarked()
	})
}

// public returns the value of an expression that decides what a template renders, if that reveals no secret.
// The parts of the value may be marked, as long as they were only looked up.
func public(expr hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, bool) {
	value, diags := expr.Value(ctx)
	_, looksUp := guard.Unwrap(expr).(*hclsyntax.ScopeTraversalExpr)
	return value, !diags.HasErrors() && !value.IsMarked() && value.IsKnown() && (looksUp || !readsMarked(expr, ctx))
}

func (p *partsFinder) add(expr hclsyntax.Expression, ctx *hcl.EvalContext) {
	switch node := guard.Unwrap(expr).(type) {
	case *hclsyntax.TemplateExpr:
		for _, part := range node.Parts {
			p.add(part, ctx)
		}
		return
	case *hclsyntax.TemplateWrapExpr:
		p.add(node.Wrapped, ctx)
		return
	case *hclsyntax.ConditionalExpr:
		if condition, ok := public(node.Condition, ctx); ok && condition.RawEquals(cty.True) {
			p.add(node.TrueResult, ctx)
			return
		} else if ok && condition.RawEquals(cty.False) {
			p.add(node.FalseResult, ctx)
			return
		}
	case *hclsyntax.TemplateJoinExpr:
		if loop, ok := guard.Unwrap(node.Tuple).(*hclsyntax.ForExpr); ok && p.addLoop(loop, ctx) {
			return
		}
	case *hclsyntax.FunctionCallExpr:
		if strings.TrimPrefix(node.Name, corePrefix) == "templatefile" && len(node.Args) == 2 && p.addFile(node.Args[0], node.Args[1], ctx) {
			return
		}
	}
	marked, diags := expr.Value(ctx)
	value, _ := marked.UnmarkDeep()
	text, err := convert.Convert(value, cty.String)
	if diags.HasErrors() || err != nil || !text.IsKnown() || text.IsNull() {
		p.failed = true
		return
	}
	p.parts = append(p.parts, TemplatePart{text.AsString(), marked.ContainsMarked() || readsMarked(expr, ctx)})
}

// addLoop adds the rounds of a for directive, unless their number or their keys are secret.
func (p *partsFinder) addLoop(loop *hclsyntax.ForExpr, ctx *hcl.EvalContext) bool {
	collection, ok := public(loop.CollExpr, ctx)
	if !ok || collection.IsNull() || !collection.CanIterateElements() {
		return false
	}
	for key, element := range collection.Elements() {
		round := ctx.NewChild()
		round.Variables = map[string]cty.Value{loop.KeyVar: key, loop.ValVar: element}
		p.add(loop.ValExpr, round)
	}
	return true
}

// addFile adds the parts of a template in a file, unless its name or all of its variables are secret.
func (p *partsFinder) addFile(nameExpr, varsExpr hclsyntax.Expression, ctx *hcl.EvalContext) bool {
	name, ok := public(nameExpr, ctx)
	vars, varsOK := templateVariables(varsExpr, ctx)
	if !ok || !varsOK || name.Type() != cty.String || name.IsNull() || p.scope.depth >= maxTemplateDepth {
		return false
	}
	source, err := p.scope.readFile(name)
	if err != nil {
		return false
	}
	expr, diags := p.scope.Meter.Template(string(source), name.AsString())
	if diags.HasErrors() {
		return false
	}
	inner := p.scope.Meter.NewContext()
	inner.Variables, inner.Functions = vars, p.scope.calledBy(expr)
	p.scope.depth++
	p.add(expr, inner)
	p.scope.depth--
	return true
}

// templateVariables returns a template's variables, with all that may depend on a secret marked.
func templateVariables(expr hclsyntax.Expression, ctx *hcl.EvalContext) (map[string]cty.Value, bool) {
	object, written := guard.Unwrap(expr).(*hclsyntax.ObjectConsExpr)
	if !written {
		value, ok := public(expr, ctx)
		if !ok || value.IsNull() || !value.Type().IsObjectType() && !value.Type().IsMapType() {
			return nil, false
		}
		return value.AsValueMap(), true
	}
	vars := map[string]cty.Value{}
	for _, item := range object.Items {
		key, ok := public(item.KeyExpr, ctx)
		if !ok || key.Type() != cty.String || key.IsNull() {
			return nil, false
		}
		value, ok := public(item.ValueExpr, ctx)
		if !ok {
			value = value.Mark(model.Sensitive)
		}
		vars[key.AsString()] = value
	}
	return vars, true
}
