package console

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/reeve/reeve/internal/model"
)

var functions = template.FuncMap{
	"assetVersion": assetVersion,
	"look":         styleOf,
	"shares":       shares,
	"count":        func(counts map[model.Status]int, status model.Status) int { return counts[status] },
	"total":        total,
	"number":       number,
	"plural":       plural,
	"bytes":        byteSize,
	"sentence":     sentence,
	"prose":        prose,
	"took":         took,
	"fileLines":    fileLines,
	"shortCommit":  shortCommit,
	"duration":     span,
	"actionLines":  actionLines,
	"steps":        func(address string) []string { return strings.SplitAfter(address, ".") },
	"lines":        differenceLines,
	"list":         func(words ...string) []string { return words },
}

// number groups digits in threes.
func number(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func plural(n int, noun string) string { return number(n) + " " + noun + either(n == 1, "", "s") }

func shortCommit(id string) string { return id[:min(len(id), 10)] }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func byteSize(n int64) string {
	size, units := float64(n), []string{"KiB", "MiB", "GiB", "TiB"}
	if n < 1024 {
		return fmt.Sprintf("%d B", n)
	}
	for size /= 1024; size >= 1024 && len(units) > 1; size /= 1024 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f %s", size, units[0])
}

func span(d time.Duration) string {
	switch d = max(d, 0); {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%d min %d s", d/time.Minute, d%time.Minute/time.Second)
	}
	return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
}

// took formats the time between a start and an end. It is empty if there is no end yet.
func took(started, ended time.Time) string {
	return either(ended.IsZero(), "", span(ended.Sub(started)))
}

// sentence gives a message a capital and a full stop, unless it starts with a name.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(strings.TrimSuffix(word, ":"), "._[/-:0123456789") {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return text + either(strings.ContainsAny(text[len(text)-1:], ".?!\n"), "", ".")
}

type phrase struct {
	Text string
	Code bool
}

// prose splits a message at its `commands`.
func prose(text string) (phrases []phrase) {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []phrase{{Text: text}}
	}
	for i, part := range parts {
		phrases = append(phrases, phrase{part, i%2 == 1})
	}
	return phrases
}

// visible escapes control characters, and those that change the direction of the text around them. It is
// applied to whole pages, so that no template can forget it.
func visible(text string) string {
	hidden := func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' && r != '\r' || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)
	}
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if hidden(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// shorten leaves out the middle of a text that has more than limit characters.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit/2]) + "…" + string(runes[len(runes)-(limit-1)/2:])
}
