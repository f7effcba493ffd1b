package model

// This file estimates how much memory resources take. Package memory holds a process to those estimates, and
// BenchmarkLargeValues in e2e compares them with the truth.

const (
	// LargeValue is the weight from which a resource's actions take turns, LargeAtOnce bytes at a time in an environment.
	LargeValue  = 128 << 10
	LargeAtOnce = 32 << 20

	// resourceOverhead is what a controller holds for a resource beside its values.
	resourceOverhead = 6 << 10
	// actionCopies is how many times an action's weight a controller holds while it sends the task and saves the result.
	actionCopies = 8
	// ExportCopies is how many times their weight rows take while they are made into a checkpoint or a state file.
	ExportCopies = 8
	// RowOverhead is added to the weight of each row for that.
	RowOverhead = 1 << 10
)

// Weight returns the bytes in the values of a state, which may be nil.
func (s *State) Weight() int64 {
	if s == nil {
		return 0
	}
	return int64(len(s.Value.Data) + len(s.Raw) + len(s.Private))
}

// Weight returns the bytes in the values of a row's objects.
func (r *Resource) Weight() (weight int64) {
	if r.Current != nil {
		weight = r.Current.State.Weight()
	}
	for i := range r.Deposed {
		weight += r.Deposed[i].State.Weight()
	}
	if r.PlannedValue != nil {
		weight += int64(len(r.PlannedValue.Planned.Data))
	}
	return weight
}

// Weight returns the bytes in a task's values.
func (t *Task) Weight() int64 { return int64(len(t.Config.Data)) + t.Prior.Weight() }

// WorkingMemory returns about how much an agent needs to run a task. It decodes the values, plans, compares them,
// and encodes the result for its journal and its link.
func (t *Task) WorkingMemory() int64 { return 10*int64(len(t.Config.Data)) + 4*t.Prior.Weight() }

// Footprint sums up the weights of an environment's resources. A weight is that of the arguments and the row together.
type Footprint struct {
	resources, weight int64
	// large is the sum of the weights from LargeValue on, and largest the greatest that there has been.
	large, largest int64
}

// Add counts a resource.
func (f *Footprint) Add(weight int64) { f.count(weight, 1) }

// Remove undoes Add.
func (f *Footprint) Remove(weight int64) { f.count(weight, -1) }

func (f *Footprint) count(weight, sign int64) {
	f.resources, f.weight = f.resources+sign, f.weight+sign*weight
	if weight >= LargeValue {
		f.large, f.largest = f.large+sign*weight, max(f.largest, weight)
	}
}

// Bytes returns what a controller needs to schedule the resources.
func (f Footprint) Bytes() int64 {
	return f.resources*resourceOverhead + f.weight + actionCopies*min(f.large, max(f.largest, LargeAtOnce))
}

// ExportBytes returns what it needs beside that to take a checkpoint of them. The rows have up to two thirds of the weight.
func (f Footprint) ExportBytes() int64 {
	return ExportCopies * (f.weight*2/3 + f.resources*RowOverhead)
}
