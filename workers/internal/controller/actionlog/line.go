package actionlog

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// appendAction adds an action's log lines, and then one that says how it ended.
func appendAction(text []byte, a *model.Action) []byte {
	subject := fmt.Sprintf("%s %s %.8s", escape(a.Agent), escape(string(a.Address)), a.ID)
	line := func(at time.Time, level model.Level, message string) {
		text = at.UTC().AppendFormat(text, "2006-01-02T15:04:05.000Z")
		text = fmt.Appendf(text, " %-5s %s %s\n", escape(string(level)), subject, escape(message))
	}
	for _, logged := range a.Logs {
		line(logged.Time, logged.Level, logged.Message)
	}
	level := model.LevelError
	if a.Status == model.Deployed || a.Status == model.Pending {
		level = model.LevelInfo
	}
	ending := fmt.Sprintf("%s ended: status=%s change=%s cause=%s release=%d",
		a.Kind, a.Status, cmp.Or(a.Change, model.Unchanged), a.Cause, a.Release)
	if a.Message != "" {
		ending += ": " + a.Message
	}
	line(a.Ended, level, ending)
	return text
}

// escape keeps foreign text from forging a line, or steering the terminal that shows it.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\\' && strconv.IsPrint(r) {
			b.WriteRune(r)
			continue
		}
		quoted := strconv.QuoteRune(r)
		b.WriteString(quoted[1 : len(quoted)-1])
	}
	return b.String()
}
