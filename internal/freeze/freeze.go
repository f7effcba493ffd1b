// Package freeze says when a freeze holds. A freeze is a time in which an environment takes no change: one
// stretch, or a window that opens again and again on a schedule.
package freeze

import (
	"cmp"
	"time"
	_ "time/tzdata" // so that every controller knows every zone

	"github.com/robfig/cron/v3"

	"github.com/reeve/reeve/internal/model/errkind"
)

// Freeze holds from Starts to Ends. With a Schedule it holds in that time only for Length from each of the
// schedule's times.
type Freeze struct {
	ID             int64
	Author, Reason string
	Starts         time.Time
	Ends           time.Time // zero until it is lifted
	Schedule       string    // the five fields of cron
	Zone           string    // of the schedule, such as Europe/Berlin; empty for UTC
	Length         time.Duration
}

// Window is one stretch of time in which a freeze holds. The zero Window is none.
type Window struct {
	From  time.Time
	Until time.Time // zero until the freeze is lifted
}

// IsOpen reports whether a window that has not ended by now has begun.
func (w Window) IsOpen(now time.Time) bool { return !w.From.IsZero() && !w.From.After(now) }

// Window returns the window that is open at a time, or else the next one. It is zero if none is left.
func (f Freeze) Window(now time.Time) (Window, error) {
	w := Window{f.Starts, f.Ends}
	if f.Schedule != "" {
		schedule, err := f.parseSchedule()
		if err != nil {
			return Window{}, err
		}
		opens := schedule.Next(later(now, f.Starts).Add(-f.Length))
		if opens.IsZero() {
			return Window{}, nil
		}
		w = Window{later(opens, f.Starts), opens.Add(f.Length)}
		if !f.Ends.IsZero() && f.Ends.Before(w.Until) {
			w.Until = f.Ends
		}
	}
	if !w.Until.IsZero() && !w.Until.After(later(now, w.From)) {
		return Window{}, nil
	}
	return w, nil
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (f Freeze) parseSchedule() (cron.Schedule, error) {
	zone := cmp.Or(f.Zone, "UTC")
	if _, err := time.LoadLocation(zone); err != nil || zone == "Local" { // which would be each controller's own
		return nil, errkind.Invalidf("%q is no time zone; use a name such as Europe/Berlin or UTC", zone)
	}
	schedule, err := cron.NewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow).Parse("CRON_TZ=" + zone + " " + f.Schedule)
	if err != nil {
		return nil, errkind.Invalidf(`%q is no schedule: %v; give the minute, hour, day, month and weekday, as in "0 16 * * FRI"`, f.Schedule, err)
	}
	return schedule, nil
}

// Check refuses a new freeze that is malformed, or that would never hold from now on.
func (f Freeze) Check(now time.Time) error {
	const longest = 366 * 24 * time.Hour
	switch {
	case f.Schedule == "" && (f.Zone != "" || f.Length != 0):
		return errkind.Invalidf("only a freeze with a schedule has a time zone and a length of its windows")
	case f.Schedule != "" && (f.Length < time.Minute || f.Length > longest):
		return errkind.Invalidf("a freeze with a schedule needs the length of its windows, from 1m to 366d")
	}
	window, err := f.Window(now)
	if err == nil && window.From.IsZero() {
		err = errkind.Invalidf("the freeze would never hold: it ends before it starts, it has ended already, or its schedule has no time left")
	}
	return err
}
