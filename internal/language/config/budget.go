package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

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

func newBudget(mode mode) budget {
	if mode == live {
		// It holds two releases for a moment, and must not refuse what Check accepted.
		return budget{meter: guard.NewMeter(2)}
	}
	return budget{meter: guard.NewMeter(1)}
}

func (e *Evaluator) computeAndCharge(c cell) kept {
	readers := e.meter.Built
	e.meter.Built = 0
	r := e.compute(c)
	k := keep(r, e.meter.Built)
	e.meter.Built = readers
	e.charge(c, k, 1)
	return k
}

// charge adds a cell's part to the budget, or with -1 takes it away.
func (e *Evaluator) charge(c cell, k kept, by int32) {
	e.meter.Held += int64(by) * k.size
	if instances, ok := k.detail.(*collection); ok && c.kind == expansionCell {
		e.instances += int64(by) * int64(len(instances.keys))
	}
	e.suspicions.count(k.result(), by)
}

// contentsSize is what n instances of a block take before any of their values.
func contentsSize(s *symbol, n int) int64 {
	if s.kind != callSymbol {
		return 0
	}
	return int64(n) * int64(len(s.call.child.ordered)) * symbolSize
}

// admits reports whether there is room for n instances of a block, and adds a problem if not.
func (e *Evaluator) admits(s *symbol, n int, t *trail) bool {
	switch {
	case int64(n) > e.meter.Allows(limit.Instances)-e.instances:
		t.problems.refuse(s.at, limit.Instances.Exceeded("there are too many instances of resources and modules in all"))
	case s.kind == callSymbol && e.meter.Held+contentsSize(s, n) > e.meter.Allows(limit.EvaluationMemory):
		t.problems.refuse(s.at, guard.TooLargeInAll())
	default:
		return true
	}
	return false
}

// admitted returns a block's instances if there is room for them. Otherwise they are
// unknown, which keeps what exists.
func (e *Evaluator) admitted(s *symbol, instances *collection, t *trail) *collection {
	if len(instances.keys) > 0 && !e.admits(s, len(instances.keys), t) {
		return unknownCollection
	}
	e.meter.Built += contentsSize(s, len(instances.keys))
	return instances
}

// convert is symbol.convert, and counts the copy that it makes.
func (e *Evaluator) convert(s *symbol, value cty.Value, at hcl.Range, t *trail) (cty.Value, bool) {
	if s.variable.ty == cty.DynamicPseudoType {
		return s.convert(value, at, t)
	}
	var ok bool
	converted, diags := e.meter.Convert(at, value, func() (converted cty.Value) {
		converted, ok = s.convert(value, at, t)
		return converted
	})
	return converted, t.problems.take(diags) && ok
}

func (ps *problems) refuse(at hcl.Range, err *limit.Error) {
	ps.take(hcl.Diagnostics{guard.Refusal(at, err)})
}

// admitsCall reports whether one more module may be loaded, and adds a problem if not.
func (l *loader) admitsCall(s *symbol) bool {
	switch {
	case l.parser.Exhausted(): // which was reported
	case strings.Count(s.key(), ".") >= limit.ModuleDepth.Int():
		l.problems.refuse(s.call.sourceAt, limit.ModuleDepth.Exceeded("modules call each other too deeply"))
	case len(l.config.modules) > limit.ModuleCalls.Int():
		l.problems.refuse(s.call.sourceAt, limit.ModuleCalls.Exceeded("there are too many module blocks, with a module's own counted for each call"))
	default:
		return true
	}
	return false
}
