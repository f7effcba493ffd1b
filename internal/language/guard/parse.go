package guard

import (
	"bytes"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// Parser parses the texts of one configuration, and counts them against its limits.
// The zero Parser is ready, and safe for concurrent use.
type Parser struct {
	tokens atomic.Int64
	// These are the cost of its expressions that were evaluated without a Meter.
	built, spent, lent atomic.Int64
}

// lend returns a Meter for one evaluation in ctx.
func (p *Parser) lend(ctx *hcl.EvalContext) (m *Meter, done func()) {
	m = &Meter{allowance: 1, Held: p.built.Load()}
	m.attach(ctx)
	p.lent.Add(1)
	started := time.Now()
	m.deadline = started.Add(limit.EvaluationTime.Duration() - time.Duration(p.spent.Load()))
	return m, func() {
		p.built.Add(m.Built)
		p.spent.Add(int64(time.Since(started)))
	}
}

// Lent counts the evaluations whose cost has added up in the Parser.
func (p *Parser) Lent() int64 { return p.lent.Load() }

// Config parses a file in the native syntax. The body is nil after an error.
func (p *Parser) Config(source []byte, name string) (hcl.Body, hcl.Diagnostics) {
	body, _, diags := p.ConfigWithout(source, name, nil)
	return body, diags
}

// Omit is asked where a block at the top of a file begins. It returns 0, or the length of
// that block up to and with its last newline, to have it left out.
type Omit func(start hcl.Pos) (length int)

// ConfigWithout is Config that leaves blocks unread, though they count against the limits.
// A file with an unusual layout is read whole, whatever omit has said, and omitted is false.
func (p *Parser) ConfigWithout(source []byte, name string, omit Omit) (_ hcl.Body, omitted bool, diags hcl.Diagnostics) {
	s := surveyOf(source)
	if refusal := p.count(s, source, name, hcl.InitialPos); refusal != nil {
		return nil, false, hcl.Diagnostics{refusal}
	}
	body := parseQuickly(source, name, omit)
	if omitted = body != nil; !omitted {
		if refusal := checkDepth(s, source, name, hcl.InitialPos, hclsyntax.LexConfig); refusal != nil {
			return nil, false, hcl.Diagnostics{refusal}
		}
		var file *hcl.File
		if file, diags = hclsyntax.ParseConfig(source, name, hcl.InitialPos); diags.HasErrors() {
			return nil, false, diags
		}
		body = file.Body.(*hclsyntax.Body)
	}
	w := wrapper{parser: p}
	if w.body(body); w.refusal != nil {
		return nil, false, hcl.Diagnostics{w.refusal}
	}
	return body, omitted, diags
}

// Expression is like hclsyntax.ParseExpression.
func (p *Parser) Expression(source []byte, name string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	return p.parse(source, name, start, hclsyntax.LexExpression, hclsyntax.ParseExpression)
}

// Template is like hclsyntax.ParseTemplate.
func (p *Parser) Template(source []byte, name string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	return p.parse(source, name, start, hclsyntax.LexTemplate, hclsyntax.ParseTemplate)
}

// Template parses a template that an expression renders. A refusal is that expression's too.
func (m *Meter) Template(source, name string) (hclsyntax.Expression, hcl.Diagnostics) {
	expr, diags := new(Parser).Template([]byte(source), name, hcl.InitialPos)
	if m.runs > 0 && m.refusal == nil && len(diags) > 0 && diags[0].Summary == RefusalSummary {
		m.refusal = diags[0]
	}
	return expr, diags
}

type (
	lexer            func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)
	expressionParser func([]byte, string, hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics)
)

func (p *Parser) parse(source []byte, name string, start hcl.Pos, lex lexer, parse expressionParser) (hclsyntax.Expression, hcl.Diagnostics) {
	w := wrapper{parser: p, refusal: p.admit(source, name, start, lex)}
	var diags hcl.Diagnostics
	if w.refusal == nil {
		var expr hclsyntax.Expression
		if expr, diags = parse(source, name, start); !diags.HasErrors() {
			if expr = w.root(expr); w.refusal == nil {
				return expr, diags
			}
		}
	}
	if w.refusal != nil {
		diags = hcl.Diagnostics{w.refusal}
	}
	return failed(hcl.Range{Filename: name, Start: start, End: start}, diags), diags
}

// failed returns an expression that gives nothing but errors.
func failed(at hcl.Range, diags hcl.Diagnostics) hclsyntax.Expression {
	return &hclsyntax.ExprSyntaxError{Placeholder: cty.DynamicVal, ParseDiags: diags, SrcRange: at}
}

// safeDepth is a depth that every parser here survives, whatever limit.Nesting is.
const safeDepth = 5000

// admit refuses a text that it would be unsafe to parse.
func (p *Parser) admit(source []byte, name string, start hcl.Pos, lex lexer) *hcl.Diagnostic {
	s := surveyOf(source)
	if refusal := p.count(s, source, name, start); refusal != nil {
		return refusal
	}
	return checkDepth(s, source, name, start, lex)
}

// checkDepth refuses a text that could take HCL's parser too deep. Most have too few
// brackets and operators for that, and need not be lexed twice.
func checkDepth(s survey, source []byte, name string, start hcl.Pos, lex lexer) *hcl.Diagnostic {
	if s.openers <= safeDepth {
		return nil
	}
	tokens, _ := lex(source, name, start) // the parser reports the same errors
	return checkTokens(tokens)
}

func (p *Parser) count(s survey, source []byte, name string, start hcl.Pos) *hcl.Diagnostic {
	switch {
	case s.tokens > limit.FileTokens.Get():
		return Refusal(place(nil, name, start), limit.FileTokens.Exceeded("this text has too many words and signs"))
	case p.tokens.Add(s.tokens) > limit.ReleaseTokens.Get():
		return Refusal(place(nil, name, start),
			limit.ReleaseTokens.Exceeded("the configuration has too many words and signs, with a module's counted for each call"))
	case s.longNumeral >= 0:
		return Refusal(place(source[:s.longNumeral], name, start), limit.NumberDigits.Exceeded("a number has too many digits"))
	}
	return nil
}

// place returns the position that follows a text.
func place(before []byte, name string, pos hcl.Pos) hcl.Range {
	pos.Byte += len(before)
	if i := bytes.LastIndexByte(before, '\n'); i >= 0 {
		pos.Line, pos.Column, before = pos.Line+bytes.Count(before, []byte("\n")), 1, before[i+1:]
	}
	pos.Column += utf8.RuneCount(before)
	return hcl.Range{Filename: name, Start: pos, End: pos}
}

// Exhausted reports whether the Parser has refused a text for limit.ReleaseTokens, as it will all further ones.
func (p *Parser) Exhausted() bool { return p.tokens.Load() > limit.ReleaseTokens.Get() }
