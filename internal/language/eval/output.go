package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Output is a root module's output as it evaluates today.
type Output struct {
	Name string
	model.Output
	Known bool
	Needs []model.Address
	Err   string
}

// Outputs evaluates the root module's outputs and the check blocks. Changes leaves those alone, since an
// output that gathers a large block would otherwise be rebuilt for every result.
func (e *Evaluator) Outputs() ([]Output, []Warning) {
	var outputs []Output
	var cells []cell
	defer func() { e.graph.Hold(cells) }()
	for _, s := range e.config.Root.Ordered {
		if s.Kind != config.OutputSymbol {
			continue
		}
		cells = append(cells, cellOf(rootInstance, s))
		r := e.graph.Get(cellOf(rootInstance, s))
		output := Output{Name: s.Label(), Needs: r.needs, Err: r.problems.First()}
		output.Sensitive = s.Sensitive
		if output.Err == "" && r.value.IsWhollyKnown() {
			plain, marks := r.value.UnmarkDeep()
			value, err := codec.Encode(plain)
			if err != nil {
				output.Err = problem.Problem{At: s.At, Summary: "Invalid output", Detail: err.Error()}.String()
			}
			output.Sensitive = marks.Has(model.Sensitive)
			if marks.Has(model.Copied) && !output.Sensitive {
				value = value.WithCopies([]model.Path{{}})
			}
			output.Known, output.Value = err == nil, value
		}
		outputs = append(outputs, output)
	}
	return outputs, e.warnings(e.config.Root, rootInstance, &cells)
}

// Warning is the message of a check block's assertion that fails on the current values.
type Warning struct {
	Text  string
	Needs []model.Address
}

// warnings evaluates the check blocks in and below a module instance, and adds their cells to held.
func (e *Evaluator) warnings(module *config.Module, m moduleInstance, held *[]cell) (warnings []Warning) {
	for _, s := range module.Ordered {
		switch {
		case s.Kind == config.CheckSymbol:
			*held = append(*held, cellOf(m, s))
			var t trace
			for _, message := range e.readValue(cellOf(m, s), &t).Elements() {
				warnings = append(warnings, Warning{message.AsString(), t.needs})
			}
		case s.Kind == config.CallSymbol && s.Call.Child.HasChecks():
			instances := e.expansion(m, s.Name, &trace{})
			for _, key := range instances.keys {
				warnings = append(warnings, e.warnings(s.Call.Child, m.child(s.Name, instanceKey{instances.shape, key}), held)...)
			}
		}
	}
	return warnings
}

// checkValue returns the messages of a check block's failed assertions, as a tuple. They fail nothing.
func (e *Evaluator) checkValue(sc scope, t *trace) cty.Value {
	e.readRelease() // the messages hold positions
	var messages []cty.Value
	for _, c := range sc.owner.Conditions {
		var own trace
		e.checkConditions(sc, []config.Condition{c}, &own)
		t.needs = append(t.needs, own.needs...)
		for _, found := range own.problems {
			if e.mode == abstractMode {
				t.problems = append(t.problems, found) // it is wrong whatever the values
			}
			messages = append(messages, cty.StringVal(found.String()))
		}
	}
	return cty.TupleVal(messages)
}
