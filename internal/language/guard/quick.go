package guard

import (
	"bytes"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// quickDepth is the deepest nesting that is not left to HCL.
const quickDepth = 32

// quick reads the plain forms of which long files consist, several times faster than HCL,
// whose lexer keeps every token and measures it in graphemes. It builds exactly HCL's tree,
// positions included. It judges nothing: at whatever else it meets it gives up, by
// returning nil or false, and HCL reads that.
type quick struct {
	source []byte
	name   string
	cursor
	depth int
}

// cursor is a place in the source. All of its line that lies before it is ASCII.
type cursor struct{ at, line, lineStart int }

// parseQuickly returns the body that hclsyntax.ParseConfig would, or nil. It leaves to HCL
// only the blocks that need it, unless the file has an error or an unusual layout.
// Omit may be nil.
func parseQuickly(source []byte, name string, omit Omit) *hclsyntax.Body {
	if !utf8.Valid(source) {
		return nil
	}
	q := &quick{source: source, name: name, cursor: cursor{line: 1}}
	q.spaces()
	start, body := q.pos(), newBody()
	for q.lines(); q.at < len(source); q.lines() {
		from := q.cursor
		if !isNameStart(q.peek()) {
			return nil
		}
		if omit != nil && q.pass(omit(q.pos())) {
			continue
		}
		if !q.item(body) {
			if q.cursor, q.depth = from, 0; !q.delegate(body) {
				return nil
			}
		}
	}
	body.SrcRange, body.EndRange = q.since(start), q.since(q.pos())
	return body
}

// pass takes whole lines of so many bytes, and reports whether that was any.
func (q *quick) pass(length int) bool {
	if length == 0 {
		return false
	}
	q.line += bytes.Count(q.source[q.at:q.at+length], []byte("\n"))
	q.at += length
	q.lineStart = q.at
	return true
}

func newBody() *hclsyntax.Body {
	return &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: hclsyntax.Blocks{}}
}

// delegate has HCL read up to the next line that is only a closing brace. If that line
// does not end a block at the top, something is left open, which HCL reports.
func (q *quick) delegate(body *hclsyntax.Body) bool {
	const end = "\n}\n"
	length := bytes.Index(q.source[q.at:], []byte(end))
	if length < 0 {
		return false
	}
	text := q.source[q.at : q.at+length+len(end)]
	if checkDepth(surveyOf(text), text, q.name, q.pos(), hclsyntax.LexConfig) != nil {
		return false
	}
	file, diags := hclsyntax.ParseConfig(text, q.name, q.pos())
	part := file.Body.(*hclsyntax.Body)
	if len(diags) > 0 || len(part.Attributes) > 0 {
		return false
	}
	body.Blocks = append(body.Blocks, part.Blocks...)
	q.at += len(text)
	q.line, q.lineStart = part.EndRange.End.Line, q.at
	return true
}

// item adds an argument or a block to a body, and takes the end of its line.
func (q *quick) item(body *hclsyntax.Body) bool {
	name, at := q.word()
	if q.spaces(); name == "" {
		return false
	}
	if q.peek() == '=' {
		attribute := q.attribute(name, at)
		if attribute == nil || body.Attributes[name] != nil || !q.lineEnd() {
			return false
		}
		body.Attributes[name] = attribute
		return true
	}
	block := q.block(name, at)
	if block == nil || !q.lineEnd() {
		return false
	}
	body.Blocks = append(body.Blocks, block)
	return true
}

func (q *quick) attribute(name string, at hcl.Range) *hclsyntax.Attribute {
	equals, ok := q.sign('=')
	if q.spaces(); !ok {
		return nil
	}
	expr := q.expression()
	if expr == nil {
		return nil
	}
	return &hclsyntax.Attribute{Name: name, Expr: expr, SrcRange: q.since(at.Start), NameRange: at, EqualsRange: equals}
}

func (q *quick) block(name string, at hcl.Range) *hclsyntax.Block {
	block := &hclsyntax.Block{Type: name, TypeRange: at}
	for ; q.peek() == '"'; q.spaces() {
		start := q.pos()
		q.at++
		label := q.text()
		if !q.take('"') {
			return nil
		}
		block.Labels, block.LabelRanges = append(block.Labels, label), append(block.LabelRanges, q.since(start))
	}
	var ok bool
	if block.OpenBraceRange, ok = q.sign('{'); !ok || q.depth == quickDepth {
		return nil
	}
	q.depth++
	defer func() { q.depth-- }()
	if q.spaces(); isNameStart(q.peek()) {
		return q.oneLineBlock(block)
	}
	block.Body = newBody()
	for q.lines(); q.peek() != '}'; q.lines() {
		if !q.item(block.Body) {
			return nil
		}
	}
	block.CloseBraceRange, _ = q.sign('}')
	block.Body.SrcRange, block.Body.EndRange = q.since(block.OpenBraceRange.Start), q.since(q.pos())
	return block
}

func (q *quick) oneLineBlock(block *hclsyntax.Block) *hclsyntax.Block {
	name, at := q.word()
	q.spaces()
	attribute := q.attribute(name, at)
	if attribute == nil {
		return nil
	}
	block.Body = &hclsyntax.Body{Attributes: hclsyntax.Attributes{name: attribute}, SrcRange: attribute.SrcRange, EndRange: q.since(q.pos())}
	q.spaces()
	var ok bool
	if block.CloseBraceRange, ok = q.sign('}'); !ok {
		return nil
	}
	return block
}

// peek returns the next byte, or 0 at the end.
func (q *quick) peek() byte {
	if q.at == len(q.source) {
		return 0
	}
	return q.source[q.at]
}

func (q *quick) take(c byte) bool {
	if q.peek() != c {
		return false
	}
	q.at++
	return true
}

func (q *quick) sign(c byte) (hcl.Range, bool) {
	start := q.pos()
	ok := q.take(c)
	return q.since(start), ok
}

func (q *quick) pos() hcl.Pos {
	return hcl.Pos{Line: q.line, Column: q.at - q.lineStart + 1, Byte: q.at}
}

func (q *quick) since(start hcl.Pos) hcl.Range {
	return hcl.Range{Filename: q.name, Start: start, End: q.pos()}
}

func (q *quick) spaces() {
	for c := q.peek(); c == ' ' || c == '\t'; c = q.peek() {
		q.at++
	}
}

// lineEnd takes spaces, and then a newline with any comment before it.
func (q *quick) lineEnd() bool {
	q.spaces()
	rest, length := q.source[q.at:], 0
	if q.peek() == '#' || bytes.HasPrefix(rest, []byte("//")) {
		if length = bytes.IndexByte(rest, '\n'); length < 0 {
			return false
		}
	} else if q.peek() != '\n' {
		return false
	}
	q.at += length + 1
	q.line, q.lineStart = q.line+1, q.at
	return true
}

// lines takes spaces, newlines and comments.
func (q *quick) lines() {
	for more := true; more; {
		more = q.lineEnd()
	}
}

func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isNameStart(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
func isNamePart(c byte) bool  { return isNameStart(c) || isDigit(c) || c == '-' }

// word takes an identifier. It returns "" if there is none.
func (q *quick) word() (string, hcl.Range) {
	start := q.pos()
	if isNameStart(q.peek()) {
		for isNamePart(q.peek()) {
			q.at++
		}
	}
	return string(q.source[start.Byte:q.at]), q.since(start)
}
