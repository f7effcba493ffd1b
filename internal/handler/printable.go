package handler

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// printable makes text safe for a database and a terminal: valid UTF-8, without a terminal's
// escape sequences, and with no control characters but newlines and tabs.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, lineEnds.Replace(ansi.Strip(strings.ToValidUTF8(text, string(utf8.RuneError)))))
}

// shorten cuts the middle out of valid UTF-8 that is longer than limit bytes. It
// must come after redaction, which cannot find half a secret.
func shorten(text string, limit int) string {
	const gap = " … "
	if len(text) <= limit {
		return text
	}
	tail := limit / 3
	head := limit - tail - len(gap)
	return strings.ToValidUTF8(text[:head], "") + gap + strings.ToValidUTF8(text[len(text)-tail:], "")
}
