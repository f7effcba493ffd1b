package cli

import (
	"context"
	"sync"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

const (
	// longestSilence is how long a log goes without a line while something is followed.
	longestSilence = 30 * time.Second
	// mostSuccesses is how many lines a terminal gets for actions that went well and
	// destroyed nothing. More would only push the others out of sight.
	mostSuccesses = 100
)

// display shows the progress of one subject: a line for each action that ends, and on a
// terminal a frame below those. Elsewhere it breaks a long silence with a line.
type display struct {
	screen  *screen
	verbose bool
	show    func(render.Frame)
	close   func() // may be called twice

	tally     render.Tally
	done      map[string]bool // the addresses that an action has ended for
	successes int

	mu       sync.Mutex // is held by whoever writes a line, and guards these
	progress render.Progress
	spoke    time.Time
}

func newDisplay(screen *screen, s subject, verbose bool) *display {
	d := &display{
		screen: screen, verbose: verbose, tally: render.Tally{}, done: map[string]bool{},
		progress: render.Progress{Subject: s.name, Started: s.started}, spoke: time.Now(),
	}
	if d.show, d.close = screen.animate(); !screen.animated {
		ctx, cancel := context.WithCancel(context.Background())
		var speaker sync.WaitGroup
		speaker.Go(func() { d.breakSilences(ctx) })
		d.close = func() { cancel(); speaker.Wait() }
	}
	d.show(screen.palette.Progress(d.progress))
	return d
}

func (d *display) breakSilences(ctx context.Context) {
	for wait := longestSilence; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		d.mu.Lock()
		if time.Since(d.spoke) >= longestSilence {
			line := d.progress.Line(time.Now())
			if d.progress.Lost {
				line = "Still reconnecting."
			}
			d.say(render.Plain(line + "\n"))
		}
		wait = longestSilence - time.Since(d.spoke)
		d.mu.Unlock()
	}
}

func (d *display) say(lines render.Painted) {
	d.show(d.screen.palette.Progress(d.progress))
	if lines != "" {
		d.spoke = time.Now()
		_ = d.screen.paint(lines) // progress that cannot be shown fails nothing
	}
}

func (d *display) lose(err error) {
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
	if !d.verbose && d.screen.animated && render.IsHarmless(action) {
		if d.successes++; d.successes == mostSuccesses+1 {
			return "  … from here on only failures and destroys get a line; --verbose prints all.\n"
		} else if d.successes > mostSuccesses {
			return ""
		}
	}
	line := "  " + d.screen.palette.ActionLine(action)
	if d.screen.animated && action.GetMessage() != "" { // which the summary has in full
		width, _ := d.screen.size()
		line = render.Fit(line, max(width-1, 79))
	}
	return line + "\n"
}
