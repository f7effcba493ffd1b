package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/guard"
)

// toNative returns an expression in the native syntax. One in JSON is rebuilt, so that both can be
// analysed alike. Key, if it is not nil, is called with every key and value of a JSON object.
func (l *loader) toNative(expr hcl.Expression, key func(string, hcl.Expression)) hclsyntax.Expression {
	if expr, ok := expr.(hclsyntax.Expression); ok {
		return expr
	}
	if items, diags := hcl.ExprList(expr); !diags.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: expr.Range(), OpenRange: expr.StartRange()}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, l.toNative(item, key))
		}
		return tuple
	}
	if pairs, diags := hcl.ExprMap(expr); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: expr.Range(), OpenRange: expr.StartRange()}
		for _, pair := range pairs {
			if key != nil {
				name, _ := pair.Key.Value(nil)
				if name.AsString() == "//" {
					continue
				}
				key(name.AsString(), pair.Value)
			}
			object.Items = append(object.Items,
				hclsyntax.ObjectConsItem{KeyExpr: l.toNative(pair.Key, nil), ValueExpr: l.toNative(pair.Value, key)})
		}
		return object
	}
	value, _ := expr.Value(nil) // with no context, a JSON string is not read as a template
	if value.Type() == cty.String {
		template, diags := new(guard.Parser).Template([]byte(value.AsString()), expr.Range().Filename, afterQuote(expr))
		if l.problems.AddDiagnostics(diags) {
			return template
		}
	}
	return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: expr.Range()}
}

func afterQuote(expr hcl.Expression) hcl.Pos {
	start := expr.Range().Start
	return hcl.Pos{Line: start.Line, Column: start.Column + 1, Byte: start.Byte + 1}
}

// unquoted parses a reference that is written as a string without ${}, as JSON and old native code do in
// depends_on. Any other expression is returned as it is.
func (l *loader) unquoted(expr hcl.Expression) hcl.Expression {
	value, diags := expr.Value(nil)
	if diags.HasErrors() || value.Type() != cty.String || value.IsNull() || strings.Contains(value.AsString(), "${") {
		return expr
	}
	parsed, diags := new(guard.Parser).Expression([]byte(value.AsString()), expr.Range().Filename, afterQuote(expr))
	if diags.HasErrors() {
		return expr
	}
	return parsed
}

// scanJSON is scanBody for JSON. There, only a schema could tell blocks from objects, so the iterators of
// its dynamic blocks count as bound everywhere in the body.
func (l *loader) scanJSON(b *Body, syntax hcl.Body, skip, seen map[string]bool) {
	var bound []string
	note := func(name string, value hcl.Expression) {
		if name == "iterator" {
			bound = append(bound, hcl.ExprAsKeyword(value))
		}
		if name != "dynamic" {
			return
		}
		b.Dynamic = true
		items, diags := hcl.ExprList(value)
		if diags.HasErrors() {
			items = []hcl.Expression{value}
		}
		for _, item := range items {
			pairs, _ := hcl.ExprMap(item)
			for _, pair := range pairs {
				bound = append(bound, hcl.ExprAsKeyword(pair.Key))
			}
		}
	}
	attributes, _ := syntax.JustAttributes()
	var exprs []hclsyntax.Expression
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		if !skip[name] {
			seen[name] = name != "dynamic"
			note(name, attributes[name].Expr)
			exprs = append(exprs, l.toNative(attributes[name].Expr, note))
		}
	}
	for _, expr := range exprs {
		l.scan(&b.Reads, expr, bound)
	}
}

// NativeSyntax returns an expression of either syntax in the native one. A string that is not a
// valid template stays a literal.
func NativeSyntax(expr hcl.Expression) hclsyntax.Expression { return new(loader).toNative(expr, nil) }
