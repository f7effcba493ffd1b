package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// providerRef is a module's name for a provider configuration, such as aws, aws.west or aws.by_region[each.key].
type providerRef struct {
	name, alias string
	key         *Expression // nil if it has none
	at          hcl.Range
}

func (ref providerRef) String() string { return strings.TrimSuffix(ref.name+"."+ref.alias, ".") }

// passedProvider is one entry in the providers argument of a module block.
type passedProvider struct{ inner, outer providerRef }

// ProviderKey chooses an instance of a provider block that has for_each. The zero one chooses none.
type ProviderKey struct {
	*Expression
	Owner *Symbol // the resource block or module block that it stands in
}

// parseProviderRef reads a reference that has no key.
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
	block, key := splitKey(Unwrap(l.toNative(l.unquoted(expr), nil)))
	ref, ok := parseProviderRef(block)
	if !ok {
		l.problems.Add(expr.Range(), "Invalid provider reference",
			"Write a provider's name, with an alias and a key if it has them: aws, aws.west or aws.by_region[each.key].")
	} else if key != nil {
		ref.key = l.analyse(key)
	}
	return ref
}

// splitKey takes a final [key] off an expression. The key is nil if there is none.
func splitKey(expr hclsyntax.Expression) (rest, key hclsyntax.Expression) {
	switch expr := expr.(type) {
	case *hclsyntax.IndexExpr:
		return expr.Collection, expr.Key
	case *hclsyntax.ScopeTraversalExpr:
		last := len(expr.Traversal) - 1
		if index, ok := expr.Traversal[last].(hcl.TraverseIndex); ok {
			return &hclsyntax.ScopeTraversalExpr{Traversal: expr.Traversal[:last], SrcRange: expr.SrcRange},
				&hclsyntax.LiteralValueExpr{Val: index.Key, SrcRange: index.SrcRange}
		}
	}
	return expr, nil
}

// followProvider is findProvider for a reference that stands in a resource block or a module block.
func (l *loader) followProvider(owner *Symbol, ref providerRef) (*Symbol, ProviderKey) {
	block, key := l.findProvider(owner.Module, owner.Module.sourceOf(ref.name), ref.alias)
	needsKey := block != nil && block.ForEach != nil && key.Expression == nil
	switch {
	case needsKey && ref.key != nil:
		key = ProviderKey{ref.key, owner}
	case needsKey:
		l.problems.Add(ref.at, "Missing provider instance key", fmt.Sprintf("%s has for_each, so choose an instance, as in %[1]s[each.key].", ref))
	case ref.key != nil && block != nil:
		l.problems.Add(ref.at, "Invalid provider instance key", fmt.Sprintf("In this module, %s is no provider block with for_each.", ref))
	}
	return block, key
}

func (l *loader) hasProvider(owner *Symbol, ref providerRef) bool {
	block, _ := l.followProvider(owner, ref)
	return block != nil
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
		case inner.key != nil:
			l.problems.Add(inner.at, "Invalid provider instance key", "A module takes one instance under each name, so only the right side may have a key.")
		case call.Module.sourceOf(outer.name) != source:
			objections.Add(outer.at, "Provider type mismatch", fmt.Sprintf("Here %s is %s, but the module takes %s for %s.",
				outer.name, call.Module.sourceOf(outer.name), inner.name, source))
		case outer.alias != "" && !l.hasProvider(call, outer):
			objections.Add(outer.at, "Missing provider configuration", fmt.Sprintf("No provider block or providers argument gives this module %s.", outer))
		case block != nil && !block.Provider.IsProxy():
			objections.Add(inner.at, "Cannot override provider configuration", fmt.Sprintf("The module configures %s itself.", inner))
		case !isDeclared && !source.IsBuiltIn() && !strings.HasPrefix(string(source), "hashicorp/"):
			objections.Add(inner.at, "Reference to undefined provider", fmt.Sprintf("The module's required_providers does not name %s.", inner))
		}
	}
	for name, required := range child.providers {
		for _, alias := range required.aliases {
			if block, _ := l.findProvider(child, required.source, alias); block == nil {
				objections.Add(call.At, "Missing provider configuration", fmt.Sprintf("The module needs %s.%s in the providers argument.", name, alias))
			}
		}
	}
}
