package bundle

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const ignoreFile = ".terraformignore"

// rule is one line of a .terraformignore, which has the syntax of a .gitignore.
type rule struct {
	line        int
	text        string // as written
	glob        string // matches whole paths, relative to the file's folder
	negated     bool
	foldersOnly bool
}

type rules []rule

func parseRules(name string, content []byte) (rules, error) {
	content, err := Text(name, content)
	if err != nil {
		return nil, err
	}
	var parsed rules
	for i, line := range strings.Split(string(content), "\n") {
		if strings.ContainsRune(line, 0) { // it would match nothing, and so hide nothing
			return nil, invalidf("%s:%d: a pattern cannot hold a zero byte; save the file as UTF-8", name, i+1)
		}
		line = trimTrailingSpaces(line)
		if line == "" || line[0] == '#' {
			continue
		}
		r := rule{line: i + 1, text: line}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.foldersOnly = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		// A final ** stands for what is inside a folder, not for the folder itself.
		if strings.HasSuffix(line, "/**") {
			line += "/*"
		}
		r.glob = translateGlob(strings.TrimPrefix(line, "/"))
		if !doublestar.ValidatePattern(r.glob) {
			return nil, invalidf(`%s:%d: %q is not a valid pattern; close each [ with a ], and write \[ or \\ for the character itself`,
				name, r.line, r.text)
		}
		parsed = append(parsed, r)
	}
	return parsed, nil
}

// trimTrailingSpaces keeps a space that a backslash quotes.
func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// translateGlob covers the two differences between git's patterns and doublestar's:
// git takes braces literally, and knows named classes. Escapes pass unchanged.
var translateGlob = strings.NewReplacer(
	`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, `{`, `\{`, `}`, `\}`,
	"[:alnum:]", "a-zA-Z0-9", "[:alpha:]", "a-zA-Z", "[:digit:]", "0-9", "[:xdigit:]", "0-9a-fA-F",
	"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:blank:]", " \t", "[:space:]", " \t-\r",
).Replace

// hiding returns the last rule that matches a path, and whether that hides it. The caller must ask about
// the folders above the path separately. A pattern that matches at any depth also matches below ../, so
// that *.pem covers every module.
func (rs rules) hiding(name string, isFolder bool) (rule, bool) {
	if path.Base(name) == ".." { // not the folder's name, though .* would match it
		return rule{}, false
	}
	for i := len(rs) - 1; i >= 0; i-- {
		if r := rs[i]; (isFolder || !r.foldersOnly) && doublestar.MatchUnvalidated(r.glob, name) {
			return r, !r.negated
		}
	}
	return rule{}, false
}
