package bundle

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a source file as parsers should see it: in UTF-8, with no byte order mark, and
// with LF for each CRLF. The file may be in UTF-8, or in UTF-16 with a byte order mark. Lines
// keep their numbers. An error is of the kind errors.NotValid, and gives the name and line.
func Text(name string, content []byte) ([]byte, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, invalidf("%s:1: %v", name, err)
	}
	if valid := ValidPrefix(content); len(valid) < len(content) {
		line, column := EndOf(valid)
		return nil, invalidf("%s:%d:%d: the file is not valid UTF-8, and may be in an older encoding such as Windows-1252; save it as UTF-8",
			name, line, column)
	}
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	// HCL would take all of such a file for the comment that it starts with.
	if lines := bytes.TrimRight(content, "\n"); bytes.ContainsRune(lines, '\r') && !bytes.ContainsRune(lines, '\n') {
		return nil, invalidf("%s:1: the file's lines end in CR alone; save it with LF or CRLF line endings", name)
	}
	return content, nil
}

// ValidPrefix returns as much of a text as is valid UTF-8.
func ValidPrefix(text []byte) []byte {
	for i, r := range string(text) {
		if r == utf8.RuneError && !bytes.HasPrefix(text[i:], []byte("\uFFFD")) {
			return text[:i]
		}
	}
	return text
}

// EndOf returns the position that follows a text. Lines and columns count from 1.
func EndOf(text []byte) (line, column int) {
	return bytes.Count(text, []byte("\n")) + 1, utf8.RuneCount(text[bytes.LastIndexByte(text, '\n')+1:]) + 1
}
