package command

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/reeve/reeve/internal/handler"
)

const (
	maxStdoutBytes = 64 << 10
	maxLineBytes   = 16 << 10
	tailLines      = 10
	minSecretWord  = 4
)

// output is the writer for one stream of a command. It logs only whole lines, since a secret that is cut
// in two would not be masked.
type output struct {
	log   *handler.Log
	name  string
	mask  func(string) string
	quiet bool

	head []byte   // the first maxStdoutBytes
	cut  bool     // there was more
	tail []string // the last lines

	line   []byte
	length int // of the current line, of which line holds the start
}

func (o *output) Write(data []byte) (int, error) {
	room := maxStdoutBytes - len(o.head)
	o.head = append(o.head, data[:min(room, len(data))]...)
	o.cut = o.cut || len(data) > room
	if o.quiet {
		return len(data), nil
	}
	for piece := range bytes.Lines(data) {
		o.length += len(piece)
		if o.length <= maxLineBytes {
			o.line = append(o.line, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			o.endLine()
		}
	}
	return len(data), nil
}

func (o *output) endLine() {
	line := strings.TrimRight(string(o.line), "\r\n")
	if o.length > maxLineBytes {
		line = fmt.Sprintf("(a line of %d bytes)", o.length)
	}
	o.line, o.length = o.line[:0], 0
	// Masking turns carriage returns into newlines. A terminal would show only what follows the last, as of a progress bar.
	line = strings.TrimRight(o.mask(line), "\n")
	if line = line[strings.LastIndexByte(line, '\n')+1:]; line == "" {
		return
	}
	o.log.Infof("%s: %s", o.name, line)
	o.tail = append(o.tail[max(0, len(o.tail)-tailLines+1):], line)
}

func (o *output) finish() {
	o.endLine()
	if o.quiet && len(o.head) > 0 {
		o.log.Infof("%s: not shown, because an argument is sensitive", o.name)
	}
}

// withLastWords adds the last lines of the stream, if it had any, to a command's error.
func (o *output) withLastWords(err error) error {
	if err == nil || len(o.tail) == 0 {
		return err
	}
	return fmt.Errorf("%w; its last words: %s", err, strings.Join(o.tail, "\n"))
}

// wordMask returns a function that masks each word of some secrets. A script or a file is sensitive as a
// whole, but a program may print just the password in it.
func wordMask(log *handler.Log, secrets []string) func(string) string {
	if len(secrets) == 0 {
		return log.Redact
	}
	var words handler.Log
	for _, secret := range secrets {
		for word := range strings.FieldsFuncSeq(secret, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			if len(word) >= minSecretWord {
				words.Conceal(word)
			}
		}
	}
	return func(line string) string { return words.Redact(log.Redact(line)) }
}
