package config

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/guard"
)

// Most expressions are literals, references, and templates or choices of those. For HCL to
// evaluate one, each value that it reads must be wrapped in objects, which takes most of
// the time. A direct evaluation goes straight to the value. It has the same value and
// trail, or gives up: at any fault, and at whatever it would have to measure.

const (
	maxDirectReferences = 12
	maxDirectText       = 4 << 10
	maxDirectWhole      = 1<<31 - 1 // so that no product overflows
)

// mayBeDirect reports whether each reference reads the same alone as beside the others.
func (r *reads) mayBeDirect(sc scope) bool {
	if len(r.calls) > 0 || len(r.references) > maxDirectReferences || len(sc.bound) > 0 || sc.self.Type() != cty.NilType {
		return false
	}
	for i, ref := range r.references {
		if ref.root == "self" || ref.root == "resource" || !isContextual(ref.root) &&
			slices.ContainsFunc(r.references[:i], func(other reference) bool { return other.name == ref.name && len(other.steps) != len(ref.steps) }) {
			return false
		}
	}
	return true
}

// isDirect reports whether an expression has only the kinds of node that direct knows.
func isDirect(expr hclsyntax.Expression, keyDepth int) bool {
	direct := func(part hclsyntax.Expression) bool { return isDirect(part, keyDepth) }
	switch x := unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		return true
	case *hclsyntax.TemplateExpr:
		return !slices.ContainsFunc(x.Parts, func(part hclsyntax.Expression) bool { return !direct(part) && !isWhole(part) })
	case *hclsyntax.ConditionalExpr:
		test, compares := unwrap(x.Condition).(*hclsyntax.BinaryOpExpr)
		compares = compares && comparisons[test.Op] != nil && isWhole(test.LHS) && isWhole(test.RHS)
		return (compares || direct(x.Condition)) && direct(x.TrueResult) && direct(x.FalseResult)
	default:
		return isChain(x, keyDepth)
	}
}

func isChain(expr hclsyntax.Expression, keyDepth int) bool {
	switch x := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return true
	case *hclsyntax.RelativeTraversalExpr:
		return isChain(x.Source, keyDepth)
	case *hclsyntax.IndexExpr:
		return keyDepth < maxKeyDepth && isChain(x.Collection, keyDepth) && (isWhole(x.Key) || isDirect(x.Key, keyDepth+1))
	}
	return false
}

// isWhole reports whether an expression is arithmetic on count.index and literals.
func isWhole(expr hclsyntax.Expression) bool {
	switch x := unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		return x.Val.Type() == cty.Number
	case *hclsyntax.ScopeTraversalExpr:
		return len(x.Traversal) == 2 && x.Traversal.RootName() == "count"
	case *hclsyntax.BinaryOpExpr:
		return wholeArithmetic[x.Op] != nil && isWhole(x.LHS) && isWhole(x.RHS)
	}
	return false
}

// wholeArithmetic gives a negative number where it has no answer.
var wholeArithmetic = map[*hclsyntax.Operation]func(a, b int64) int64{
	hclsyntax.OpAdd:      func(a, b int64) int64 { return a + b },
	hclsyntax.OpSubtract: func(a, b int64) int64 { return a - b },
	hclsyntax.OpMultiply: func(a, b int64) int64 { return a * b },
	hclsyntax.OpModulo: func(a, b int64) int64 {
		if b == 0 {
			return -1
		}
		return a % b
	},
}

var comparisons = map[*hclsyntax.Operation]func(a, b int64) bool{
	hclsyntax.OpEqual:       func(a, b int64) bool { return a == b },
	hclsyntax.OpNotEqual:    func(a, b int64) bool { return a != b },
	hclsyntax.OpLessThan:    func(a, b int64) bool { return a < b },
	hclsyntax.OpGreaterThan: func(a, b int64) bool { return a > b },
}

// direct is one direct evaluation of expressions that are isDirect.
type direct struct {
	*Evaluator
	scope  scope
	trail  trail
	gaveUp bool
}

func (d *direct) succeeded() bool { return !d.gaveUp && !d.trail.failed() }

func (d *direct) giveUp() cty.Value {
	d.gaveUp = true
	return cty.DynamicVal
}

func (d *direct) value(expr hclsyntax.Expression) cty.Value {
	switch x := unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		return x.Val
	case *hclsyntax.TemplateExpr:
		return d.template(x)
	case *hclsyntax.ConditionalExpr:
		return d.choice(x)
	default:
		return d.chain(x)
	}
}

func (d *direct) whole(expr hclsyntax.Expression) int64 {
	n := int64(-1)
	switch x := unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		if literal, ok := wholeNumber(x.Val, 0, maxDirectWhole); ok {
			n = int64(literal)
		}
	case *hclsyntax.ScopeTraversalExpr:
		if d.scope.key.shape == byCount {
			n, _ = strconv.ParseInt(d.scope.key.text, 10, 64)
		}
	case *hclsyntax.BinaryOpExpr:
		n = wholeArithmetic[x.Op](d.whole(x.LHS), d.whole(x.RHS))
	}
	if n < 0 || n > maxDirectWhole {
		d.gaveUp, n = true, 0
	}
	return n
}

// spelled is value for an expression that is taken as a string.
func (d *direct) spelled(expr hclsyntax.Expression) cty.Value {
	if isWhole(expr) {
		return cty.StringVal(strconv.FormatInt(d.whole(expr), 10))
	}
	return guard.SpellWhole(d.value(expr))
}

func isText(v cty.Value) bool { return v.Type() == cty.String && isPlain(v) }

func (d *direct) template(x *hclsyntax.TemplateExpr) cty.Value {
	if x.IsStringLiteral() && isText(d.value(x.Parts[0])) {
		return d.value(x.Parts[0])
	}
	text, parts, known := make([]byte, 0, 128), make([]cty.Value, 0, 8), true
	for _, expr := range x.Parts {
		part := d.spelled(expr)
		switch parts = append(parts, part); {
		case isText(part) && len(text)+len(part.AsString()) <= maxDirectText:
			text = append(text, part.AsString()...)
		case part.IsKnown():
			return d.giveUp()
		default:
			known = false
		}
	}
	if known {
		return cty.StringVal(string(text))
	}
	// HCL notes what an unknown text starts with.
	var ready hclsyntax.TemplateExpr
	for _, part := range parts {
		ready.Parts = append(ready.Parts, &hclsyntax.LiteralValueExpr{Val: part})
	}
	return d.checked(ready.Value(nil))
}

func (d *direct) checked(value cty.Value, diags hcl.Diagnostics) cty.Value {
	if len(diags) > 0 {
		return d.giveUp()
	}
	return value
}

func (d *direct) choice(x *hclsyntax.ConditionalExpr) cty.Value {
	var test cty.Value
	if comparison, ok := unwrap(x.Condition).(*hclsyntax.BinaryOpExpr); ok {
		test = cty.BoolVal(comparisons[comparison.Op](d.whole(comparison.LHS), d.whole(comparison.RHS)))
	} else {
		test = d.value(x.Condition)
	}
	yes, no := d.value(x.TrueResult), d.value(x.FalseResult)
	switch {
	case test.Type() != cty.Bool || !isPlain(test) || !isText(yes) || !isText(no):
		return d.giveUp()
	case test.True():
		return yes
	}
	return no
}

// steps flattens an expression that is isChain.
func (d *direct) steps(expr hclsyntax.Expression) hcl.Traversal {
	switch x := expr.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return append(slices.Clip(d.steps(x.Source)), x.Traversal...)
	case *hclsyntax.IndexExpr:
		steps := d.steps(x.Collection)
		return append(append(make(hcl.Traversal, 0, len(steps)+2), steps...), hcl.TraverseIndex{Key: d.spelled(x.Key)})
	}
	return expr.(*hclsyntax.ScopeTraversalExpr).Traversal
}

// keyText returns the key of a step, if that is plain text or a small whole number.
func keyText(step hcl.Traverser) (string, bool) {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name, true
	case hcl.TraverseIndex:
		if key := guard.SpellWhole(step.Key); isText(key) {
			return key.AsString(), true
		}
	}
	return "", false
}

func (d *direct) chain(expr hclsyntax.Expression) cty.Value {
	steps := d.steps(expr)
	root, words := steps.RootName(), 2
	if root == "data" {
		words = 3
	}
	if d.gaveUp || len(steps) < words || slices.ContainsFunc(steps[1:], func(step hcl.Traverser) bool { _, ok := keyText(step); return !ok }) {
		return d.giveUp()
	}
	name := root
	for _, step := range steps[1:words] {
		word, _ := keyText(step)
		name += "." + word
	}
	if steps = steps[words:]; isContextual(root) {
		return d.checked(steps.TraverseRel(d.contextual(d.scope, name, &d.trail)))
	}
	at := cell{kind: valueCell, module: d.scope.module, name: name}
	for depth := 0; depth < maxSteps && len(steps) > 0; depth++ {
		key, _ := keyText(steps[0])
		inner, how := d.inside(at, key, &d.trail)
		if how == absent {
			return d.giveUp()
		} else if how == indivisible {
			break
		}
		at, steps = inner, steps[1:]
	}
	if len(steps) == 1 && at.isInstance() {
		attribute, _ := keyText(steps[0])
		if text, ok := d.instanceText(at, attribute, &d.trail); ok {
			return text
		}
	}
	return d.checked(steps.TraverseRel(d.readValue(at, &d.trail)))
}

// evaluateDirectly is evaluate, unless it returns false.
func (e *Evaluator) evaluateDirectly(sc scope, expr *expression, t *trail) (cty.Value, bool) {
	if e.indirect || !expr.mayBeDirect(sc) || !isDirect(expr.syntax, 0) {
		return cty.NilVal, false
	}
	d := direct{Evaluator: e, scope: sc}
	value := d.value(expr.syntax)
	if !d.succeeded() || !e.meter.Result(expr.syntax, value) {
		return cty.NilVal, false
	}
	t.join(d.trail)
	return value, true
}

// decodeDirectly is decode for a flat body, but for the check of its required arguments.
func (e *Evaluator) decodeDirectly(sc scope, b *body, ty *blockType, t *trail) (*decoded, bool) {
	if e.indirect || ty.schema == nil || !b.isFlatFor(ty) || !b.mayBeDirect(sc) ||
		slices.ContainsFunc(b.arguments, func(argument *hclsyntax.Attribute) bool { return !isDirect(argument.Expr, 0) }) {
		return nil, false
	}
	d, values := direct{Evaluator: e, scope: sc}, make([]hclsyntax.LiteralValueExpr, len(b.arguments))
	for i, argument := range b.arguments {
		values[i] = hclsyntax.LiteralValueExpr{Val: d.value(argument.Expr), SrcRange: argument.Expr.Range()}
	}
	if !d.succeeded() {
		return nil, false
	}
	value, diags, ok := e.decodeFlat(sc.owner.at, b, ty, nil, func(i int) hcl.Expression { return &values[i] })
	if !ok || len(diags) > 0 {
		return nil, false
	}
	t.join(d.trail)
	return value, true
}
