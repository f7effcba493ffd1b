package bundle

import (
	"bytes"
	"unicode/utf8"
)

// Text returns a source file as parsers should see it: without a UTF-8 byte order
// mark, and with LF for each CRLF. Lines keep their numbers. What is not UTF-8 text
// in lines is errors.NotValid, with the name and line. The result may share content's
// memory.
func Text(name string, content []byte) ([]byte, error) {
	if encoding := wideEncoding(content); encoding != "" {
		return nil, invalidf("%s:1: the file is encoded as %s; save it as UTF-8", name, encoding)
	}
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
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

// wideEncoding names the encoding of UTF-16 or UTF-32 text, and is "" for anything
// else. Without a byte order mark such text shows by its first character: source
// starts with ASCII, which these encodings pad with zero bytes.
func wideEncoding(content []byte) string {
	head := string(content[:min(len(content), 4)])
	switch {
	case len(head) < 2:
		return ""
	case head == "\xff\xfe\x00\x00" || head == "\x00\x00\xfe\xff":
		return "UTF-32"
	case head[:2] == "\xff\xfe" || head[:2] == "\xfe\xff":
		return "UTF-16"
	case head != "\x00\x00\x00\x00" && len(head) == 4 && (head[1:] == "\x00\x00\x00" || head[:3] == "\x00\x00\x00"):
		return "UTF-32"
	case (head[0] == 0) != (head[1] == 0):
		return "UTF-16"
	}
	return ""
}

func firstInvalid(content []byte) (line, column int) {
	line, column = 1, 1
	for {
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size <= 1 {
			return line, column
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
		content = content[size:]
	}
}
