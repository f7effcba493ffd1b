package console

import (
	"slices"
	"time"

	"github.com/reeve/reeve/state/resourcedb"
)

// timeline draws actions as bars on one scale. A release's retries and repairs go on
// for days, so a long time in which nothing ran is cut out, and marked.
type timeline struct {
	Bars     []bar
	From, To string // since the release was made
}

// bar is one action. X and Width are in percent.
type bar struct {
	resourcedb.Action
	X, Width float64
	After    string // the idle time that was cut out before it, if any
}

func newTimeline(actions []resourcedb.Action, released, now time.Time) *timeline {
	const (
		leastWidth = 0.6
		leastCut   = time.Second
	)
	if len(actions) == 0 {
		return &timeline{}
	}
	actions = slices.Clone(actions)
	slices.SortStableFunc(actions, func(a, b resourcedb.Action) int { return a.Started.Compare(b.Started) })
	// An action's end is by its agent's clock, which may be behind.
	length := func(a resourcedb.Action) time.Duration {
		if a.Ended.IsZero() {
			return max(now.Sub(a.Started), 0)
		}
		return max(a.Ended.Sub(a.Started), 0)
	}
	idle := make([]time.Duration, len(actions))
	origin := actions[0].Started
	reach, busy := origin, time.Duration(0)
	for i, a := range actions {
		idle[i] = max(a.Started.Sub(reach), 0)
		if end := a.Started.Add(length(a)); end.After(reach) {
			reach, busy = end, busy+end.Sub(reach)-idle[i]
		}
	}

	t := &timeline{From: span(origin.Sub(released)), To: span(reach.Sub(released))}
	var cut time.Duration
	for i, a := range actions {
		b := bar{Action: a, Width: float64(length(a))}
		if idle[i] > max(leastCut, busy/10) {
			cut, b.After = cut+idle[i]-busy/50, span(idle[i])
		}
		b.X = float64(a.Started.Sub(origin) - cut)
		t.Bars = append(t.Bars, b)
	}
	scale := (100 - leastWidth) / float64(max(reach.Sub(origin)-cut, 1))
	for i := range t.Bars {
		t.Bars[i].X *= scale
		t.Bars[i].Width = max(t.Bars[i].Width*scale, leastWidth)
	}
	return t
}
