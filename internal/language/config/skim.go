package config

import (
	"strings"

	"github.com/reeve/reeve/internal/language/funcs"
)

// skimFrom is the size below which a file is read whole in less time than the controller
// takes to report a fault in it.
const skimFrom = 32 << 10

// needless returns the length of the resource or data block with which source begins, if
// nothing in that can add to a bundle. It is 0 in any doubt.
func needless(source string) int {
	if !strings.HasPrefix(source, `resource "`) && !strings.HasPrefix(source, `data "`) {
		return 0
	}
	block := source[:blockLength(source)]
	// An escape could spell either of the others.
	for _, sign := range []string{"cwd", "abspath", `\u`, `\U`} {
		if strings.Contains(block, sign) {
			return 0
		}
	}
	if strings.Contains(block, "(") {
		for word := range strings.FieldsFuncSeq(block, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
			if funcs.ReadsFiles(word) {
				return 0
			}
		}
	}
	return len(block)
}

// blockLength returns the length of the block with which valid source begins, with the
// newline that must follow it. It is 0 for one with a heredoc or another rare form.
func blockLength(source string) int {
	open := make([]byte, 0, 16) // braces and quotes
	for i := 0; i+1 < len(source); i++ {
		c, next := source[i], source[i+1]
		if c == ' ' || 'a' <= c && c <= 'z' { // which is most of any block
			continue
		}
		if quoted := len(open) > 0 && open[len(open)-1] == '"'; quoted {
			switch sign := c == '$' || c == '%'; {
			case c == '"':
				open = open[:len(open)-1]
			case c == '\\':
				i++
			case sign && next == '{':
				open, i = append(open, '{'), i+1
			case sign && next == c, c == '\n':
				return 0
			}
			continue
		}
		switch {
		case c == '"', c == '{':
			open = append(open, c)
		case c == '}' && len(open) > 1:
			open = open[:len(open)-1]
		case c == '}' && len(open) == 1 && next == '\n':
			return i + 2
		case c == '}', c == '\n' && len(open) == 0, c == '<' && next == '<', c == '/' && next == '*':
			return 0
		case c == '#', c == '/' && next == '/':
			comment, _, _ := strings.Cut(source[i:], "\n")
			i += len(comment) - 1
		}
	}
	return 0
}
