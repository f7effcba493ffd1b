package provider

import (
	"bytes"
	"strings"
)

const (
	maxStderrLine = 8 << 10
	lastLines     = 10
	panicLines    = 40
)

// stderrTail keeps what explains a crash: the top of a panic's stack, or else the
// last lines. It keeps only whole lines, since half a secret cannot be redacted.
// It has one writer, and is read only after that has finished.
type stderrTail struct {
	forward func(line string) // may be nil

	line      []byte
	tooLong   bool
	kept      []string
	panicking bool
}

func (s *stderrTail) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		s.tooLong = s.tooLong || len(s.line)+len(piece) > maxStderrLine
		if !s.tooLong {
			s.line = append(s.line, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			s.endLine()
		}
	}
	return len(data), nil
}

func (s *stderrTail) endLine() {
	line := strings.TrimSpace(string(s.line))
	if s.tooLong {
		line = "(a very long line)"
	}
	s.line, s.tooLong = s.line[:0], false
	if line == "" {
		return
	}
	if s.forward != nil {
		s.forward(line)
	}
	switch {
	case s.panicking && len(s.kept) >= panicLines:
	case s.panicking:
		s.kept = append(s.kept, line)
	case strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: "):
		s.kept, s.panicking = []string{line}, true
	case !strings.HasPrefix(line, `{"@`): // a structured log line, which explains nothing
		s.kept = append(s.kept[max(0, len(s.kept)-lastLines+1):], line)
	}
}

func (s *stderrTail) text() string {
	s.endLine()
	return strings.Join(s.kept, "\n")
}
