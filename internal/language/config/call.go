package config

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model/limit"
)

// CallKey names a module call by its label and those of the calls above it, as in "net.subnets".
func (s *Symbol) CallKey() string {
	if caller := s.Module.Caller; caller != nil {
		return caller.CallKey() + "." + s.Label()
	}
	return s.Label()
}

// loadCalled finds and loads the module that a call names.
func (l *loader) loadCalled(s *Symbol) {
	// This comes first, so that nothing is fetched which could not be loaded.
	if !l.admitsCall(s) {
		return
	}
	dir, ok := l.locate(s)
	if !ok {
		return
	}
	for caller := s; caller != nil; caller = caller.Module.Caller {
		if caller.Module.Dir == dir {
			s.RefuseRecursion(&l.problems)
			return
		}
	}
	s.Call.Child = l.loadModule(s.ID(), dir, s)
}

// RefuseRecursion adds the problem of a call that leads back to a module above it.
func (s *Symbol) RefuseRecursion(problems *problem.List) {
	problems.Add(s.Call.SourceAt, "Too many modules", "A module may not call itself.")
}

// locate returns the folder of a called module, or else adds a problem.
func (l *loader) locate(s *Symbol) (dir string, ok bool) {
	if placed, ok := l.config.Packing.Modules[s.CallKey()]; ok {
		return placed.Dir, true
	}
	// With an empty context, JSON's strings are read as templates too.
	source, diags := s.Call.Source.Value(&hcl.EvalContext{})
	if !diags.HasErrors() && source.Type() == cty.String && !source.IsNull() && IsRelative(source.AsString()) {
		return s.RelativeDir(source.AsString(), &l.problems)
	}
	if l.locator != nil {
		return l.locator(l.config, s, &l.problems)
	}
	l.problems.Add(s.Call.SourceAt, "Module is not in the release",
		"The controller fetches nothing. Make the release with `reeve apply`, which fetches modules and adds them.")
	return "", false
}

// IsRelative reports whether a module's source is a relative path.
func IsRelative(source string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(source, `\`, "/"), "/")
	return first != source && (first == "." || first == "..")
}

// RelativeDir returns the folder that a call's relative source leads to, or else adds a problem.
func (s *Symbol) RelativeDir(source string, problems *problem.List) (dir string, ok bool) {
	if s.Call.Version != nil {
		problems.Add(s.Call.Version.NameRange, "Version on a local module", "Only a registry's module has versions. Remove the argument.")
		return "", false
	}
	dir = path.Join(s.Module.Dir, strings.ReplaceAll(source, `\`, "/"))
	if key := PackageKey(s.Module.Dir); key != "" && PackageKey(dir) != key {
		problems.Add(s.Call.SourceAt, "Module path leaves its package",
			"A fetched module can call by a relative path only what was fetched with it. "+
				"If a source names a folder inside a package, put // between the two.")
		return "", false
	}
	return dir, true
}

// admitsCall reports whether one more module may be loaded, and adds a problem if not.
func (l *loader) admitsCall(s *Symbol) bool {
	switch {
	case l.isExhausted(): // that was reported already
	case strings.Count(s.CallKey(), ".") >= limit.ModuleDepth.Int():
		l.problems.AddRefusal(s.Call.SourceAt, limit.ModuleDepth.Exceeded("modules call each other too deeply"))
	case len(l.config.Modules) > limit.ModuleCalls.Int():
		l.problems.AddRefusal(s.Call.SourceAt, limit.ModuleCalls.Exceeded("there are too many module blocks, with a module's own counted for each call"))
	default:
		return true
	}
	return false
}
