// Package outputs is the part of a scheduler that keeps the root module's outputs, and the
// warnings of its check blocks, in line with the resources.
package outputs

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// Outputs holds what the last evaluation came to.
type Outputs struct {
	Values   map[string]model.Output // the map is replaced, and never changed
	Warnings []string
	// Fault is the error of the first output that cannot be evaluated.
	Fault string
	// Stale says that another evaluation may come to something else. The scheduler sets it when a
	// value changes. Evaluate leaves it set if it went by how far some resource is from deployed.
	Stale bool

	Evaluator *eval.Evaluator
	// Signals returns what the resources at some addresses tell those that need them.
	Signals func(...model.Address) signal.Set
}

// Evaluate works the outputs out anew, and reports whether their values have changed. One that
// is not known, or is known only from a planned value, keeps its last value.
func (o *Outputs) Evaluate() (changed bool) {
	evaluated, warnings := o.Evaluator.Outputs()
	o.Warnings, o.Fault, o.Stale = o.warningsWithout(warnings, signal.NotDeployed), "", len(warnings) > 0
	values := map[string]model.Output{}
	for _, output := range evaluated {
		heard := o.Signals(output.Needs...)
		if output.Known && !heard.Has(signal.ValuePlanned) {
			values[output.Name] = output.Output
			continue
		}
		if last, ok := o.Values[output.Name]; ok {
			last.Sensitive = last.Sensitive || output.Sensitive
			values[output.Name] = last
		}
		o.Stale = o.Stale || output.Known || output.Err != ""
		if o.Fault == "" && !heard.Has(signal.NotDeployed) {
			o.Fault = output.Err
		}
	}
	changed = !maps.EqualFunc(values, o.Values, func(a, b model.Output) bool { return a.Sensitive == b.Sensitive && a.Value.Equal(b.Value) })
	o.Values = values
	return changed
}

// warningsWithout returns the warnings that rest on no resource which tells one of the given signals.
func (o *Outputs) warningsWithout(warnings []eval.Warning, unsure signal.Set) (texts []string) {
	for _, warning := range warnings {
		if !o.Signals(warning.Needs...).Has(unsure) {
			texts = append(texts, warning.Text)
		}
	}
	return texts
}

// AddToPlan says in a plan how the outputs would differ from those before. It also sets
// Warnings to those that a dry run can be sure of.
func (o *Outputs) AddToPlan(plan *model.Plan, before map[string]model.Output) {
	outputs, warnings := o.Evaluator.Outputs()
	o.Warnings = o.warningsWithout(warnings, signal.ValueUnsure)
	gone := maps.Clone(before)
	for _, output := range outputs {
		old := before[output.Name]
		delete(gone, output.Name)
		// A resource that could not be planned shows its old value.
		sure := !o.Signals(output.Needs...).Has(signal.ValueUnsure)
		change := model.OutputChange{Name: output.Name, Before: old.Value, Known: output.Known && sure, Sensitive: old.Sensitive || output.Sensitive}
		if change.Known {
			change.After = output.Value
		}
		if output.Err != "" && sure {
			plan.Faults = append(plan.Faults, output.Err)
		} else if !change.Known || !same(old, output.Output) {
			plan.Outputs = append(plan.Outputs, change)
		}
	}
	for name, old := range gone {
		if !isNull(old.Value) {
			plan.Outputs = append(plan.Outputs, model.OutputChange{Name: name, Before: old.Value, Known: true, Sensitive: old.Sensitive})
		}
	}
	slices.SortFunc(plan.Outputs, func(a, b model.OutputChange) int { return cmp.Compare(a.Name, b.Name) })
}

// same compares what a state file keeps of an output: not which parts of it are
// sensitive, and nothing of one that is null.
func same(a, b model.Output) bool {
	if isNull(a.Value) && isNull(b.Value) {
		return true
	}
	return a.Sensitive == b.Sensitive && a.Value.SameContent(b.Value)
}

func isNull(value model.Value) bool {
	plain, err := codec.Decode(value)
	return value.IsZero() || err == nil && plain.IsNull()
}
