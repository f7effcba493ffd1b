package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/guard"
)

// expression is an expression together with what it reads.
type expression struct {
	syntax hclsyntax.Expression
	reads
	// plain is set if the expression is one reference and nothing more.
	plain *reference
	// mapping is set if it is a for expression that keeps its collection's keys.
	mapping *mapping
}

// reads is what one or more expressions refer to.
type reads struct {
	references []reference
	calls      []*hclsyntax.FunctionCallExpr
	perRelease bool // it calls a function whose result belongs to one release
}

// reference is one mention of a named thing, with the keys and attributes that follow it.
type reference struct {
	root  string // "var", "each", "data", a resource type and so on
	name  string // a symbol's name, or one such as "each.key", "path.module" and "self"
	steps []step
	at    hcl.Range
}

// step leads into a value by a literal key, or by one that is worked out.
type step struct {
	literal string
	key     *expression
	bound   []string // the variables in key that are no references
	dotted  bool     // written as an attribute
}

// mapping is { for k, v in collection : k => value if condition }.
type mapping struct {
	keyVar, valueVar             string
	keyIsValue                   bool // { for v in strings : v => ... }
	collection, value, condition *expression
}

// maxSteps is the deepest that a dependency is narrowed: module.m[key].output[key].
const maxSteps = 3

// maxKeyDepth bounds the analysis of keys inside keys, whose cost doubles with each level.
const maxKeyDepth = 4

// analyse prepares an expression of either syntax. The names in bound are not references.
func (l *loader) analyse(expr hcl.Expression, bound ...string) *expression {
	e := &expression{syntax: l.native(expr, nil)}
	if _, native := expr.(hclsyntax.Expression); !native {
		e.syntax = l.parser.Wrap(e.syntax)
	}
	l.scan(&e.reads, e.syntax, bound)
	inner := unwrap(e.syntax)
	if start, steps, complete := l.chain(inner, nil, bound); start != nil && complete && len(e.references) > 0 &&
		e.references[0].at == start.Traversal.SourceRange() {
		if ref, ok := parseReference(start.Traversal, steps); ok {
			e.plain = &ref
		}
	}
	if loop, ok := inner.(*hclsyntax.ForExpr); ok && loop.KeyExpr != nil && !loop.Group && !e.perRelease {
		if key := hcl.ExprAsKeyword(loop.KeyExpr); key != "" && (key == loop.KeyVar || key == loop.ValVar) {
			// The parts were scanned with the whole, so their faults are reported already.
			quiet := &loader{}
			inside := append(slices.Clip(bound), loop.KeyVar, loop.ValVar)
			e.mapping = &mapping{
				keyVar: loop.KeyVar, valueVar: loop.ValVar, keyIsValue: key == loop.ValVar,
				collection: quiet.analyse(loop.CollExpr, bound...), value: quiet.analyse(loop.ValExpr, inside...),
			}
			if loop.CondExpr != nil {
				e.mapping.condition = quiet.analyse(loop.CondExpr, inside...)
			}
		}
	}
	return e
}

func unwrap(expr hclsyntax.Expression) hclsyntax.Expression {
	for {
		expr = guard.Unwrap(expr)
		switch outer := expr.(type) {
		case *hclsyntax.ParenthesesExpr:
			expr = outer.Expression
		case *hclsyntax.TemplateWrapExpr:
			expr = outer.Wrapped
		default:
			return expr
		}
	}
}

// mentions reports whether the expression uses a variable of the given name.
func (e *expression) mentions(name string) bool {
	return slices.ContainsFunc(e.syntax.Variables(), func(t hcl.Traversal) bool { return t.RootName() == name })
}

// scan adds what expr reads to r.
func (l *loader) scan(r *reads, expr hclsyntax.Expression, bound []string) {
	variables := expr.Variables()
	free := make(map[int]bool, len(variables))
	for _, traversal := range variables {
		free[traversal.SourceRange().Start.Byte] = true
	}
	// The walk meets the longest chain that starts at a traversal first.
	chains := map[int][]step{}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			r.calls = append(r.calls, node)
			r.perRelease = r.perRelease || funcs.DependsOnRelease(node.Name)
		case *hclsyntax.IndexExpr, *hclsyntax.RelativeTraversalExpr:
			if start, steps, _ := l.chain(node.(hclsyntax.Expression), free, bound); start != nil {
				if _, met := chains[start.SrcRange.Start.Byte]; !met {
					chains[start.SrcRange.Start.Byte] = steps
				}
			}
		}
		return nil
	})
	for _, traversal := range variables {
		l.refer(r, traversal, chains[traversal.SourceRange().Start.Byte], bound)
	}
}

// refer adds the reference that a traversal and the steps after it make.
func (l *loader) refer(r *reads, traversal hcl.Traversal, after []step, bound []string) {
	if slices.Contains(bound, traversal.RootName()) {
		return
	}
	ref, ok := parseReference(traversal, after)
	if !ok {
		l.problems.add(traversal.SourceRange(), "Invalid reference", fmt.Sprintf(
			"%q must be followed by a name, as in var.region or host_file.conf. If it is text, put it in quotes.",
			traversal.RootName()))
		return
	}
	ref.steps = ref.steps[:min(len(ref.steps), maxSteps)]
	r.references = append(r.references, ref)
	r.perRelease = r.perRelease || ref.root == "terraform" || ref.root == "tofu" || ref.name == "path.cwd"
}

// chain takes apart an expression such as a.b[each.key].id. It returns the traversal
// that it starts with and the steps after that, up to the first whose key cannot be
// worked out on its own, and whether those were all. Free holds the positions of
// the variables that no for expression binds; nil means that all are.
func (l *loader) chain(expr hclsyntax.Expression, free map[int]bool, bound []string) (*hclsyntax.ScopeTraversalExpr, []step, bool) {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return expr, nil, true
	case *hclsyntax.RelativeTraversalExpr:
		start, steps, complete := l.chain(expr.Source, free, bound)
		if complete {
			var more []step
			more, complete = literalSteps(expr.Traversal)
			steps = append(steps, more...)
		}
		return start, steps, complete
	case *hclsyntax.IndexExpr:
		start, steps, complete := l.chain(expr.Collection, free, bound)
		if !complete || l.keyDepth == maxKeyDepth {
			return start, steps, false
		}
		var used []string
		for _, traversal := range expr.Key.Variables() {
			if slices.Contains(bound, traversal.RootName()) {
				used = append(used, traversal.RootName())
			}
			if free != nil && !free[traversal.SourceRange().Start.Byte] {
				return start, steps, false
			}
		}
		key := &expression{syntax: expr.Key}
		(&loader{keyDepth: l.keyDepth + 1}).scan(&key.reads, expr.Key, bound)
		if key.perRelease {
			return start, steps, false
		}
		return start, append(steps, step{key: key, bound: used}), true
	}
	return nil, nil, false
}

func literalSteps(traversal hcl.Traversal) (steps []step, complete bool) {
	for _, part := range traversal {
		switch part := part.(type) {
		case hcl.TraverseAttr:
			steps = append(steps, step{literal: part.Name, dotted: true})
		case hcl.TraverseIndex:
			key, err := convert.Convert(part.Key, cty.String)
			if err != nil || key.IsNull() {
				return steps, false
			}
			steps = append(steps, step{literal: key.AsString()})
		default:
			return steps, false
		}
	}
	return steps, true
}

func parseReference(traversal hcl.Traversal, after []step) (reference, bool) {
	ref := reference{root: traversal.RootName(), at: traversal.SourceRange()}
	steps, complete := literalSteps(traversal[1:])
	words := 1
	switch ref.root {
	case "self":
		words = 0
	case "data", "resource":
		words = 2
	}
	if len(steps) < words {
		return ref, false
	}
	name := []string{ref.root}
	for _, step := range steps[:words] {
		name = append(name, step.literal)
	}
	ref.name = strings.TrimPrefix(strings.Join(name, "."), "resource.")
	ref.steps = steps[words:]
	if complete {
		ref.steps = append(ref.steps, after...)
	}
	return ref, true
}
