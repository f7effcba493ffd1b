package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

var checkSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "assert"}, {Type: "data", LabelNames: []string{"type", "name"}},
}}

// declareCheck reads a check block, and declares the data source inside it.
func (l *loader) declareCheck(m *module, s *symbol, block *topBlock) {
	content := l.content(block.Body, checkSchema)
	s.kind = checkSymbol
	if s.conditions = l.conditions(content.Blocks, "assert", "Check "+s.label()+" failed"); len(s.conditions) == 0 {
		l.problems.add(s.at, "Invalid check block", "It needs at least one assert block.")
	}
	for _, data := range content.Blocks.OfType("data") {
		name := l.symbolName(data)
		l.declare(m, &topBlock{Block: data, name: name, text: block.text})
		m.symbols[name].resource.check = s
	}
}

// checkValue returns a check block's complaints, as a list. They stop nothing.
func (e *Evaluator) checkValue(sc scope, t *trail) cty.Value {
	e.readRelease() // the complaints hold positions
	var complaints []cty.Value
	for _, c := range sc.owner.conditions {
		var own trail
		e.test(sc, []condition{c}, &own)
		t.needs = append(t.needs, own.needs...)
		for _, fault := range own.problems {
			if e.mode == abstract {
				t.problems = append(t.problems, fault) // it is wrong whatever the values
			}
			complaints = append(complaints, cty.StringVal(fault.String()))
		}
	}
	return cty.TupleVal(complaints)
}

// Warning is a check block's complaint, made from today's values.
type Warning struct {
	Text  string
	Needs []model.Address
}

// warnings evaluates the check blocks in and below a module instance, and adds their cells to held.
func (e *Evaluator) warnings(module *module, m moduleInstance, held *[]cell) (warnings []Warning) {
	for _, s := range module.ordered {
		switch {
		case s.kind == checkSymbol:
			*held = append(*held, s.cell(m))
			var t trail
			for _, complaint := range e.readValue(s.cell(m), &t).Elements() {
				warnings = append(warnings, Warning{complaint.AsString(), t.needs})
			}
		case s.kind == callSymbol && s.call.child.hasChecks():
			instances := e.expansion(m, s.name, &trail{})
			for _, key := range instances.keys {
				warnings = append(warnings, e.warnings(s.call.child, m.child(s.name, instanceKey{instances.shape, key}), held)...)
			}
		}
	}
	return warnings
}

func (m *module) hasChecks() (found bool) {
	m.walk(func(m *module) {
		for _, s := range m.ordered {
			found = found || s.kind == checkSymbol
		}
	})
	return found
}
