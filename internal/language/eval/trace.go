package eval

import (
	"slices"

	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

// trace is what an evaluation met besides its value. It passes from each cell to that cell's readers.
type trace struct {
	needs     []model.Address // the resources that it read
	undefined bool            // it read an unknown value that no deploy in this environment will supply
	lack      Lack            // why, if that value is another environment's
	problems  problem.List
	ephemeral bool // it read an ephemeral value
	// opens holds the ephemeral resources that it read and that can be opened. Only a Revealer's has any.
	opens []*Instance
}

func (t *trace) join(other trace) {
	t.needs = append(t.needs, other.needs...)
	t.undefined = t.undefined || other.undefined
	t.lack = t.lack.worse(other.lack)
	t.problems = append(t.problems, other.problems...)
	t.ephemeral = t.ephemeral || other.ephemeral
	t.opens = append(t.opens, other.opens...)
}

func (t *trace) failed() bool { return len(t.problems) > 0 }

// normalize sorts the trace and drops repeats, so that two can be compared.
func (t *trace) normalize() {
	t.needs = sortedSet(t.needs)
	if len(t.opens) > 1 {
		t.opens = slices.Compact(slices.SortedFunc(slices.Values(t.opens), func(a, b *Instance) int { return a.Address.Compare(b.Address) }))
	}
	if t.failed() {
		t.problems = t.problems.Sorted()
	}
}

func sortedSet(addresses []model.Address) []model.Address {
	if len(addresses) < 2 {
		return addresses
	}
	return slices.Compact(slices.Sorted(slices.Values(addresses)))
}

// addLack notes that the named value from another environment is unknown.
func (t *trace) addLack(name string, lack Lack) {
	lack.Reason = name + " is not known: " + lack.Reason
	t.undefined, t.lack = true, t.lack.worse(lack)
}
