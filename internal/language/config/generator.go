package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
)

// findGenerators gives each expression that calls a file function the blocks that may write its file first.
func (l *loader) findGenerators() {
	found := map[vertex][]model.Address{}
	var above func(vertex) []model.Address
	above = func(v vertex) []model.Address {
		groups, known := found[v]
		if known {
			return groups
		}
		for _, e := range v.edges(nil) {
			if s := e.to.symbol; s.isGenerator() {
				groups = append(groups, model.Address(s.ID()).Widen(0)) // which itself waits for those above it
			} else {
				groups = append(groups, above(e.to)...)
			}
		}
		slices.Sort(groups)
		found[v] = slices.Compact(groups)
		return found[v]
	}
	l.config.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			s.EachReads(func(r *Reads, _ Site) {
				if slices.ContainsFunc(r.Calls, func(call *hclsyntax.FunctionCallExpr) bool { return funcs.ReadsFiles(call.Name) }) {
					r.Generators = above(vertex{symbol: s})
				}
			})
		}
	})
}

// findCallers sets MayCallOnAgent. A resource ends the search, since it is evaluated in any case.
func (l *loader) findCallers() {
	if !l.mayCallOnAgent {
		return
	}
	found := map[vertex]bool{}
	var calls func(vertex) bool
	calls = func(v vertex) bool {
		may, known := found[v]
		if known || v.symbol.Kind == ResourceSymbol {
			return may
		}
		v.symbol.EachReads(func(r *Reads, _ Site) {
			may = may || r.MayAskAgent || slices.ContainsFunc(r.Calls, func(call *hclsyntax.FunctionCallExpr) bool { return IsProviderFunction(call.Name) })
		})
		may = may || slices.ContainsFunc(v.edges(nil), func(e edge) bool { return calls(e.to) })
		found[v] = may
		return may
	}
	l.config.Root.Walk(func(m *Module) {
		for _, s := range m.Ordered {
			if s.Kind == OutputSymbol || s.Kind == CheckSymbol {
				s.MayCallOnAgent = calls(vertex{symbol: s})
			}
		}
	})
}

// isGenerator reports whether a block may write into the work folder of the default agent.
func (s *Symbol) isGenerator() bool {
	if s.Kind != ResourceSymbol || s.Ephemeral || s.isSurelyRemote() {
		return false
	}
	source := s.Resource.Provider.Provider.Source
	runsCommands := slices.ContainsFunc(s.Resource.Provisioners, func(p Provisioner) bool { return p.Type == model.LocalExec })
	return runsCommands || source.ReadsWriteFiles() || source.Type() == "local" && !s.Resource.IsData
}

// isSurelyRemote reports whether a block's agent is written as a plain name, and is not the default one.
func (s *Symbol) isSurelyRemote() bool {
	for block := s; block != nil; block = block.Module.Caller {
		if agent := block.Options.Agent; agent != nil {
			name, ok := Unwrap(agent.Syntax).(*hclsyntax.TemplateExpr)
			if !ok || !name.IsStringLiteral() {
				return false
			}
			value, _ := name.Value(nil)
			return !value.RawEquals(cty.StringVal(model.DefaultAgent))
		}
	}
	return false
}
