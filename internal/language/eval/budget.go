package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/model/packed"
)

// symbolSize is about what the cells of one symbol take in one module instance.
const symbolSize = 512

// computeAndCharge computes a cell, and charges the budget with the values that the cell itself built.
// Those of the cells that it reads are charged to them.
func (e *Evaluator) computeAndCharge(c cell) result {
	readers := e.meter.Built
	e.meter.Built = 0
	r := e.compute(c)
	r.size, e.meter.Built = e.meter.Built, readers
	if r.size >= packed.MinText && !isRootOutput(c.module, e.config.Root.Symbols[c.name]) {
		r.shareTexts()
	}
	e.charge(c, r, 1)
	return r
}

// isRootOutput reports whether a symbol, which may be nil, is an output of the root module. Such a value is stored
// and shown whole, whatever it shares with others.
func isRootOutput(m moduleInstance, s *config.Symbol) bool {
	return m == rootInstance && s != nil && s.Kind == config.OutputSymbol
}

// limitRootOutput charges for all of an output's value, even if it only refers to another. It returns that
// value if there is room for it.
func (e *Evaluator) limitRootOutput(s *config.Symbol, value cty.Value, t *trace) cty.Value {
	room := e.meter.Allows(limit.EvaluationMemory) - e.meter.Held
	size, _ := limit.Measure(value, room) // whatever built its parts has judged those
	if size > room {
		t.problems.AddRefusal(s.At, guard.TooLargeInAll())
		return cty.DynamicVal
	}
	e.meter.Built = max(e.meter.Built, size)
	return value
}

// shareTexts takes a result's long strings out of its size, and has it share them with other results.
func (r *result) shareTexts() {
	switch kept := r.detail.(type) {
	case *Instance:
		r.texts = kept.Config.Data.Texts()
	case *Summary:
		r.texts = kept.Arguments.Texts
	case nil:
		if r.value.Type() != cty.NilType {
			r.value, r.texts = codec.ShareTexts(r.value)
		}
	}
	r.size = max(0, r.size-packed.Size(r.texts))
}

// charge adds a cell's part to the budget if sign is 1, and takes it away if that is -1.
func (e *Evaluator) charge(c cell, r result, sign int64) {
	before := e.texts.Bytes()
	if sign > 0 {
		e.texts.Add(r.texts)
	} else {
		e.texts.Remove(r.texts)
	}
	e.meter.Held += sign*r.size + e.texts.Bytes() - before
	if instances, ok := r.detail.(*collection); ok && c.kind == expansionCell {
		e.instances += sign * int64(len(instances.keys))
	}
}

// Memory returns about how many bytes the evaluator holds.
func (e *Evaluator) Memory() int64 { return e.meter.Held }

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
