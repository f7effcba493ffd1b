package guard

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// expression reads a literal, a dotted reference, a quoted template, a call, a list or
// an object. Its caller must find a separator next, and so gives up at any operator.
func (q *quick) expression() hclsyntax.Expression {
	if q.depth == quickDepth {
		return nil
	}
	q.depth++
	defer func() { q.depth-- }()
	switch c := q.peek(); {
	case c == '"':
		return q.template()
	case c == '{':
		return q.object()
	case c == '[':
		open, _ := q.sign('[')
		if items, _, ok := q.list(']'); ok {
			return &hclsyntax.TupleConsExpr{Exprs: items, SrcRange: q.since(open.Start), OpenRange: open}
		}
	case isDigit(c):
		start := q.pos()
		for isDigit(q.peek()) {
			q.at++
		}
		if number, err := cty.ParseNumberVal(string(q.source[start.Byte:q.at])); err == nil {
			return &hclsyntax.LiteralValueExpr{Val: number, SrcRange: q.since(start)}
		}
	case isNameStart(c):
		return q.named()
	}
	return nil
}

// named reads what starts with an identifier.
func (q *quick) named() hclsyntax.Expression {
	name, at := q.word()
	if name == "for" {
		return nil
	}
	if open, ok := q.sign('('); ok {
		args, closer, ok := q.list(')')
		if !ok {
			return nil
		}
		return &hclsyntax.FunctionCallExpr{Name: name, Args: args, NameRange: at, OpenParenRange: open, CloseParenRange: closer}
	}
	switch name {
	case "true", "false":
		return &hclsyntax.LiteralValueExpr{Val: cty.BoolVal(name == "true"), SrcRange: at}
	case "null":
		return &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType), SrcRange: at}
	}
	steps := append(make(hcl.Traversal, 0, 2), hcl.TraverseRoot{Name: name, SrcRange: at})
	for dot := q.pos(); q.take('.'); dot = q.pos() {
		if name, _ = q.word(); name == "" {
			return nil
		}
		steps = append(steps, hcl.TraverseAttr{Name: name, SrcRange: q.since(dot)})
	}
	return &hclsyntax.ScopeTraversalExpr{Traversal: steps, SrcRange: q.since(at.Start)}
}

// list reads expressions with commas between them, and the bracket that ends them.
func (q *quick) list(closer byte) (items []hclsyntax.Expression, end hcl.Range, ok bool) {
	for q.lines(); q.peek() != closer; q.lines() {
		item := q.expression()
		if q.lines(); item == nil || !q.take(',') && q.peek() != closer {
			return nil, end, false
		}
		items = append(items, item)
	}
	end, ok = q.sign(closer)
	return items, end, ok
}

func (q *quick) object() hclsyntax.Expression {
	open, _ := q.sign('{')
	object := &hclsyntax.ObjectConsExpr{OpenRange: open}
	for q.lines(); !q.take('}'); q.lines() {
		key := q.expression()
		if q.spaces(); key == nil || !q.take('=') && !q.take(':') {
			return nil
		}
		q.spaces()
		value := q.expression()
		if value == nil || !q.lineEnd() && !q.take(',') && q.peek() != '}' {
			return nil
		}
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: &hclsyntax.ObjectConsKeyExpr{Wrapped: key}, ValueExpr: value})
	}
	object.SrcRange = q.since(open.Start)
	return object
}

func (q *quick) template() hclsyntax.Expression {
	open, _ := q.sign('"')
	var parts []hclsyntax.Expression
	interpolations := 0
	for {
		start := q.pos()
		if text := q.text(); text != "" {
			parts = append(parts, &hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: q.since(start)})
		}
		if q.take('"') {
			break
		}
		if !q.take('$') || !q.take('{') {
			return nil
		}
		q.spaces()
		inner := q.expression()
		if q.spaces(); inner == nil || !q.take('}') {
			return nil
		}
		parts, interpolations = append(parts, inner), interpolations+1
	}
	if len(parts) == 0 {
		parts = append(parts, &hclsyntax.LiteralValueExpr{Val: cty.StringVal(""), SrcRange: q.since(q.pos())})
	}
	if len(parts) == 1 && interpolations == 1 {
		return &hclsyntax.TemplateWrapExpr{Wrapped: parts[0], SrcRange: q.since(open.Start)}
	}
	return &hclsyntax.TemplateExpr{Parts: parts, SrcRange: q.since(open.Start)}
}

var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\'}

// text takes printable ASCII and one-letter escapes, up to anything that has a meaning in a template.
func (q *quick) text() string {
	text := make([]byte, 0, 64)
	for c := q.peek(); ' ' <= c && c <= '~' && c != '"' && c != '$' && c != '%'; c = q.peek() {
		if c == '\\' {
			if q.at+1 == len(q.source) || escapes[q.source[q.at+1]] == 0 {
				break
			}
			q.at++
			c = escapes[q.peek()]
		}
		q.at++
		text = append(text, c)
	}
	return string(text)
}
