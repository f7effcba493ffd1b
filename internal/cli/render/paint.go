package render

import (
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/reeve/reeve/internal/model"
)

// Painted is text that is safe for a terminal as it is, and may have colour. It must not
// go through Safe, which would escape the colours.
type Painted string

// Plain makes text safe.
func Plain(text string) Painted { return Painted(escape(text)) }

// Frame returns the lines that are redrawn in place on a terminal, for a given size and time. The screen
// cuts lines that are too long, or too many.
type Frame func(width, height int, now time.Time) []Painted

// Palette says whether to use colour. Colour only repeats what the words say, so nothing is lost without
// it.
type Palette bool

// The styles, as a terminal's SGR parameters.
const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

const reset = "\x1b[0m"

// style escapes one line of text, and gives it a style if colour is on.
func (p Palette) style(style, text string) Painted {
	if !p || style == "" || text == "" {
		return Plain(text)
	}
	return Painted("\x1b[" + style + "m" + escape(text) + reset)
}

// Error shows the error with which a command ends.
func (p Palette) Error(text string) Painted {
	return p.style(bold+";"+red, "Error:") + " " + Plain(text) + "\n"
}

// statusStyle returns the style for the status of a resource, an action or a release.
func statusStyle(status string) string {
	switch model.Status(status) {
	case model.Failed, model.Unavailable, model.Uncertain:
		return red
	case model.Deployed:
		return green
	case model.Deploying:
		return cyan
	case model.Pending, model.Orphaned, "":
		return ""
	}
	return yellow
}

// Fit cuts a line to a width in columns, and marks the cut.
func Fit(line Painted, width int) Painted {
	if width < 1 {
		return ""
	}
	var kept strings.Builder
	used, cutAt := 0, 0 // cutAt is how much of kept leaves room for the ellipsis
	for rest := strings.ReplaceAll(string(line), "\t", " "); rest != ""; {
		piece, columns := nextPiece(rest)
		used += columns
		if used > width {
			cut := kept.String()[:cutAt]
			if strings.LastIndex(cut, "\x1b") > strings.LastIndex(cut, reset) {
				return Painted(cut + "…" + reset)
			}
			return Painted(cut + "…")
		}
		kept.WriteString(piece)
		rest = rest[len(piece):]
		if used < width {
			cutAt = kept.Len()
		}
	}
	return Painted(kept.String())
}

func widthOf(line Painted) (width int) {
	for rest := string(line); rest != ""; {
		piece, columns := nextPiece(rest)
		width, rest = width+columns, rest[len(piece):]
	}
	return width
}

// nextPiece returns the escape sequence or the character that painted text starts with, and its width.
func nextPiece(text string) (piece string, columns int) {
	if text[0] == '\x1b' {
		return text[:max(1, strings.IndexByte(text, 'm')+1)], 0
	}
	piece, _, columns, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	return piece, columns
}

func pad(line Painted, width int) Painted {
	return line + Painted(strings.Repeat(" ", max(0, width-widthOf(line))))
}

// Lines splits text into its lines, without their ends.
func (text Painted) Lines() (lines []Painted) {
	for line := range strings.Lines(string(text)) {
		lines = append(lines, Painted(strings.TrimSuffix(line, "\n")))
	}
	return lines
}
