package model

import (
	"slices"

	"github.com/reeve/reeve/internal/model/packed"
)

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
	// exportCopies is how many times their weight rows take while they are made into a checkpoint or a state file.
	exportCopies = 8
	// rowOverhead is added to the weight of each row that is read.
	rowOverhead = 1 << 10
)

// Weight is the size of some values.
type Weight struct {
	// Own is the bytes that they share with no others, and Texts holds the rest.
	Own   int64
	Texts []packed.Text
	// OnHost says that they are a host resource's, which a state file leaves out.
	OnHost bool
}

// Whole returns the bytes that it takes to send or to decode the values.
func (w Weight) Whole() int64 { return w.Own + packed.Size(w.Texts) }

// Plus returns the weight of two together.
func (w Weight) Plus(other Weight) Weight {
	return Weight{w.Own + other.Own, slices.Concat(w.Texts, other.Texts), w.OnHost || other.OnHost}
}

// Weight returns that of the value's data.
func (v Value) Weight() Weight { return Weight{Own: int64(v.Data.OwnLen()), Texts: v.Data.Texts()} }

// Weight returns that of a state, which may be nil.
func (s *State) Weight() Weight {
	if s == nil {
		return Weight{}
	}
	return s.Value.Weight().Plus(Weight{Own: int64(len(s.Raw) + len(s.Private))})
}

// Weight returns that of a row's objects.
func (r *Resource) Weight() (weight Weight) {
	if r.Current != nil {
		weight = r.Current.State.Weight()
		weight.OnHost = r.Current.Source == HostProvider
	}
	for i := range r.Deposed {
		weight = weight.Plus(r.Deposed[i].State.Weight())
	}
	if r.PlannedValue != nil {
		weight = weight.Plus(r.PlannedValue.Planned.Weight())
	}
	return weight
}

// Weight returns that of a task's values.
func (t *Task) Weight() Weight { return t.Config.Weight().Plus(t.Prior.Weight()) }

// WorkingMemory returns about how much an agent needs to run a task. It decodes the values, plans, compares them,
// and encodes the result for its journal and its link.
func (t *Task) WorkingMemory() int64 {
	return 10*int64(t.Config.Data.Len()) + 4*t.Prior.Weight().Whole()
}

// Footprint sums up the weights of an environment's resources.
type Footprint struct {
	resources, own int64
	texts          packed.Tally
	// exported is the size of the texts that a state file repeats for each resource that has them.
	exported int64
	// large is the sum of the whole weights from LargeValue on, and largest the greatest that there has been.
	large, largest int64
}

// Add counts a resource.
func (f *Footprint) Add(weight Weight) {
	f.count(weight, 1)
	f.texts.Add(weight.Texts)
}

// Remove undoes Add.
func (f *Footprint) Remove(weight Weight) {
	f.count(weight, -1)
	f.texts.Remove(weight.Texts)
}

func (f *Footprint) count(weight Weight, sign int64) {
	f.resources, f.own = f.resources+sign, f.own+sign*weight.Own
	if !weight.OnHost {
		f.exported += sign * packed.Size(weight.Texts)
	}
	if whole := weight.Whole(); whole >= LargeValue {
		f.large, f.largest = f.large+sign*whole, max(f.largest, whole)
	}
}

// Bytes returns what a controller needs to schedule the resources. Each weight must be that of the arguments and the row together.
func (f *Footprint) Bytes() int64 {
	return f.resources*resourceOverhead + f.own + f.texts.Bytes() + actionCopies*min(f.large, max(f.largest, LargeAtOnce))
}

// ExportBytes returns what it needs beside that to take a checkpoint of them. The rows have up to two thirds of the weight.
func (f *Footprint) ExportBytes() int64 {
	return exportCopies * (f.own*2/3 + max(f.texts.Bytes(), f.exported*2/3) + f.resources*rowOverhead)
}

// RowBytes returns what it takes to hold the resources, if each weight is that of a row.
func (f *Footprint) RowBytes() int64 { return f.resources*rowOverhead + f.own + f.texts.Bytes() }

// RowExportBytes is RowBytes for rows that are to be made into a checkpoint or a state file.
func (f *Footprint) RowExportBytes() int64 {
	return exportCopies * (f.resources*rowOverhead + f.own + max(f.texts.Bytes(), f.exported))
}
