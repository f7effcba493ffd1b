package pack

import (
	"context"
	"fmt"
	"path"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/problem"
)

// Fetcher gets the modules that are not called by a relative path.
type Fetcher interface {
	// Fetch returns the package that holds a module, with the module's folder as its
	// Root, and says which version or commit that is. Version may be empty.
	Fetch(ctx context.Context, source, version string) (files *bundle.Bundle, description string, err error)
}

// locate works out a call's source, and fetches it if it is not a relative path. A
// package's files arrive with the next round.
func (p *packer) locate(ctx context.Context, e *earlyEvaluator, s *config.Symbol, problems *problem.List) (dir string, ok bool) {
	source, ok := p.sourceArgument(e, s, "source", s.Call.Source, problems)
	if !ok {
		return "", false
	}
	if config.IsRelative(source) {
		dir, ok = s.RelativeDir(source, problems)
		if ok {
			p.placements[s.CallKey()] = config.ModuleLocation{Dir: dir}
		}
		return dir, ok
	}
	var version string
	if s.Call.Version != nil {
		version, ok = p.sourceArgument(e, s, "version", s.Call.Version.Expr, problems)
		if !ok {
			return "", false
		}
	}
	summary := fmt.Sprintf("Cannot fetch module %q", s.Label())
	if p.Modules == nil {
		problems.Add(s.Call.SourceAt, summary, "Only a path that starts with ./ or ../ can be used here.")
		return "", false
	}
	files, description, err := p.Modules.Fetch(ctx, source, version)
	if err != nil {
		problems.Add(s.Call.SourceAt, summary, err.Error())
		return "", false
	}
	for caller := s.Module.Caller; caller != nil; caller = caller.Module.Caller {
		if above := p.packages[caller.CallKey()]; above != nil && above.Digest() == files.Digest() {
			s.RefuseRecursion(problems)
			return "", false
		}
	}
	dir = path.Join(config.PackagesDir+s.CallKey(), files.Manifest.Root)
	p.packages[s.CallKey()], p.placements[s.CallKey()] = files, config.ModuleLocation{Dir: dir, Package: description}
	return dir, true
}

// sourceArgument evaluates a module call's source or version. Null gives "".
func (p *packer) sourceArgument(e *earlyEvaluator, s *config.Symbol, name string, expr hcl.Expression, problems *problem.List) (string, bool) {
	value, diags := e.evaluate(s.Module, expr)
	value, err := convert.Convert(value, cty.String)
	var detail string
	switch {
	case p.variablesErr != nil: // the defaults that stood in could name the wrong module
		detail = "The variables cannot be read: " + p.variablesErr.Error()
	case !problems.AddDiagnostics(diags):
		return "", false
	case err != nil:
		detail = "It must be a string."
	case !value.IsKnown():
		detail = "It must be known before anything is deployed, so it may use only constants, variables that have a value, and locals made of those."
	case value.IsMarked():
		detail = "It must not be sensitive or ephemeral, since it is shown and recorded."
	case value.IsNull():
		return "", true
	default:
		return value.AsString(), true
	}
	problems.Add(expr.Range(), "Invalid module "+name, detail)
	return "", false
}
