package render

import (
	"fmt"
	"strings"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Progress is how far a release or a request has come.
type Progress struct {
	Subject string // such as "Release 3"
	Started time.Time
	Done    int // resources that an action has ended for
	// Last is the last update, and Received when it came. It is nil before the first.
	Last     *adminv1.FollowResponse
	Received time.Time
	Lost     bool // the controller does not answer
}

func (p Progress) count(status model.Status) int {
	return int(p.Last.GetProgress().GetCounts()[string(status)])
}

// total is an estimate: a result can make more resources due, and a failure fewer.
func (p Progress) total() int { return p.Done + p.count(model.Pending) + p.count(model.Deploying) }

// Line says in one sentence how far the work has come, for an output that is not a terminal.
func (p Progress) Line(now time.Time) string {
	line := fmt.Sprintf("%s is still going after %s", p.Subject, seconds(now.Sub(p.Started)))
	if !p.Last.GetTakenUp() {
		return line + ": it is not taken up yet."
	}
	line += fmt.Sprintf(": %d of %d done", p.Done, p.total())
	if running := p.Last.GetRunning(); len(running.GetActions()) > 0 {
		oldest := running.GetActions()[0]
		line += fmt.Sprintf("; running %s%s (%s)", oneLine(oldest.GetAddress()), onAgent(oldest.GetAgent()), age(oldest, running, now.Sub(p.Received)))
		if more := p.count(model.Deploying) - 1; more > 0 {
			line += fmt.Sprintf(" and %d more", more)
		}
	}
	return line + "."
}

// maxRunningSent is the most open actions that the controller sends at once.
const maxRunningSent = 100

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// Progress draws a heading with a bar, and a line for each action that runs.
func (p Palette) Progress(progress Progress) Frame {
	const mostRunning = 10
	return func(width, height int, now time.Time) []Painted {
		elapsed := max(0, now.Sub(progress.Started))
		head := p.style(cyan, string(spinner[int(elapsed/(100*time.Millisecond))%len(spinner)])) + " " + p.style(bold, progress.Subject) + "  "
		switch {
		case progress.Lost:
			return []Painted{head + Plain(seconds(elapsed)) + "  " + p.style(yellow, "waiting for the controller")}
		case !progress.Last.GetTakenUp():
			return []Painted{head + Plain(seconds(elapsed)+"  starting")}
		}
		// The bar's length depends only on the width, so that it does not jump as the text after it
		// changes.
		if length := min(30, (width-50)/2); length >= 5 {
			head += p.bar(length, progress.Done, progress.total()) + "  "
		}
		head += Plain(fmt.Sprintf("%d/%d  %s", progress.Done, progress.total(), seconds(elapsed)))
		if counts := p.counts(progress.Last.GetProgress().GetCounts(), model.Deployed, model.Orphaned, model.Pending); counts != "" {
			head += "  " + counts
		}
		return append([]Painted{head},
			p.running(progress.Last.GetRunning(), now.Sub(progress.Received), progress.count(model.Deploying), width, min(mostRunning+1, height-1))...)
	}
}

func (p Palette) bar(length, done, total int) Painted {
	full := length * done / max(1, total)
	return p.style(green, strings.Repeat("█", full)) + p.style(faint, strings.Repeat("░", length-full))
}

// running returns at most height lines about running actions. The list was received some time ago, and may
// hold fewer than the total that run.
func (p Palette) running(running *adminv1.Running, ago time.Duration, total, width, height int) (lines []Painted) {
	actions := running.GetActions()
	if height < 1 || len(actions) == 0 {
		return nil
	}
	// The count may be newer than the list, so it is used only if the list was cut.
	if len(actions) < maxRunningSent || total < len(actions) {
		total = len(actions)
	}
	if total > min(height, len(actions)) {
		actions = actions[:min(height-1, len(actions))]
	}
	names, widest := make([]Painted, len(actions)), 0
	for i, a := range actions {
		names[i] = Plain(oneLine(a.GetAddress()) + onAgent(a.GetAgent()))
		if model.Kind(a.GetKind()) == model.KindDestroy {
			names[i] = p.style(red, "destroying") + " " + names[i]
		}
		widest = max(widest, widthOf(names[i]))
	}
	for i, a := range actions {
		line := p.style(faint, fmt.Sprintf("%7s", age(a, running, ago))) + "  "
		if logs := a.GetLogs(); len(logs) > 0 {
			line += pad(names[i], min(widest, width/2)) + "  " + p.style(faint, oneLine(logs[len(logs)-1].GetMessage()))
		} else {
			line += names[i]
		}
		lines = append(lines, line)
	}
	if more := total - len(actions); more > 0 && len(actions) > 0 {
		lines = append(lines, p.style(faint, fmt.Sprintf("%9s… and %d more", "", more)))
	}
	return lines
}

// age returns how long an action has run. It uses the controller's clock, which may differ from this
// host's.
func age(a *adminv1.Action, running *adminv1.Running, ago time.Duration) string {
	return seconds(running.GetTime().AsTime().Sub(a.GetStarted().AsTime()) + ago)
}

func seconds(d time.Duration) string { return max(0, d).Truncate(time.Second).String() }

// Watched returns the frame of `status --watch`: an environment's status and its running actions. With
// lost, the frame says that it may be out of date.
func (p Palette) Watched(update *adminv1.WatchStatusResponse, received time.Time, lost bool) Frame {
	var notRunning []*adminv1.Resource
	for _, r := range update.GetResources() {
		if model.Status(r.GetStatus()) != model.Deploying {
			notRunning = append(notRunning, r)
		}
	}
	head := p.statusHead(update.GetStatus()).Lines()
	details := p.statusDetails(update.GetStatus(), notRunning, len(update.GetResources()) >= maxListed).Lines()
	deploying := int(update.GetStatus().GetCounts()[string(model.Deploying)])
	return func(width, height int, now time.Time) (lines []Painted) {
		if lost {
			lines = append(lines, p.style(yellow, "The controller does not answer. This is as of "+received.Format(time.TimeOnly)+"."))
		}
		lines = append(lines, head...)
		var wrapped []Painted
		for _, line := range details {
			wrapped = append(wrapped, wrapReason(line, width)...)
		}
		// The details may take up to two thirds of the room, and the running actions get the rest.
		room := height - len(lines) - 1
		if running := p.running(update.GetRunning(), now.Sub(received), deploying, width, max(room-len(wrapped), room/3)); len(running) > 0 && !lost {
			lines = append(append(lines, ""), running...)
		}
		return append(lines, wrapped...)
	}
}

// wrapReason wraps the reason of a root cause over up to three lines. Cutting it would lose its end, which
// tends to say the most.
func wrapReason(line Painted, width int) (lines []Painted) {
	const inset, most = "    ", 3
	for len(lines) < most-1 && strings.HasPrefix(string(line), inset) && widthOf(line) > width {
		at := strings.LastIndexByte(string(Fit(line, width+1)), ' ')
		if at <= len(inset) {
			break
		}
		lines, line = append(lines, line[:at]), inset+line[at+1:]
	}
	return append(lines, line)
}
