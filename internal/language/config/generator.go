package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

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
					l.config.CallsOnAgent = l.config.CallsOnAgent || len(r.Generators) > 0
				}
			})
		}
	})
}

// isGenerator reports whether a block may write into the work folder of the default agent.
func (s *Symbol) isGenerator() bool {
	if s.Kind != ResourceSymbol || s.Ephemeral {
		return false
	}
	for block := s; block != nil; block = block.Module.Caller {
		if block.Options.Agent != nil {
			return false
		}
	}
	source := s.Resource.Provider.Provider.Source
	runsCommands := slices.ContainsFunc(s.Resource.Provisioners, func(p Provisioner) bool { return p.Type == model.LocalExec })
	return runsCommands || source.ReadsWriteFiles() || source.Type() == "local" && !s.Resource.IsData
}
