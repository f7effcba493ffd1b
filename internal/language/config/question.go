package config

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/language/problem"
)

// questionFile stands for a file's name in the problems of a question.
const questionFile = "expression"

// Question reads an expression that a person asks about. It returns a symbol with that value, which stands in the
// root module without being part of it. An error is of the kind errors.NotValid.
func (c *Config) Question(text string) (*Symbol, error) {
	own := *c // for what the loader notes in it
	own.notes = problem.Notes{}
	l := &loader{parser: new(guard.Parser), config: &own}
	syntax, diags := l.parser.Expression([]byte(text), questionFile, hcl.InitialPos)
	s := &Symbol{Kind: LocalSymbol, Name: questionFile, Module: c.Root, At: hcl.Range{Filename: questionFile}}
	if l.problems.AddDiagnostics(diags) {
		s.Value = l.analyse(syntax)
		l.checkReads(&s.Value.Reads, Site{Module: c.Root})
	}
	return s, l.problems.Err(func(string) []byte { return []byte(text) })
}
