package config

import (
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

// Outputs evaluates the root module's outputs, and the check blocks. They are not evaluated
// otherwise, since one that gathers a large block would cost its size with every result.
func (e *Evaluator) Outputs() ([]Output, []Warning) {
	var outputs []Output
	var cells []cell
	defer func() { e.graph.Hold(cells) }()
	for _, s := range e.config.root.ordered {
		if s.kind != outputSymbol {
			continue
		}
		cells = append(cells, s.cell(rootInstance))
		r := e.graph.Get(s.cell(rootInstance)).result()
		output := Output{Name: s.label(), Needs: r.needs, Err: r.problems.first()}
		output.Sensitive = s.sensitive
		if output.Err == "" && r.value.IsWhollyKnown() {
			plain, marks := r.value.UnmarkDeep()
			value, err := codec.Encode(plain)
			if err != nil {
				output.Err = problem{s.at, "Invalid output", err.Error()}.String()
			}
			if output.Sensitive = marks.Has(model.Sensitive); marks.Has(model.Copied) && !output.Sensitive {
				value = value.WithCopies([]model.Path{{}})
			}
			output.Known, output.Value = err == nil, value
		}
		outputs = append(outputs, output)
	}
	return outputs, e.warnings(e.config.root, rootInstance, &cells)
}
