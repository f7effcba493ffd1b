package config

import "github.com/hashicorp/hcl/v2"

var checkSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "assert"}, {Type: "data", LabelNames: []string{"type", "name"}},
}}

// declareCheck reads a check block, and declares the data source inside it.
func (l *loader) declareCheck(m *Module, s *Symbol, block *topBlock) {
	content := l.content(block.Body, checkSchema)
	s.Kind = CheckSymbol
	s.Conditions = l.conditions(content.Blocks, "assert", "Check "+s.Label()+" failed")
	if len(s.Conditions) == 0 {
		l.problems.Add(s.At, "Invalid check block", "It needs at least one assert block.")
	}
	for _, data := range content.Blocks.OfType("data") {
		name := l.symbolName(data)
		l.declare(m, &topBlock{Block: data, name: name, text: block.text})
		m.Symbols[name].Resource.Check = s
	}
}

// HasChecks reports whether there is a check block in or below the module.
func (m *Module) HasChecks() (found bool) {
	m.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			found = found || s.Kind == CheckSymbol
		}
	})
	return found
}
