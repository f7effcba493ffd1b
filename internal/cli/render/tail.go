package render

import (
	"slices"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// linesRemembered is how many of an action's first lines, and of its last, a Tail remembers having shown.
// Only those can be sent again, by a new stream or with the action's end.
const linesRemembered = 1000

// Tail shows actions as Logs does, but piece by piece, and no line twice. The zero Tail is ready.
type Tail struct {
	shown map[string][]int64 // the times of each open action's lines, in order
	last  string             // the open action whose heading came last
}

// Running shows the new lines of an open action.
func (t *Tail) Running(a *adminv1.Action) string {
	times := t.shown[a.GetId()]
	var lines []*adminv1.LogLine
	for _, line := range a.GetLogs() {
		if at := line.GetTime().AsTime().UnixNano(); len(times) == 0 || at > times[len(times)-1] {
			times, lines = append(times, at), append(lines, line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	if len(times) > 3*linesRemembered {
		times = slices.Delete(times, linesRemembered, len(times)-linesRemembered)
	}
	if t.shown == nil {
		t.shown = map[string][]int64{}
	}
	t.shown[a.GetId()] = times
	text := logLines("  ", lines)
	if t.last != a.GetId() {
		t.last, text = a.GetId(), logHeading(a)+text
	}
	return text
}

// Ended shows an action that has ended, without the lines that Running showed.
func (t *Tail) Ended(a *adminv1.Action) string {
	times := t.shown[a.GetId()]
	delete(t.shown, a.GetId())
	t.last = ""
	return endedLog(a, slices.DeleteFunc(slices.Clone(a.GetLogs()), func(line *adminv1.LogLine) bool {
		_, shown := slices.BinarySearch(times, line.GetTime().AsTime().UnixNano())
		return shown
	}))
}
