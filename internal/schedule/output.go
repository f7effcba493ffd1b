package schedule

import (
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// outputInterval is how often outputs are evaluated while a release is deploying.
const outputInterval = time.Second

type outputs struct {
	saved    map[string]model.Output
	fault    string
	warnings []string
	// stale says that a value has changed, and guarded that an output was passed over
	// because of the state that its dependencies were in.
	stale, guarded bool
	next           time.Time
}

// recordOutputs evaluates the outputs. One that is not known keeps its last value.
func (s *Scheduler) recordOutputs() {
	o := &s.outputs
	// Before the first release there are only imported outputs.
	if !o.stale && !o.guarded || s.release.Number == 0 {
		return
	}
	if s.progress.active > 0 && o.next.IsZero() {
		o.next = s.now.Add(outputInterval)
		s.setAlarm(alarm{at: o.next})
	}
	if s.progress.active > 0 && s.now.Before(o.next) {
		return
	}
	*o = outputs{saved: o.saved}
	values := map[string]model.Output{}
	evaluated, warnings := s.evaluator.Outputs()
	for _, warning := range warnings {
		if o.guarded = true; !s.heardFrom(warning.Needs).has(unsettled) {
			o.warnings = append(o.warnings, warning.Text)
		}
	}
	for _, output := range evaluated {
		heard := s.heardFrom(output.Needs)
		if output.Known && !heard.has(foreseen) {
			values[output.Name] = output.Output
			continue
		}
		if last, ok := o.saved[output.Name]; ok {
			last.Sensitive = last.Sensitive || output.Sensitive
			values[output.Name] = last
		}
		o.guarded = o.guarded || output.Known || output.Err != ""
		if o.fault == "" && !heard.has(unsettled) {
			o.fault = output.Err
		}
	}
	if !maps.EqualFunc(values, o.saved, func(a, b model.Output) bool { return a.Sensitive == b.Sensitive && a.Value.Equal(b.Value) }) {
		o.saved, s.out.Commit.Outputs = values, values
	}
}

// adoptOutputs adds the outputs of a state file, so that a plan has them to compare with.
func (s *Scheduler) adoptOutputs(adopted map[string]model.Output) {
	if len(adopted) > 0 {
		values := maps.Clone(adopted)
		maps.Copy(values, s.outputs.saved)
		s.outputs.saved, s.out.Commit.Outputs = values, values
	}
}

// sameOutput compares what a state file keeps of an output: not which parts of it are
// sensitive, and nothing of one that is null.
func sameOutput(a, b model.Output) bool {
	if isNull(a.Value) && isNull(b.Value) {
		return true
	}
	return a.Sensitive == b.Sensitive && a.Value.SameContent(b.Value)
}

func isNull(value model.Value) bool {
	plain, err := codec.Decode(value)
	return value.IsZero() || err == nil && plain.IsNull()
}

// heardFrom returns what the named resources tell those that need them.
func (s *Scheduler) heardFrom(needs []model.Address) signals {
	var heard signals
	for _, need := range needs {
		if h := s.hubs[hubKey{address: need}]; h != nil {
			heard |= h.signals
		}
	}
	return heard
}

// warnings returns the complaints of check blocks.
func (s *Scheduler) warnings() []string {
	warnings := slices.Clip(s.outputs.warnings)
	for _, n := range s.advised.sorted() {
		if !n.gone {
			warnings = append(warnings, string(n.row.Address)+": "+n.reason)
		}
	}
	return warnings
}
