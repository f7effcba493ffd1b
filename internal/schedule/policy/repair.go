package policy

import (
	"fmt"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/rows"
)

const (
	// ContestedAfter is how many repairs, each soon after the last, make an object contested.
	ContestedAfter = 3
	// calmChecks is how many checks must find nothing before it is contested no more.
	calmChecks = 4

	maxHostRepairBackoff = time.Minute
	maxRepairBackoff     = 24 * time.Hour
)

// Repairs paces the repairs of an object that is contested, which means that something changes it
// back after each one.
type Repairs struct {
	Interval time.Duration // between two checks
	Now      time.Time
}

// backoff returns how long after its last repair a row's object gets no other.
func (p Repairs) backoff(row *model.Resource) time.Duration {
	backoff, most := 2*p.Interval, maxRepairBackoff
	if rows.IsOnHost(row) {
		backoff, most = time.Second, maxHostRepairBackoff
	}
	repairs := row.Repairs
	switch {
	case repairs == nil:
		return 0
	case repairs.Removed != "":
		return most // a repair that may have cost a durable object must not be repeated soon
	case repairs.Count < ContestedAfter:
		return 0
	}
	for i := ContestedAfter; i < repairs.Count && backoff < most; i++ {
		backoff *= 2
	}
	return min(backoff, most)
}

// Next returns the end of a row's backoff, or the zero time if it is not backing off.
func (p Repairs) Next(row *model.Resource) time.Time {
	if backoff := p.backoff(row); backoff > 0 && row.Repairs.Last.Add(backoff).After(p.Now) {
		return row.Repairs.Last.Add(backoff)
	}
	return time.Time{}
}

// calmTime is how long an object must stay as declared to be contested no more. By then a check
// has seen what its last repair did to others, even to one that was too new to be taken for gone.
func (p Repairs) calmTime() time.Duration { return calmChecks*p.Interval + rows.VisibleWithin }

// HasCalmed reports whether a row's series of repairs is over, given that a check has just found no drift.
func (p Repairs) HasCalmed(row *model.Resource) bool {
	return row.Repairs != nil && p.wasLeftAlone(row, p.calmTime())
}

// wasLeftAlone reports whether a row's object has needed no repair for a given time since its backoff ended.
func (p Repairs) wasLeftAlone(row *model.Resource, calm time.Duration) bool {
	return row.Repairs.Removed == "" && p.Now.After(row.Repairs.Last.Add(p.backoff(row)+calm))
}

// Count records a repair that changed a row's object. It begins a new series if the last was long ago.
func (p Repairs) Count(row *model.Resource) {
	calm := time.Minute
	if !rows.IsOnHost(row) {
		calm = max(calm, p.calmTime())
	}
	repairs := model.Repairs{}
	if row.Repairs != nil && !p.wasLeftAlone(row, calm) {
		repairs = *row.Repairs
	}
	repairs.Count, repairs.Last = repairs.Count+1, p.Now
	row.Repairs = &repairs
}

// WhyContested is the reason that a row shows while its next repair is put off.
func WhyContested(row *model.Resource, until time.Time) string {
	why := fmt.Sprintf("%s, and is contested: it has differed again after each of %d repairs", row.Drift, row.Repairs.Count)
	if removed := row.Repairs.Removed; removed != "" {
		why = fmt.Sprintf("%s, and is contested: %s went missing after a repair of it, so the two may manage the same thing", row.Drift, removed)
	} else if row.Finding != nil && row.Finding.Rival != "" {
		why += fmt.Sprintf(", and %s may manage the same thing", row.Finding.Rival)
	}
	return why + "; the next repair is at " + until.UTC().Format(time.RFC3339)
}
