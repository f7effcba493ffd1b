package follow

import (
	"context"
	"sync"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/model"
)

const (
	// longestSilence is how long a log goes without a line while something is followed.
	longestSilence = 30 * time.Second
	// maxSuccessLines is how many lines a terminal gets for actions that went well and
	// destroyed nothing. More would only push the others out of sight.
	maxSuccessLines = 100
)

// display shows the progress of one subject. It writes a line for each action that ends, and on a terminal
// it redraws a frame below those lines. Elsewhere, as in a CI log, it writes a line of progress after each
// long silence.
type display struct {
	screen  *terminal.Screen
	verbose bool
	show    func(render.Frame)
	close   func() // may be called twice

	tally     render.Tally
	done      map[string]bool // the addresses that an action has ended for
	successes int

	mu       sync.Mutex // guards the fields below, and is held while a line is written
	progress render.Progress
	lastLine time.Time
}

func newDisplay(screen *terminal.Screen, subject Subject, verbose bool) *display {
	d := &display{
		screen: screen, verbose: verbose, tally: render.Tally{}, done: map[string]bool{},
		progress: render.Progress{Subject: subject.Name, Started: subject.Started}, lastLine: time.Now(),
	}
	d.show, d.close = screen.Animate()
	if !screen.Animated {
		ctx, cancel := context.WithCancel(context.Background())
		var reporter sync.WaitGroup
		reporter.Go(func() { d.reportWhileSilent(ctx) })
		d.close = func() { cancel(); reporter.Wait() }
	}
	d.show(screen.Palette.Progress(d.progress))
	return d
}

func (d *display) reportWhileSilent(ctx context.Context) {
	for wait := longestSilence; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		d.mu.Lock()
		if time.Since(d.lastLine) >= longestSilence {
			line := d.progress.Line(time.Now())
			if d.progress.Lost {
				line = "Still reconnecting."
			}
			d.say(render.Plain(line + "\n"))
		}
		wait = longestSilence - time.Since(d.lastLine)
		d.mu.Unlock()
	}
}

func (d *display) say(lines render.Painted) {
	d.show(d.screen.Palette.Progress(d.progress))
	if lines != "" {
		d.lastLine = time.Now()
		_ = d.screen.Paint(lines) // progress that cannot be shown is no failure
	}
}

func (d *display) disconnected(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.progress.Lost = true
	d.say(render.Plain("Reconnecting: " + err.Error() + "\n"))
}

func (d *display) update(update *adminv1.FollowResponse) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var lines []byte
	if d.progress.Lost {
		lines = append(lines, "Reconnected.\n"...)
	}
	if fault := update.GetFault(); fault != "" && fault != d.progress.Last.GetFault() {
		lines = append(lines, render.Plain("Stalled, until this is mended: "+fault+"\n")...)
	}
	for _, action := range update.GetActions() {
		d.tally.Add(action)
		if model.Status(action.GetStatus()) != model.Pending {
			d.done[action.GetAddress()] = true
		}
		lines = append(lines, d.lineFor(action)...)
	}
	d.progress.Last, d.progress.Received, d.progress.Done, d.progress.Lost = update, time.Now(), len(d.done), false
	d.say(render.Painted(lines))
}

func (d *display) lineFor(action *adminv1.Action) render.Painted {
	if !d.verbose && render.IsRoutine(action) {
		return ""
	}
	if !d.verbose && d.screen.Animated && render.IsHarmless(action) {
		d.successes++
		if d.successes == maxSuccessLines+1 {
			return "  … from here on only failures and destroys get a line; --verbose prints all.\n"
		} else if d.successes > maxSuccessLines {
			return ""
		}
	}
	line := "  " + d.screen.Palette.ActionLine(action)
	if d.screen.Animated && action.GetMessage() != "" { // which the summary has in full
		width, _ := d.screen.Size()
		line = render.Fit(line, max(width-1, 79))
	}
	return line + "\n"
}
