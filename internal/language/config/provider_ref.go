package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// providerRef is a module's name for a provider configuration, such as aws or aws.west.
type providerRef struct {
	name, alias string
	at          hcl.Range
}

func (ref providerRef) String() string { return strings.TrimSuffix(ref.name+"."+ref.alias, ".") }

// passedProvider is one entry in the providers argument of a module block.
type passedProvider struct{ inner, outer providerRef }

func parseProviderRef(expr hcl.Expression) (providerRef, bool) {
	traversal, diags := hcl.AbsTraversalForExpr(expr)
	if diags.HasErrors() {
		return providerRef{}, false
	}
	ref := providerRef{name: traversal.RootName(), at: expr.Range()}
	steps, _ := literalSteps(traversal[1:])
	if len(steps) > 0 && steps[0].Dotted {
		ref.alias = steps[0].Literal
	}
	return ref, len(traversal) == 1 || len(traversal) == 2 && ref.alias != ""
}

func (l *loader) providerReference(expr hcl.Expression) providerRef {
	ref, ok := parseProviderRef(l.unquoted(expr))
	if !ok {
		l.problems.Add(expr.Range(), "Invalid provider reference", "Write a provider's name, with an alias if it has one: aws or aws.west.")
	}
	return ref
}

// checkPassedProviders checks that a module block passes in what its module expects, and nothing else.
func (l *loader) checkPassedProviders(call *Symbol) {
	child, objections := call.Call.Child, &l.config.Objections
	for _, passed := range call.Call.providers {
		inner, outer := passed.inner, passed.outer
		source, block := child.sourceOf(inner.name), child.Symbols["provider."+inner.String()]
		required, isRequired := child.providers[inner.name]
		isDeclared := block != nil || isRequired && (inner.alias == "" || slices.Contains(required.aliases, inner.alias))
		switch {
		case call.Module.sourceOf(outer.name) != source:
			objections.Add(outer.at, "Provider type mismatch", fmt.Sprintf("Here %s is %s, but the module takes %s for %s.",
				outer.name, call.Module.sourceOf(outer.name), inner.name, source))
		case outer.alias != "" && l.findProvider(call.Module, source, outer.alias) == nil:
			objections.Add(outer.at, "Missing provider configuration", fmt.Sprintf("No provider block or providers argument gives this module %s.", outer))
		case block != nil && !block.Provider.IsProxy():
			objections.Add(inner.at, "Cannot override provider configuration", fmt.Sprintf("The module configures %s itself.", inner))
		case !isDeclared && !source.IsBuiltIn() && !strings.HasPrefix(string(source), "hashicorp/"):
			objections.Add(inner.at, "Reference to undefined provider", fmt.Sprintf("The module's required_providers does not name %s.", inner))
		}
	}
	for name, required := range child.providers {
		for _, alias := range required.aliases {
			if l.findProvider(child, required.source, alias) == nil {
				objections.Add(call.At, "Missing provider configuration", fmt.Sprintf("The module needs %s.%s in the providers argument.", name, alias))
			}
		}
	}
}
