package guard

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/reeve/reeve/internal/model/limit"
)

// textStats is what one pass over the bytes tells about a text in any syntax, before it is parsed.
type textStats struct {
	tokens  int64 // words and signs; sheer length counts a little too
	openers int   // the signs at which HCL's parser may recurse
	// longNumeral is the offset of digits that would take long to read as a number, or -1.
	// They may be in a string, so it allows far more than limit.NumberDigits.
	longNumeral int
}

const (
	bytesPerToken = 32
	numeralSlack  = 50
)

func statsOf[T string | []byte](text T) textStats {
	s := textStats{tokens: int64(len(text) / bytesPerToken), longNumeral: -1}
	inWord, digits, most := false, 0, numeralSlack*limit.NumberDigits.Int()
	for i := range len(text) {
		c := text[i]
		numeral := '0' <= c && c <= '9' || c == '_'
		word := numeral || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		switch {
		case word && inWord, c == ' ', c == '\t', c == '\r':
		case strings.IndexByte("([{!-?*", c) >= 0:
			s.tokens++
			s.openers++
		default:
			s.tokens++
		}
		inWord = word
		digits++
		if !numeral && c != '.' {
			digits = 0
		} else if digits > most && s.longNumeral < 0 {
			s.longNumeral = i - most
		}
	}
	return s
}

// level is a bracket, a quote or an interpolation that is open.
type level struct {
	closer hclsyntax.TokenType
	// operators counts those that the parser is inside: what !, -, ? and [*] apply to
	// lasts until the item ends. In a template it counts the open ifs and fors.
	operators int
	lines     bool // a newline ends an item, as in a block or an object
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// checkTokens refuses tokens that could take the parser too deep. It only has to keep
// the parser safe: the tree that comes out is then measured exactly.
func checkTokens(tokens hclsyntax.Tokens) *hcl.Diagnostic {
	open := []level{{closer: hclsyntax.TokenEOF}}
	depth := 0
	for i, token := range tokens {
		top := &open[len(open)-1]
		count := func(n int) { top.operators, depth = top.operators+n, depth+n }
		switch token.Type {
		case hclsyntax.TokenEOF:
		case top.closer:
			open, depth = open[:len(open)-1], depth-1-top.operators
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion:
			count(1)
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			count(-top.operators)
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if top.lines && bytes.HasSuffix(token.Bytes, []byte("\n")) {
				count(-top.operators)
			}
		default:
			closer, opens := closers[token.Type]
			if !opens {
				continue
			}
			next, control := wordAfter(tokens[i+1:]), token.Type == hclsyntax.TokenTemplateControl
			if control && (next == "if" || next == "for") || token.Type == hclsyntax.TokenOBrack && next == "*" {
				count(1)
			} else if control && (next == "endif" || next == "endfor") {
				count(-min(1, top.operators))
			}
			open, depth = append(open, level{closer: closer, lines: token.Type == hclsyntax.TokenOBrace && next != "for"}), depth+1
		}
		if depth > safeDepth {
			return Refusal(token.Range, nestedTooDeeply())
		}
	}
	return nil
}

// wordAfter returns the first identifier or star, if nothing else comes before it.
func wordAfter(tokens hclsyntax.Tokens) string {
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
		case hclsyntax.TokenIdent, hclsyntax.TokenStar:
			return string(token.Bytes)
		default:
			return ""
		}
	}
	return ""
}
