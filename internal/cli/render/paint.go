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

// Frame draws what is shown in place on a terminal, for a size and a moment. Lines that
// are too long, or too many, are cut by whoever shows it.
type Frame func(width, height int, now time.Time) []Painted

// Palette says whether to use colour. Colour never says anything that the words do not.
type Palette bool

const reset = "\x1b[0m"

// ink makes one line of text safe, and paints it.
func (p Palette) ink(ink, text string) Painted {
	if !p || ink == "" || text == "" {
		return Plain(text)
	}
	return Painted("\x1b[" + ink + "m" + escape(text) + reset)
}

// Error shows the error with which a command ends.
func (p Palette) Error(text string) Painted {
	return p.ink(bold+";"+red, "Error:") + " " + Plain(text) + "\n"
}

// statusInk takes the status of a resource, an action or a release.
func statusInk(status string) string {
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
	used, mark := 0, 0 // mark is how much of kept leaves room for the ellipsis
	for rest := strings.ReplaceAll(string(line), "\t", " "); rest != ""; {
		piece, columns := nextPiece(rest)
		if used += columns; used > width {
			cut := kept.String()[:mark]
			if strings.LastIndex(cut, "\x1b") > strings.LastIndex(cut, reset) {
				return Painted(cut + "…" + reset)
			}
			return Painted(cut + "…")
		}
		kept.WriteString(piece)
		if rest = rest[len(piece):]; used < width {
			mark = kept.Len()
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

// nextPiece returns the change of ink or the character with which painted text starts.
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
