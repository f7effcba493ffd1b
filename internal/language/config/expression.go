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
	"github.com/reeve/reeve/internal/model"
)

// Expression is an expression together with what it reads.
type Expression struct {
	Syntax hclsyntax.Expression
	Reads
	// Plain is set if the expression is one reference and nothing more.
	Plain *Reference
	// Mapping is set if it is a for expression that keeps its collection's keys.
	Mapping *ForMapping
}

// Reads is what one or more expressions refer to.
type Reads struct {
	References []Reference
	Calls      []*hclsyntax.FunctionCallExpr
	PerRelease bool // it calls a function whose result belongs to one release
	// MayAskAgent says that it reads path.cwd, or calls a built-in function which may have to look at an agent's disk.
	MayAskAgent bool
	// Generators is set if it calls a file function. It holds the nearest blocks that its symbol depends on
	// and that may write files, as sorted groups.
	Generators []model.Address
}

// Reference is one mention of a named thing, with the keys and attributes that follow it.
type Reference struct {
	Root  string // "var", "each", "data", a resource type and so on
	Name  string // a symbol's name, or one such as "each.key", "path.module" and "self"
	Steps []Step
	at    hcl.Range
}

// Step leads into a value, by a literal key or by one that an expression gives.
type Step struct {
	Literal string
	Key     *Expression // nil if the key is Literal
	Bound   []string    // the iterators of dynamic blocks or for expressions that Key uses
	Dotted  bool        // written as an attribute
}

// ForMapping is a for expression that keeps its collection's keys, so that one element can be evaluated
// without the others: { for k, v in collection : k => value if condition }.
type ForMapping struct {
	KeyVar, ValueVar             string
	KeyIsValue                   bool // { for v in strings : v => ... }
	Collection, Value, Condition *Expression
}

// maxSteps is the deepest that a dependency is narrowed: module.m[key].output[key].
const maxSteps = 3

// maxKeyDepth bounds the analysis of keys inside keys, whose cost doubles with each level.
const maxKeyDepth = 4

// analyse finds what an expression of either syntax refers to. The names in bound are iterators, and not
// references.
func (l *loader) analyse(expr hcl.Expression, bound ...string) *Expression {
	native, isNative := expr.(hclsyntax.Expression)
	if !isNative || len(bound) > 0 || l.expressions == nil {
		return l.analyseAnew(expr, bound)
	}
	if l.expressions[native] == nil {
		l.expressions[native] = l.analyseAnew(expr, nil)
	}
	return l.expressions[native]
}

func (l *loader) analyseAnew(expr hcl.Expression, bound []string) *Expression {
	e := &Expression{Syntax: l.toNative(expr, nil)}
	if _, native := expr.(hclsyntax.Expression); !native {
		e.Syntax = l.parser.Wrap(e.Syntax)
	}
	l.scan(&e.Reads, e.Syntax, bound)
	inner := Unwrap(e.Syntax)
	if start, steps, complete := l.chain(inner, nil, bound); start != nil && complete && len(e.References) > 0 &&
		e.References[0].at == start.Traversal.SourceRange() {
		if ref, ok := ParseReference(start.Traversal, steps); ok {
			e.Plain = &ref
		}
	}
	if loop, ok := inner.(*hclsyntax.ForExpr); ok && loop.KeyExpr != nil && !loop.Group && !e.PerRelease {
		if key := hcl.ExprAsKeyword(loop.KeyExpr); key != "" && (key == loop.KeyVar || key == loop.ValVar) {
			// The parts were scanned with the whole, so their problems are reported already.
			quiet := &loader{}
			inside := append(slices.Clip(bound), loop.KeyVar, loop.ValVar)
			e.Mapping = &ForMapping{
				KeyVar: loop.KeyVar, ValueVar: loop.ValVar, KeyIsValue: key == loop.ValVar,
				Collection: quiet.analyse(loop.CollExpr, bound...), Value: quiet.analyse(loop.ValExpr, inside...),
			}
			if loop.CondExpr != nil {
				e.Mapping.Condition = quiet.analyse(loop.CondExpr, inside...)
			}
		}
	}
	return e
}

// Unwrap returns the expression inside any parentheses, lone interpolation or wrapper of package guard.
func Unwrap(expr hclsyntax.Expression) hclsyntax.Expression {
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

// Mentions reports whether the expression uses a variable of the given name.
func (e *Expression) Mentions(name string) bool {
	return slices.ContainsFunc(e.Syntax.Variables(), func(t hcl.Traversal) bool { return t.RootName() == name })
}

// scan adds what expr reads to r.
func (l *loader) scan(r *Reads, expr hclsyntax.Expression, bound []string) {
	variables := expr.Variables()
	free := make(map[int]bool, len(variables))
	for _, traversal := range variables {
		free[traversal.SourceRange().Start.Byte] = true
	}
	// The walk meets the longest chain that starts at a traversal first.
	chains := map[int][]Step{}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			r.Calls, r.MayAskAgent = append(r.Calls, node), r.MayAskAgent || funcs.MayAskAgent(node.Name)
			r.PerRelease = r.PerRelease || funcs.DependsOnRelease(node.Name) || IsProviderFunction(node.Name)
			l.mayCallOnAgent = l.mayCallOnAgent || r.MayAskAgent || IsProviderFunction(node.Name)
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
func (l *loader) refer(r *Reads, traversal hcl.Traversal, after []Step, bound []string) {
	if slices.Contains(bound, traversal.RootName()) {
		return
	}
	ref, ok := ParseReference(traversal, after)
	if !ok {
		l.problems.Add(traversal.SourceRange(), "Invalid reference", fmt.Sprintf(
			"%q must be followed by a name, as in var.region or host_file.conf. If it is text, put it in quotes.",
			traversal.RootName()))
		return
	}
	ref.Steps = ref.Steps[:min(len(ref.Steps), maxSteps)]
	r.References = append(r.References, ref)
	r.PerRelease = r.PerRelease || ref.Root == "terraform" || ref.Root == "tofu" || ref.Name == "path.cwd"
	r.MayAskAgent = r.MayAskAgent || ref.Name == "path.cwd"
	l.mayCallOnAgent = l.mayCallOnAgent || r.MayAskAgent
}

// chain takes apart an expression such as a.b[each.key].id. It returns the traversal that the expression
// starts with, the steps after that, and whether those are all of its steps. It stops at a key that cannot
// be evaluated apart from the rest, such as one that uses a for expression's variable.
//
// Free holds the offsets of the variables that no for expression binds. If it is nil, none is bound.
func (l *loader) chain(expr hclsyntax.Expression, free map[int]bool, bound []string) (*hclsyntax.ScopeTraversalExpr, []Step, bool) {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return expr, nil, true
	case *hclsyntax.RelativeTraversalExpr:
		start, steps, complete := l.chain(expr.Source, free, bound)
		if complete {
			var more []Step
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
		key := &Expression{Syntax: expr.Key}
		(&loader{keyDepth: l.keyDepth + 1}).scan(&key.Reads, expr.Key, bound)
		if key.PerRelease {
			return start, steps, false
		}
		return start, append(steps, Step{Key: key, Bound: used}), true
	}
	return nil, nil, false
}

// literalSteps converts a traversal up to its first part that is neither a name nor a key, and reports
// whether that was all of it.
func literalSteps(traversal hcl.Traversal) (steps []Step, complete bool) {
	for _, part := range traversal {
		switch part := part.(type) {
		case hcl.TraverseAttr:
			steps = append(steps, Step{Literal: part.Name, Dotted: true})
		case hcl.TraverseIndex:
			key, err := convert.Convert(part.Key, cty.String)
			if err != nil || key.IsNull() {
				return steps, false
			}
			steps = append(steps, Step{Literal: key.AsString()})
		default:
			return steps, false
		}
	}
	return steps, true
}

// ParseReference splits a traversal into a symbol's name and the steps into its value, followed by after.
// It returns false if the traversal is too short to name anything.
func ParseReference(traversal hcl.Traversal, after []Step) (Reference, bool) {
	ref := Reference{Root: traversal.RootName(), at: traversal.SourceRange()}
	steps, complete := literalSteps(traversal[1:])
	words := 1
	switch ref.Root {
	case "self":
		words = 0
	case "data", "ephemeral", "resource":
		words = 2
	}
	if len(steps) < words {
		return ref, false
	}
	name := []string{ref.Root}
	for _, step := range steps[:words] {
		name = append(name, step.Literal)
	}
	ref.Name = strings.TrimPrefix(strings.Join(name, "."), "resource.")
	ref.Steps = steps[words:]
	if complete {
		ref.Steps = append(ref.Steps, after...)
	}
	return ref, true
}

// NamesResource reports whether a reference is to a resource or a data source.
func (ref Reference) NamesResource() bool {
	return !isReservedRoot(ref.Root) || ref.Root == "resource" || ref.Root == "data"
}

// Bind turns values under the names of references into the variables of an HCL context. It makes an object
// of each shared prefix: "var.a" and "var.b" become var = {a, b}. A longer name hides one that is its prefix.
// It changes the map that it is given, and returns that.
func Bind(values map[string]cty.Value) map[string]cty.Value {
	type group struct {
		first  string
		values map[string]cty.Value
	}
	var groups []group // of which there are few
	for name, value := range values {
		first, rest, dotted := strings.Cut(name, ".")
		if !dotted {
			continue
		}
		i := slices.IndexFunc(groups, func(g group) bool { return g.first == first })
		if i < 0 {
			i, groups = len(groups), append(groups, group{first, map[string]cty.Value{}})
		}
		groups[i].values[rest] = value
		delete(values, name)
	}
	for _, g := range groups {
		values[g.first] = cty.ObjectVal(Bind(g.values))
	}
	return values
}
