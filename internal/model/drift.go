package model

import "time"

// Watches changes the set of resources that an agent checks for drift. The agent keeps the set for as long
// as it is the primary process on its link. When it gets a task for a resource, it takes that resource out
// of the set.
type Watches struct {
	Reset   bool // empty the set first
	Removed []ResourceID
	Set     []Watch
	// Sweeps asks, after the changes above, for one check of every watch that uses one of these providers.
	// Each comes with the configuration to use, whose credentials were just read.
	Sweeps []Provider
}

// Watch asks an agent to check a deployed resource for drift. The agent checks a built-in type on its own,
// every Interval. A type that needs a provider's process is checked only when Watches.Sweeps asks for it.
type Watch struct {
	// Task is the check to run: a plan, or a read for a data source. Its Prior has the value to compare
	// with. It has no action id, since a check is not an action.
	Task     Task
	Serial   int64 // the row's Resource.Serial; Drift repeats it, so that a late report can be ignored
	Interval time.Duration
	// TooLarge says that the task's values are left out for want of memory. Each check then fails, and says so.
	TooLarge bool
}

// WithoutValues returns the watch as it is kept when it is too large.
func (w Watch) WithoutValues() Watch {
	w.Task.Config, w.Task.Prior, w.TooLarge = Value{}, nil, true
	return w
}

// Drift is what one check of a watched resource found. Every check is reported, so that
// the controller knows how fresh its knowledge is. Nothing in it is a sensitive value.
type Drift struct {
	Resource ResourceID
	Serial   int64
	// Error says why the check failed. If it is set, nothing below is.
	Error string
	// Difference is as from Result.Difference. It is empty if the object is as declared, or if the data
	// source's value is the same.
	Difference string
	Diff       []AttributeDiff
	// Gone says that the read found no object, and Replace that no update in place undoes the difference.
	Gone, Replace bool
}

// Size returns the number of bytes in the report's strings.
func (d Drift) Size() int {
	size := len(d.Resource) + len(d.Error) + len(d.Difference)
	for _, diff := range d.Diff {
		size += len(diff.Path) + len(diff.Before) + len(diff.After)
	}
	return size
}

// Checked is when a check last read a resource with success. It is kept apart from the
// resource's row, which a check that finds nothing new leaves alone.
type Checked struct {
	Resource ResourceID
	At       time.Time
}
