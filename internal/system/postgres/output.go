package postgres

import (
	"bytes"
	"strings"

	"go.uber.org/zap"
)

// output passes the server's log on, and keeps what would explain its end. Only
// exec's copying goroutine writes, so it may be read once the command is waited for.
type output struct {
	logger  *zap.Logger
	partial []byte
	// telling holds the last few lines that are not routine, since the server was last ready.
	telling []string
}

func (o *output) Write(data []byte) (int, error) {
	o.partial = append(o.partial, data...)
	for {
		line, rest, whole := bytes.Cut(o.partial, []byte("\n"))
		if !whole {
			return len(data), nil
		}
		o.partial = rest
		o.line(strings.Join(strings.Fields(string(line)), " "))
	}
}

func (o *output) line(text string) {
	const kept = 3
	severity, _, _ := strings.Cut(text, ":")
	if severity == "PANIC" || severity == "WARNING" {
		o.logger.Warn(text)
	} else {
		o.logger.Debug(text)
	}
	switch {
	case strings.Contains(text, "ready to accept connections"):
		o.telling = nil
	case text == "", severity == "ERROR", strings.Contains(text, "the database system is "):
		// A client's trouble, which that client has heard of.
	case severity != "LOG", strings.Contains(text, "could not"), strings.Contains(text, "configuration"):
		o.telling = append(o.telling[max(0, len(o.telling)-kept+1):], text)
	}
}

// cause is empty, or ready to be appended to a message.
func (o *output) cause() string {
	if len(o.telling) == 0 {
		return ""
	}
	return ": " + strings.Join(o.telling, "; ")
}
