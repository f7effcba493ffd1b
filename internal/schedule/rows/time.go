package rows

import (
	"hash/crc32"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
)

const (
	// FirstBackoff is the wait after an action's first failure. It doubles with each further one.
	FirstBackoff = time.Second
	maxBackoff   = 5 * time.Minute
	// VisibleWithin is how long a remote system is given to show an object that was just made.
	VisibleWithin = 15 * time.Second
)

func backoffAfter(failures int) time.Duration {
	return min(FirstBackoff<<min(max(failures-1, 0), 20), maxBackoff)
}

// Backoff returns how long to wait after an action, which was the last of so many failures in a
// row. The action's id is random, and spreads the retries of a fleet by up to a quarter.
func Backoff(action model.ActionID, failures int) time.Duration {
	backoff := backoffAfter(failures)
	return backoff + backoff/1024*time.Duration(crc32.ChecksumIEEE([]byte(action))%256)
}

// VisibilityTimeout returns for how much longer a read that does not find an object is not to be believed.
func VisibilityTimeout(object *model.Object, now time.Time) time.Duration {
	if !IsRemote(object.Source) || object.Created.IsZero() {
		return 0
	}
	return min(VisibleWithin, max(0, object.Created.Add(VisibleWithin).Sub(now)))
}

// LastChange returns when a row's object was made, or last repaired.
func LastChange(row *model.Resource) time.Time {
	if row.Repairs != nil && row.Repairs.Last.After(row.Current.Created) {
		return row.Repairs.Last
	}
	return row.Current.Created
}

// Clamp returns a stored time, moved so that it lies at most so far ahead of now. The result has
// now's monotonic reading, so setting the wall clock later does not move it.
//
// Stored times come from other clocks: another controller's, or this one's before it was set. One
// that lies too far ahead would put off a retry, a check, or the belief that an object is gone, for
// as long as that clock was wrong.
func Clamp(stored, now time.Time, ahead time.Duration) time.Time {
	if stored.IsZero() {
		return stored
	}
	return now.Add(min(stored.Sub(now), ahead))
}

// ClampTimes applies Clamp to each time in a row that the scheduler waits by.
func ClampTimes(row *model.Resource, now time.Time) {
	clampFailure := func(stored *model.Failure) *model.Failure {
		if stored == nil {
			return nil
		}
		failure := *stored
		failure.RetryAt = Clamp(failure.RetryAt, now, backoffAfter(failure.Count)*5/4)
		return &failure
	}
	row.ReadAt = Clamp(row.ReadAt, now, 0)
	if row.Current != nil && row.Current.Created.After(now) { // a copy of each object would double their memory
		current := EditCurrent(row)
		current.Created = Clamp(current.Created, now, 0)
	}
	row.Deposed = slices.Clone(row.Deposed)
	for i, object := range row.Deposed {
		row.Deposed[i].Created, row.Deposed[i].Failure = Clamp(object.Created, now, 0), clampFailure(object.Failure)
	}
	if LastFailure(row) != nil {
		row.Attempt = new(*row.Attempt)
		row.Attempt.Failure = clampFailure(row.Attempt.Failure)
	}
	if row.Repairs != nil {
		row.Repairs = new(*row.Repairs)
		row.Repairs.Last = Clamp(row.Repairs.Last, now, 0)
	}
}
