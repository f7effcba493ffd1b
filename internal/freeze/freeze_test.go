package freeze

import (
	"strings"
	"testing"
	"time"
)

// at reads a time of March 2030 in UTC, such as "01 16:00". The first is a Friday, and Berlin's clocks go forward on the 31st.
func at(text string) time.Time {
	t, _ := time.Parse("2006-01-02 15:04", "2030-03-"+text) // the empty text gives the zero time
	return t
}

func TestWhenAFreezeHolds(t *testing.T) {
	weekends := Freeze{Starts: at("01 00:00"), Schedule: "0 16 * * FRI", Length: 64 * time.Hour}
	with := func(change func(*Freeze)) Freeze {
		f := weekends
		change(&f)
		return f
	}
	for name, c := range map[string]struct {
		freeze           Freeze
		now, from, until string
		open             bool
	}{
		"until it is lifted":     {Freeze{Starts: at("01 00:00")}, "20 00:00", "01 00:00", "", true},
		"before its start":       {Freeze{Starts: at("02 00:00"), Ends: at("03 00:00")}, "01 23:59", "02 00:00", "03 00:00", false},
		"at its end":             {Freeze{Starts: at("02 00:00"), Ends: at("03 00:00")}, "03 00:00", "", "", false},
		"before a window":        {weekends, "01 15:59", "01 16:00", "04 08:00", false},
		"as a window opens":      {weekends, "01 16:00", "01 16:00", "04 08:00", true},
		"in its last minute":     {weekends, "04 07:59", "01 16:00", "04 08:00", true},
		"as it closes":           {weekends, "04 08:00", "08 16:00", "11 08:00", false},
		"made within a window":   {with(func(f *Freeze) { f.Starts = at("02 12:00") }), "02 12:00", "02 12:00", "04 08:00", true},
		"with a window skipped":  {with(func(f *Freeze) { f.Starts = at("04 08:00") }), "02 12:00", "08 16:00", "11 08:00", false},
		"ending within a window": {with(func(f *Freeze) { f.Ends = at("09 00:00") }), "08 17:00", "08 16:00", "09 00:00", true},
		"ending between two":     {with(func(f *Freeze) { f.Ends = at("06 00:00") }), "05 00:00", "", "", false},
		"in winter time":         {Freeze{Schedule: "0 9 * * *", Zone: "Europe/Berlin", Length: time.Hour}, "30 00:00", "30 08:00", "30 09:00", false},
		"in summer time":         {Freeze{Schedule: "0 9 * * *", Zone: "Europe/Berlin", Length: time.Hour}, "31 00:00", "31 07:00", "31 08:00", false},
	} {
		got, err := c.freeze.Window(at(c.now))
		if err != nil || !got.From.Equal(at(c.from)) || !got.Until.Equal(at(c.until)) || got.IsOpen(at(c.now)) != c.open {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAFreezeThatCannotWorkIsRefused(t *testing.T) {
	now := at("01 00:00")
	for words, f := range map[string]Freeze{
		"it has ended already":     {Starts: now.Add(-time.Hour), Ends: now},
		"ends before it starts":    {Starts: now.Add(2 * time.Hour), Ends: now.Add(time.Hour)},
		"has no time left":         {Starts: now, Schedule: "0 0 30 FEB *", Length: time.Hour},
		"needs the length":         {Starts: now, Schedule: "0 0 * * *"},
		"only a freeze with":       {Starts: now, Zone: "UTC"},
		`"@every 1s" is no sched`:  {Starts: now, Schedule: "@every 1s", Length: time.Hour},
		`"TZ=UTC" is no schedule`:  {Starts: now, Schedule: "TZ=UTC", Length: time.Hour},
		`"Berlin" is no time zone`: {Starts: now, Schedule: "0 0 * * *", Zone: "Berlin", Length: time.Hour},
		`"Local" is no time zone`:  {Starts: now, Schedule: "0 0 * * *", Zone: "Local", Length: time.Hour},
	} {
		if err := f.Check(now); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
