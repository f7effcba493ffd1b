package eval

import (
	"maps"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// Fork is a copy of all that an Evaluator has worked out. With it, a plan evaluates only what its release
// changes. It may pass to another goroutine.
type Fork struct{ evaluator *Evaluator }

// Fork copies the evaluator's cells. The values in them never change, and so are shared.
func (e *Evaluator) Fork() *Fork {
	f := newEvaluator(liveMode, nil)
	forget := f.graph.Forget
	f.graph = e.graph.Clone(f.computeAndCharge, func(r result) result {
		if s, ok := r.detail.(*objectState); ok { // the one detail that changes, when it is read
			r.detail = new(*s)
		}
		return r
	})
	f.graph.Forget = forget
	f.meter.Held, f.instances, f.generation, f.agents = e.meter.Held, e.instances, e.generation, e.agents
	f.texts = e.texts.Clone()
	maps.Copy(f.calls, e.calls)
	return &Fork{f}
}

// Evaluator returns one that answers as a new one from NewEvaluator would. So it must be given a release, requests
// and answers, and its first Changes reports every instance. It may be called only once. A nil Fork gives a new one.
func (f *Fork) Evaluator(state func(model.Address) ResourceState) *Evaluator {
	if f == nil {
		return NewEvaluator(state)
	}
	e := f.evaluator
	e.state = state
	e.graph.InvalidateWhere(func(c cell) bool {
		return c.kind == stateCell || c.kind == revisionCell || c.module == rootInstance && config.IsExchange(c.name)
	})
	for address := range e.calls {
		e.changedCalls[address] = struct{}{}
	}
	if len(e.calls) > 0 {
		e.graph.Hold(nil) // or an output that the next release lacks would keep its calls declared
	}
	return e
}
