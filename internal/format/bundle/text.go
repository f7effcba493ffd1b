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
	if !utf8.Valid(content) {
		line, column := firstInvalid(content)
		return nil, invalidf("%s:%d:%d: the file is not valid UTF-8, and may be in an older encoding such as Windows-1252; save it as UTF-8",
			name, line, column)
	}
	if crlf := []byte("\r\n"); bytes.Contains(content, crlf) {
		content = bytes.ReplaceAll(content, crlf, []byte("\n"))
	}
	// HCL would take all of such a file for the comment that it starts with.
	if lines := bytes.TrimRight(content, "\n"); bytes.ContainsRune(lines, '\r') && !bytes.ContainsRune(lines, '\n') {
		return nil, invalidf("%s:1: the file's lines end in CR alone; save it with LF or CRLF line endings", name)
	}
	return content, nil
}

func firstInvalid(content []byte) (line, column int) {
	line, column = 1, 1
	for {
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size <= 1 {
			return line, column
		}
		column++
		if r == '\n' {
			line, column = line+1, 1
		}
		content = content[size:]
	}
}
