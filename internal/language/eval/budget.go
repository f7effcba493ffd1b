package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model/limit"
)

// symbolSize is about what the cells of one symbol take in one module instance.
const symbolSize = 512

// budget is what all cells of an evaluator hold, counted against the limits on a release.
type budget struct {
	meter     *guard.Meter
	instances int64
}

// newBudget returns the budget for an evaluator. A live one gets twice the limits: it holds two releases
// for a moment, and must not refuse what a Trial accepted.
func newBudget(mode mode) budget {
	if mode == liveMode {
		return budget{meter: guard.NewMeter(2)}
	}
	return budget{meter: guard.NewMeter(1)}
}

// computeAndCharge computes a cell, and charges the budget with the values that the cell itself built.
// Those of the cells that it reads are charged to them.
func (e *Evaluator) computeAndCharge(c cell) entry {
	readers := e.meter.Built
	e.meter.Built = 0
	r := e.compute(c)
	k := newEntry(r, e.meter.Built)
	e.meter.Built = readers
	e.charge(c, k, 1)
	return k
}

// charge adds a cell's part to the budget if sign is 1, and takes it away if that is -1.
func (e *Evaluator) charge(c cell, k entry, sign int64) {
	e.meter.Held += sign * k.size
	if instances, ok := k.detail.(*collection); ok && c.kind == expansionCell {
		e.instances += sign * int64(len(instances.keys))
	}
}

// contentsSize is what n instances of a block take before any of their values.
func contentsSize(s *config.Symbol, n int) int64 {
	if s.Kind != config.CallSymbol {
		return 0
	}
	return int64(n) * int64(len(s.Call.Child.Ordered)) * symbolSize
}

// hasRoomFor reports whether there is room for n instances of a block, and adds a problem if not.
func (e *Evaluator) hasRoomFor(s *config.Symbol, n int, t *trace) bool {
	switch {
	case int64(n) > e.meter.Allows(limit.Instances)-e.instances:
		t.problems.AddRefusal(s.At, limit.Instances.Exceeded("there are too many instances of resources and modules in all"))
	case s.Kind == config.CallSymbol && e.meter.Held+contentsSize(s, n) > e.meter.Allows(limit.EvaluationMemory):
		t.problems.AddRefusal(s.At, guard.TooLargeInAll())
	default:
		return true
	}
	return false
}

// limitInstances returns a block's instances if there is room for them. Otherwise it returns unknown ones,
// so that the existing objects are kept.
func (e *Evaluator) limitInstances(s *config.Symbol, instances *collection, t *trace) *collection {
	if len(instances.keys) > 0 && !e.hasRoomFor(s, len(instances.keys), t) {
		return unknownCollection
	}
	e.meter.Built += contentsSize(s, len(instances.keys))
	return instances
}

// convertAndCharge is convertVariable, and counts the copy that this makes.
func (e *Evaluator) convertAndCharge(s *config.Symbol, value cty.Value, at hcl.Range, t *trace) (cty.Value, bool) {
	if s.Variable.Type == cty.DynamicPseudoType {
		return convertVariable(s, value, at, t)
	}
	var ok bool
	converted, diags := e.meter.Convert(at, value, func() (converted cty.Value) {
		converted, ok = convertVariable(s, value, at, t)
		return converted
	})
	return converted, t.problems.AddDiagnostics(diags) && ok
}
