package guard

import (
	"bytes"
	"cmp"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// Parser parses texts, and counts them together against the limits on a release.
// The zero Parser is ready, and safe for concurrent use.
type Parser struct {
	tokens atomic.Int64
	// A constant, such as a variable's default, is evaluated in a context that has no Meter.
	// The bytes and the nanoseconds that all such evaluations took add up here.
	built, spent atomic.Int64
	// user is set on the Parser of a File. It is the one that last called Use for that file,
	// and the file's constants count against it.
	user atomic.Pointer[Parser]
}

// Exhausted reports whether the Parser has refused a text for limit.ReleaseTokens, as it will all further ones.
func (p *Parser) Exhausted() bool { return p.tokens.Load() > limit.ReleaseTokens.Get() }

// constantMeter returns a Meter for the evaluation of one constant in ctx. Calling done adds up the cost.
func (p *Parser) constantMeter(ctx *hcl.EvalContext) (m *Meter, done func()) {
	p = cmp.Or(p.user.Load(), p)
	m = &Meter{allowance: 1, Held: p.built.Load()}
	m.attach(ctx)
	started := time.Now()
	m.deadline = started.Add(limit.EvaluationTime.Duration() - time.Duration(p.spent.Load()))
	return m, func() {
		p.built.Add(m.Built)
		p.spent.Add(int64(time.Since(started)))
	}
}

// File is a parsed file of a configuration. It can be used any number of times, by one
// release after another.
type File struct {
	name   string
	parser Parser
	body   hcl.Body
	diags  hcl.Diagnostics
}

// These are about the most that a token takes while its text is parsed and declared, and afterwards.
const (
	parsingTokenSize = 384
	parsedTokenSize  = 208
)

// MemoryToParse returns about how many bytes it takes to parse a text, and how many of them stay in use.
func MemoryToParse[T string | []byte](text T) (peak, kept int64) {
	tokens := statsOf(text).tokens
	if tokens > limit.FileTokens.Get() {
		tokens = 0 // it is refused unparsed
	}
	// The part of the tokens that stands for sheer length takes far less.
	tokens = max(0, tokens-int64(len(text)/bytesPerToken))
	return tokens*parsingTokenSize + 4*int64(len(text)), tokens*parsedTokenSize + 2*int64(len(text))
}

// ParseFile parses a file in the syntax that its name implies. Parser.Use returns the outcome.
func ParseFile(source []byte, name string) *File {
	f := &File{name: name}
	if strings.HasSuffix(name, ".json") {
		f.body, f.diags = f.parser.JSON(source, name)
	} else {
		f.body, f.diags = f.parser.Config(source, name)
	}
	return f
}

// Use returns a file's body, which is nil after an error. The file counts against p's limits
// as if p had just parsed it, so that a release is judged alike with and without a cache.
func (p *Parser) Use(f *File) (hcl.Body, hcl.Diagnostics) {
	f.parser.user.Store(p)
	if refusal := p.addTokens(f.parser.tokens.Load(), f.name, hcl.InitialPos); refusal != nil {
		return nil, hcl.Diagnostics{refusal}
	}
	return f.body, f.diags
}

// Config parses a file in the native syntax. The body is nil after an error.
func (p *Parser) Config(source []byte, name string) (hcl.Body, hcl.Diagnostics) {
	if refusal := p.admit(source, name, hcl.InitialPos, hclsyntax.LexConfig); refusal != nil {
		return nil, hcl.Diagnostics{refusal}
	}
	file, diags := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	w := wrapper{parser: p}
	w.body(file.Body.(*hclsyntax.Body))
	if w.refusal != nil {
		return nil, hcl.Diagnostics{w.refusal}
	}
	return file.Body, diags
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
	if peak, _ := MemoryToParse(source); m.runs > 0 && !m.isPermitted(peak/liveCopies) {
		diags := hcl.Diagnostics{m.refusal}
		return failed(m.at, diags), diags
	}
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
	fail := func(diags ...*hcl.Diagnostic) (hclsyntax.Expression, hcl.Diagnostics) {
		return failed(place(nil, name, start), diags), diags
	}
	if refusal := p.admit(source, name, start, lex); refusal != nil {
		return fail(refusal)
	}
	expr, diags := parse(source, name, start)
	if diags.HasErrors() {
		return fail(diags...)
	}
	w := wrapper{parser: p}
	expr = w.root(expr)
	if w.refusal != nil {
		return fail(w.refusal)
	}
	return expr, diags
}

// failed returns an expression that gives nothing but errors.
func failed(at hcl.Range, diags hcl.Diagnostics) hclsyntax.Expression {
	return &hclsyntax.ExprSyntaxError{Placeholder: cty.DynamicVal, ParseDiags: diags, SrcRange: at}
}

// safeDepth is a depth that every parser here survives, whatever limit.Nesting is.
const safeDepth = 5000

// admit refuses a text that is too long, or that could take HCL's parser too deep.
func (p *Parser) admit(source []byte, name string, start hcl.Pos, lex lexer) *hcl.Diagnostic {
	s := statsOf(source)
	if refusal := p.count(s, source, name, start); refusal != nil {
		return refusal
	}
	if s.openers <= safeDepth { // true of most texts, which then need not be lexed twice
		return nil
	}
	tokens, _ := lex(source, name, start) // the parser reports the same errors
	return checkTokens(tokens)
}

// count adds a text's tokens to the Parser's, and refuses a text that is past a limit on its size.
func (p *Parser) count(s textStats, source []byte, name string, start hcl.Pos) *hcl.Diagnostic {
	if s.tokens > limit.FileTokens.Get() {
		return Refusal(place(nil, name, start), limit.FileTokens.Exceeded("this text has too many words and signs"))
	}
	if refusal := p.addTokens(s.tokens, name, start); refusal != nil {
		return refusal
	}
	if s.longNumeral >= 0 {
		return Refusal(place(source[:s.longNumeral], name, start), limit.NumberDigits.Exceeded("a number has too many digits"))
	}
	return nil
}

func (p *Parser) addTokens(n int64, name string, start hcl.Pos) *hcl.Diagnostic {
	if p.tokens.Add(n) <= limit.ReleaseTokens.Get() {
		return nil
	}
	return Refusal(place(nil, name, start),
		limit.ReleaseTokens.Exceeded("the configuration has too many words and signs, with a module's counted for each call"))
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
