package handler

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// The bounds on what one action reports.
const (
	maxMessageBytes = 4 << 10
	maxLineBytes    = 4 << 10
	maxLogBytes     = 128 << 10
	firstLogLines   = 50  // of a long log, this many first lines
	lastLogLines    = 200 // and this many last ones are kept
)

// Log collects the lines of one action, and the secrets to keep out of them. A secret may be learned after
// it was printed, so lines are redacted only when they are read, which for most is at the end of the
// action. The zero Log is ready, and safe for concurrent use.
type Log struct {
	mu      sync.Mutex
	lines   []model.LogLine
	dropped int // lines left out after the first firstLogLines
	remark  string
	secrets mask.Text
	live    liveLines
}

// Infof logs what happened.
func (l *Log) Infof(format string, args ...any) { l.add(model.LevelInfo, fmt.Sprintf(format, args...)) }

// Warnf logs what the user should look at, though the action goes on.
func (l *Log) Warnf(format string, args ...any) { l.add(model.LevelWarn, fmt.Sprintf(format, args...)) }

// Remarkf is Warnf for what the user must see even if all goes well. The last remark becomes
// the result's message, which a plan shows beside the change.
func (l *Log) Remarkf(format string, args ...any) {
	l.Warnf(format, args...)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remark = fmt.Sprintf(format, args...)
}

// withRemark adds the remark, if there is one, to a result's message.
func (l *Log) withRemark(message string) string {
	l.mu.Lock()
	remark := l.remark
	l.mu.Unlock()
	if remark == "" {
		return message
	}
	return strings.TrimPrefix(message+"; ", "; ") + shorten(l.Redact(remark), maxMessageBytes)
}

func (l *Log) add(level model.Level, message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.lines) == firstLogLines+lastLogLines {
		l.lines = slices.Delete(l.lines, firstLogLines, firstLogLines+1)
		l.dropped++
	}
	// A line's time identifies it, so the times must increase even if the wall clock does not.
	line := model.LogLine{Time: time.Now().Round(0), Level: level, Message: message}
	if n := len(l.lines); n > 0 && line.Time.Sub(l.lines[n-1].Time) < time.Microsecond {
		line.Time = l.lines[n-1].Time.Add(time.Microsecond)
	}
	l.lines = append(l.lines, line)
	l.queueLive(line)
}

// Conceal keeps a string out of everything that the action reports.
func (l *Log) Conceal(secret string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.known().Add(secret)
}

// ConcealParts does the same for the strings at some paths of an unmarked value.
func (l *Log) ConcealParts(value cty.Value, paths []model.Path) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.known().AddParts(value, paths)
}

func (l *Log) known() mask.Text {
	if l.secrets == nil {
		l.secrets = mask.Text{}
	}
	return l.secrets
}

// Redact masks the secrets known so far, and makes the text printable.
func (l *Log) Redact(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.redact(text)
}

func (l *Log) redactLong(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return environmentSecrets().text.RedactLong(l.secrets.RedactLong(text))
}

// redact is Redact for a caller that holds the mutex. It masks again what was made printable, since
// a program may have coloured a part of a secret.
func (l *Log) redact(text string) string {
	mask := func(text string) string { return environmentSecrets().text.Redact(l.secrets.Redact(text)) }
	masked := mask(text)
	if shown := printable(masked); shown != masked {
		return mask(shown)
	}
	return masked
}

// Paragraph turns an error into a message: redacted, on one line and bounded.
func (l *Log) Paragraph(err error) string {
	return shorten(strings.Join(strings.Fields(l.Redact(err.Error())), " "), maxMessageBytes)
}

// Lines returns what was logged, redacted and bounded.
func (l *Log) Lines() []model.LogLine {
	l.mu.Lock()
	defer l.mu.Unlock()
	lines := slices.Clone(l.lines)
	size := 0
	for i := range lines {
		lines[i].Message = l.redact(lines[i].Message)
		size += min(len(lines[i].Message), maxLineBytes)
	}
	for i := range lines {
		limit := maxLineBytes
		if size > maxLogBytes && lines[i].Level != model.LevelError {
			limit = maxLogBytes / len(lines)
		}
		lines[i].Message = shorten(lines[i].Message, limit)
	}
	if l.dropped > 0 {
		lines = slices.Insert(lines, firstLogLines, leftOut(l.dropped, lines[firstLogLines].Time))
	}
	return lines
}

// leftOut returns the line that stands for some dropped ones.
func leftOut(count int, at time.Time) model.LogLine {
	return model.LogLine{Time: at, Level: model.LevelWarn, Message: fmt.Sprintf("(%d lines left out)", count)}
}
