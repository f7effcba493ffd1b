package guard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// JSON parses a file in the JSON syntax. The body is nil after an error.
func (p *Parser) JSON(source []byte, name string) (hcl.Body, hcl.Diagnostics) {
	s := statsOf(source)
	refusal := p.count(s, source, name, hcl.InitialPos)
	if offset, err := limit.CheckJSON(source); refusal == nil && err != nil {
		refusal = Refusal(place(source[:offset], name, hcl.InitialPos), err)
	}
	if refusal == nil && (s.openers > safeDepth || bytes.Count(source, []byte(`\u`)) > 0) {
		refusal = checkStrings(source, name, s)
	}
	if refusal != nil {
		return nil, hcl.Diagnostics{refusal}
	}
	file, diags := hcljson.Parse(source, name)
	if diags.HasErrors() {
		return nil, diags
	}
	return p.jsonBody(file.Body), diags
}

// checkStrings refuses JSON with a string that HCL could not safely parse in turn, as it does for
// templates, types and references. It also refuses JSON in which HCL would see the strings end at other
// places than limit.CheckJSON did.
func checkStrings(source []byte, name string, s textStats) *hcl.Diagnostic {
	at := func(offset int64) hcl.Range { return place(source[:offset], name, hcl.InitialPos) }
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(source, new(json.RawMessage))); ok {
		if s.openers <= safeDepth {
			return nil // HCL words it better
		}
		return &hcl.Diagnostic{Severity: hcl.DiagError, Summary: "Invalid JSON", Detail: syntax.Error() + ".", Subject: at(max(0, syntax.Offset-1)).Ptr()}
	}
	decoder := json.NewDecoder(bytes.NewReader(source))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil
		}
		text, _ := token.(string)
		end := decoder.InputOffset()
		if s.openers > safeDepth && hidesQuote(text) {
			return Refusal(at(end), nestedTooDeeply())
		}
		inner := statsOf(text)
		if inner.longNumeral >= 0 {
			return Refusal(at(end), limit.NumberDigits.Exceeded("a number has too many digits"))
		}
		for _, lex := range []lexer{hclsyntax.LexTemplate, hclsyntax.LexExpression} {
			if inner.openers > safeDepth {
				if tokens, _ := lex([]byte(text), name, hcl.InitialPos); checkTokens(tokens) != nil {
					return Refusal(at(end), nestedTooDeeply())
				}
			}
		}
	}
}

// hidesQuote reports whether a string may end in a character that joins the next one into
// a grapheme cluster. HCL scans by those, so it would miss the closing quote.
func hidesQuote(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.Is(unicode.Prepended_Concatenation_Mark, last) || last == 0x0D4E || 0x111C2 <= last && last <= 0x11F02
}

// jsonBody returns a JSON body whose expressions are metered. HCL's own would parse their templates anew
// with each evaluation, with no limit applied.
func (p *Parser) jsonBody(body hcl.Body) hcl.Body {
	return WrappedBody{
		Body:     body,
		Argument: func(a *hcl.Attribute) hcl.Expression { return &jsonExpression{Expression: a.Expr, parser: p} },
		Block:    func(block *hcl.Block) hcl.Body { return p.jsonBody(block.Body) },
	}
}

type jsonExpression struct {
	hcl.Expression
	parser *Parser
	once   sync.Once
	native hclsyntax.Expression
}

func (x *jsonExpression) UnwrapExpression() hcl.Expression { return x.Expression }

func (x *jsonExpression) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if ctx == nil { // then strings are no templates
		return x.Expression.Value(nil)
	}
	x.once.Do(func() { x.native = x.parser.Wrap(rebuild(x.Expression)) })
	return x.native.Value(ctx)
}

// Wrap adds the metered nodes to a syntax tree that the caller has put together. Its parts may be
// unmetered, or whole trees from a Parser.
func (p *Parser) Wrap(expr hclsyntax.Expression) hclsyntax.Expression {
	w := wrapper{parser: p}
	if wrapped := w.root(expr); w.refusal == nil {
		return wrapped
	}
	return failed(expr.Range(), hcl.Diagnostics{w.refusal})
}

// rebuild returns a JSON expression in the native syntax. Parser.JSON has seen its strings.
func rebuild(expr hcl.Expression) hclsyntax.Expression {
	at := expr.Range()
	if items, diags := hcl.ExprList(expr); !diags.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: expr.StartRange()}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, rebuild(item))
		}
		return tuple
	}
	if pairs, diags := hcl.ExprMap(expr); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: expr.StartRange()}
		seen, computed := map[string]bool{}, false
		for _, pair := range pairs {
			key, _ := pair.Key.Value(nil)
			if seen[key.AsString()] {
				return failed(at, hcl.Diagnostics{{
					Severity: hcl.DiagError, Summary: "Duplicate object attribute", Subject: pair.Key.Range().Ptr(),
					Detail: fmt.Sprintf("An attribute named %q was already defined.", key.AsString()),
				}})
			}
			seen[key.AsString()], computed = true, computed || strings.Contains(key.AsString(), "{")
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: rebuild(pair.Key), ValueExpr: rebuild(pair.Value)})
		}
		if computed {
			return withUniqueKeys(object)
		}
		return object
	}
	value, _ := expr.Value(nil)
	if value.Type() != cty.String {
		return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: at}
	}
	afterQuote := hcl.Pos{Line: at.Start.Line, Column: at.Start.Column + 1, Byte: at.Start.Byte + 1}
	template, diags := hclsyntax.ParseTemplate([]byte(value.AsString()), at.Filename, afterQuote)
	if diags.HasErrors() {
		return failed(at, diags)
	}
	return template
}

// withUniqueKeys returns { for pair in [[key, value], ...] : pair[0] => pair[1] }. Like
// JSON and unlike the native object, that refuses a key which turns out to be another's.
func withUniqueKeys(object *hclsyntax.ObjectConsExpr) hclsyntax.Expression {
	at := object.SrcRange
	pairs := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: at}
	for _, item := range object.Items {
		pairs.Exprs = append(pairs.Exprs, &hclsyntax.TupleConsExpr{Exprs: []hclsyntax.Expression{item.KeyExpr, item.ValueExpr}, SrcRange: at, OpenRange: at})
	}
	part := func(i int64) hclsyntax.Expression {
		return &hclsyntax.ScopeTraversalExpr{SrcRange: at, Traversal: hcl.Traversal{
			hcl.TraverseRoot{Name: "pair", SrcRange: at}, hcl.TraverseIndex{Key: cty.NumberIntVal(i), SrcRange: at},
		}}
	}
	return &hclsyntax.ForExpr{ValVar: "pair", CollExpr: pairs, KeyExpr: part(0), ValExpr: part(1), SrcRange: at, OpenRange: at, CloseRange: at}
}
