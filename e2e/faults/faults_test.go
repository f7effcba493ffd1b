//go:build linux

package faults

import (
	"maps"
	"slices"
	"testing"
	"time"
)

func TestPromisesHoldUnderFaults(t *testing.T) {
	p := plan{Faults: *faultsFlag, Round: 200, Environments: 3, Only: *onlyFlag, Timeout: 3 * time.Minute, programs: build(t)}
	if p.Faults == 0 {
		p.Faults, p.Environments, p.Brief = len(kinds), 1, true
	}
	t.Parallel() // only now, since builds must take turns
	r := execute(t, p)
	r.log(t)
	for _, violation := range r.Violations {
		t.Error(violation)
	}
	for _, crash := range r.Crashes {
		t.Error(crash)
	}
	// A cluster that does nothing breaks no promise.
	if changes := r.Work["objects: create"] + r.Work["objects: update"] + r.Work["objects: delete"]; changes < p.Faults/2 && !t.Failed() {
		t.Errorf("only %d changes were made amid %d faults", changes, p.Faults)
	}
}

func (r report) log(t *testing.T) {
	t.Helper()
	total := 0
	for _, kind := range slices.Sorted(maps.Keys(r.Faults)) {
		t.Logf("%6d  %s", r.Faults[kind], kind)
		total += r.Faults[kind]
	}
	t.Logf("%6d  faults in %s; the slowest rest took %s", total, r.Took.Round(time.Second), r.SlowestRest.Round(time.Second))
	for _, what := range slices.Sorted(maps.Keys(r.Work)) {
		t.Logf("%6d  %s", r.Work[what], what)
	}
}
