package render

import (
	"fmt"
	"slices"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// shortID returns the start of an action's id, which is enough for `action show`.
func shortID(id string) string { return id[:min(len(id), 8)] }

// Action shows one action in full.
func Action(a *adminv1.Action) string {
	return columns([][]string{
		{"Action:", a.GetId()},
		{"Address:", a.GetAddress()},
		{"Agent:", a.GetAgent()},
		{"Kind:", a.GetKind()},
		{"Cause:", causeBy(a.GetCause(), a.GetActor())},
		{"Release:", number(a.GetRelease())},
		{"Status:", a.GetStatus()},
		{"Change:", a.GetChange()},
		{"Started:", localTime(a.GetStarted())},
		{"Took:", took(a)},
	}) + section("Message", a.GetMessage()) + section("Diff", diffLines("~ ", a.GetDiff())) + section("Log", logLines("", a.GetLogs()))
}

// Logs shows each action with what it changed and logged.
func Logs(actions []*adminv1.Action) string {
	return concat(actions, func(a *adminv1.Action) string { return endedLog(a, a.GetLogs()) })
}

// endedLog shows an action that has ended, with the given lines of its log.
func endedLog(a *adminv1.Action, lines []*adminv1.LogLine) string {
	text := logHeading(a) + diffLines("  ~ ", a.GetDiff()) + logLines("  ", lines)
	if !slices.ContainsFunc(a.GetLogs(), func(line *adminv1.LogLine) bool { return line.GetMessage() == a.GetMessage() }) {
		text += indent("  ! ", a.GetMessage())
	}
	return text
}

func logHeading(a *adminv1.Action) string {
	why := fmt.Sprint("release ", a.GetRelease())
	if cause := outsideCause(a.GetCause()); cause != "" {
		why = "because of " + cause
	}
	return fmt.Sprintf("%s  %s %s on %s, %s: %s\n", localTime(a.GetStarted()), a.GetKind(), a.GetAddress(), a.GetAgent(), why, actionOutcome(a))
}

func diffLines(margin string, diffs []*adminv1.AttributeDiff) string {
	return concat(diffs, func(diff *adminv1.AttributeDiff) string {
		line := fmt.Sprintf("%s: %s -> %s", diff.GetPath(), diff.GetBefore(), diff.GetAfter())
		if diff.GetReplaces() {
			line += " (forces replacement)"
		}
		return indent(margin, line)
	})
}

func logLines(margin string, lines []*adminv1.LogLine) string {
	return concat(lines, func(line *adminv1.LogLine) string {
		prefix := fmt.Sprintf("%s%s %-5s ", margin, line.GetTime().AsTime().Local().Format("15:04:05.000"), oneLine(line.GetLevel()))
		return indent(prefix, line.GetMessage())
	})
}
