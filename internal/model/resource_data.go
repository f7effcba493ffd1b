package model

import (
	"iter"
	"slices"

	"github.com/reeve/reeve/internal/model/packed"
)

// This file finds the values in a row that may be large, so that their texts can be stored apart. Any other
// value is stored whole.

// HasTexts reports whether any of OwnData has a long string.
func (r *Resource) HasTexts() bool {
	for data := range r.data() {
		if data.HasTexts() {
			return true
		}
	}
	return false
}

// OwnData returns the data of a row's values, to be changed in place. It first gives the row copies of the
// parts that hold those, since it shares them with other copies of the row.
func (r *Resource) OwnData() []*packed.Data {
	own(&r.Current)
	own(&r.PlannedValue)
	own(&r.UnknownCreate)
	own(&r.Running)
	r.Deposed, r.Lost = slices.Clone(r.Deposed), slices.Clone(r.Lost)
	if r.Running != nil {
		own(&r.Running.Task.Prior)
	}
	for i := range r.Lost {
		own(&r.Lost[i].Task.Prior)
	}
	return slices.Collect(r.data())
}

func own[T any](part **T) {
	if *part != nil {
		*part = new(**part)
	}
}

func (r *Resource) data() iter.Seq[*packed.Data] {
	return func(yield func(*packed.Data) bool) {
		more := true
		visit := func(v *Value) { more = more && yield(&v.Data) }
		visitTask := func(t *Task) {
			if visit(&t.Config); t.Prior != nil {
				visit(&t.Prior.Value)
			}
		}
		if r.Current != nil {
			visit(&r.Current.State.Value)
		}
		for i := range r.Deposed {
			visit(&r.Deposed[i].State.Value)
		}
		if r.PlannedValue != nil {
			visit(&r.PlannedValue.Planned)
		}
		if r.UnknownCreate != nil {
			visit(&r.UnknownCreate.Config)
		}
		if r.Running != nil {
			visitTask(&r.Running.Task)
		}
		for i := range r.Lost {
			visitTask(&r.Lost[i].Task)
		}
	}
}
