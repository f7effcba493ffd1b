// Package render turns the admin API's messages into text for people and JSON for programs.
// It does no I/O of its own. Much of the text comes from agents and providers, so a string result
// must be written through Safe, while a Painted one is escaped already.
package render

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Safe returns a writer that escapes every character which could control a terminal. It writes each as
// \uXXXX, so JSON keeps its meaning. Every Write must hold whole characters.
func Safe(w io.Writer) io.Writer { return safeWriter{w} }

type safeWriter struct{ w io.Writer }

func (s safeWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(s.w, escape(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}

func escape(text string) string {
	var b strings.Builder
	for _, r := range text { // a byte that is not UTF-8 becomes U+FFFD
		if isTerminalControl(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isTerminalControl(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)
}

var flatten = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

// oneLine keeps untrusted text from starting a line or a column of its own.
func oneLine(text string) string { return flatten.Replace(strings.TrimSpace(text)) }

// indent puts a prefix before every line of a text, and ends the last line.
func indent(prefix, text string) string {
	var b strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		b.WriteString(strings.TrimRight(prefix+line, " \r\n") + "\n")
	}
	return b.String()
}
