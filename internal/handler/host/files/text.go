package files

import (
	"slices"
	"strings"
)

const byteOrderMark = "\uFEFF"

// text is the content of a file, as lines. Its String is that content again, byte for byte.
type text struct {
	start string // a byte order mark, if the file has one
	lines []textLine
}

// textLine is a line and its end. Only the last line of a text may have no end.
type textLine struct{ text, end string }

// parseText splits content after each LF or CRLF, or after each CR if it has neither.
func parseText(content string) text {
	rest := strings.TrimPrefix(content, byteOrderMark)
	t := text{start: content[:len(content)-len(rest)]}
	separator := "\n"
	if !strings.Contains(rest, separator) {
		separator = "\r"
	}
	for line := range strings.SplitAfterSeq(rest, separator) {
		if bare := strings.TrimRight(line, "\r\n"); line != "" {
			t.lines = append(t.lines, textLine{bare, line[len(bare):]})
		}
	}
	return t
}

func (t text) String() string {
	var content strings.Builder
	content.WriteString(t.start)
	for _, line := range t.lines {
		content.WriteString(line.text)
		content.WriteString(line.end)
	}
	return content.String()
}

// texts returns the lines without their ends.
func (t text) texts() []string {
	texts := make([]string, len(t.lines))
	for i, line := range t.lines {
		texts[i] = line.text
	}
	return texts
}

// replace returns the text with other lines in place of those from one index up to another. They end as the
// nearest line before them does.
func (t text) replace(from, to int, texts ...string) text {
	end := "\n"
	for _, line := range t.lines[:from] {
		if line.end != "" {
			end = line.end
		}
	}
	added := make([]textLine, len(texts))
	for i := range texts {
		added[i] = textLine{texts[i], end}
	}
	t.lines = slices.Concat(t.lines[:from], added, t.lines[to:])
	if len(added) > 0 && from > 0 {
		t.lines[from-1].end = end
	}
	return t
}

// add returns the text with more lines at its end.
func (t text) add(texts ...string) text { return t.replace(len(t.lines), len(t.lines), texts...) }
