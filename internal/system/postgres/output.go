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
	// notable holds the last few lines that are not routine, since the server was last ready.
	notable []string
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
		o.notable = nil
	case text == "", severity == "ERROR", strings.Contains(text, "the database system is "):
		// This is about one client, which has been sent the error.
	case severity != "LOG", strings.Contains(text, "could not"), strings.Contains(text, "configuration"):
		o.notable = append(o.notable[max(0, len(o.notable)-kept+1):], text)
	}
}

// cause is empty, or ready to be appended to a message.
func (o *output) cause() string {
	if len(o.notable) == 0 {
		return ""
	}
	return ": " + strings.Join(o.notable, "; ")
}
