package guard

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

// metered is a syntax node that evaluates another under a Meter. When it ends, everything that was built
// inside it is garbage except its result, so only that stays counted as in use.
type metered struct {
	hclsyntax.ParenthesesExpr // embedded for its unexported methods, which every node must have
	parser                    *Parser
	operand                   bool // its value is about to be taken as a number
	text                      bool // or as a string
	// These are set on the root of a tree.
	height, nodes int
}

// Unwrap returns the expression that a Parser wrapped, or else expr.
func Unwrap(expr hclsyntax.Expression) hclsyntax.Expression {
	if x, ok := expr.(*metered); ok {
		return x.Expression
	}
	return expr
}

func (x *metered) UnwrapExpression() hcl.Expression { return x.Expression }

func (x *metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	m := meterOf(ctx)
	switch {
	case m == nil:
		return x.alone(ctx)
	case m.runs > 0:
		return x.value(m, ctx)
	}
	return m.Run(x.SrcRange, func() (cty.Value, hcl.Diagnostics) { return x.value(m, ctx) })
}

// alone evaluates a constant, in a context that has no Meter, such as a variable's default. The cost adds
// up in the Parser.
func (x *metered) alone(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	m, done := x.parser.constantMeter(ctx)
	defer done()
	value, diags := x.Value(m.scope)
	for _, diag := range diags {
		// HCL words this by whether there are any variables, and took the meter for one.
		if ctx == nil && diag.Summary == "Unknown variable" {
			diag.Summary, diag.Detail = "Variables not allowed", "Variables may not be used here."
		}
	}
	return value, diags
}

// maxTrees bounds the height of the templates that render each other, in units of limit.Nesting.
const maxTrees = 10

func (x *metered) value(m *Meter, ctx *hcl.EvalContext) (value cty.Value, diags hcl.Diagnostics) {
	before := m.live
	m.live += int64(x.nodes) * limit.ElementSize // a template is parsed anew at each level
	m.height += x.height
	if m.height > maxTrees*limit.Nesting.Int() {
		m.refuse(x.SrcRange, limit.Nesting.Exceeded("templates render each other too deeply"))
	}
	if m.step(x.SrcRange, false) {
		switch inner := x.Expression.(type) {
		case *hclsyntax.FunctionCallExpr:
			value, diags = m.call(inner, ctx)
		case *hclsyntax.ConditionalExpr:
			value, diags = m.choose(inner, ctx)
		default:
			value, diags = inner.Value(ctx)
		}
	}
	m.height -= x.height
	m.live = before
	for _, diag := range diags {
		m.live += diagnosticSize + int64(len(diag.Detail))
	}
	if m.refusal != nil || !m.hold(x.SrcRange, value) || x.operand && !m.afford(x.SrcRange, conversion(value, cty.Number)) {
		return cty.DynamicVal, nil
	}
	if m.live-before > 1<<16 {
		m.step(x.SrcRange, true)
	}
	if x.text {
		value = SpellWhole(value)
	}
	return value, diags
}

// evaluated stands in for an expression that was evaluated early, to estimate the cost of what uses its
// value.
type evaluated struct {
	hclsyntax.Expression
	value cty.Value
	diags hcl.Diagnostics
}

func (x *evaluated) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return x.value, x.diags }

func evaluateEarly(expr hclsyntax.Expression, ctx *hcl.EvalContext) *evaluated {
	value, diags := expr.Value(ctx)
	return &evaluated{expr, value, diags}
}

// choose evaluates a conditional, which gives both of its results one type.
func (m *Meter) choose(expr *hclsyntax.ConditionalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	yes, no := evaluateEarly(expr.TrueResult, ctx), evaluateEarly(expr.FalseResult, ctx)
	ready := *expr
	ready.TrueResult, ready.FalseResult = yes, no
	if !m.afford(expr.SrcRange, unification([]cty.Type{yes.value.Type(), no.value.Type()})) {
		return cty.DynamicVal, nil
	}
	return ready.Value(ctx)
}

// call evaluates a function's arguments, and calls it if that is not too costly.
func (m *Meter) call(expr *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	name := strings.TrimPrefix(expr.Name, "core::")
	if name == "try" || name == "can" { // which evaluate their own arguments
		return expr.Value(ctx)
	}
	ready := *expr
	ready.Args = make([]hclsyntax.Expression, len(expr.Args))
	args, params := make([]cty.Value, len(expr.Args)), parameters(expr.Name, ctx)
	results := make([]*evaluated, len(expr.Args))
	for i, arg := range expr.Args {
		results[i] = evaluateEarly(arg, ctx)
		ready.Args[i] = results[i]
	}
	if len(params) > 0 && !expr.ExpandFinal && m.refusal == nil {
		prepareArguments(name, params, results)
	}
	for i, result := range results {
		args[i], _ = result.value.Unmark()
	}
	if last := len(args) - 1; expr.ExpandFinal && length(args[last]) > 0 {
		args = append(args[:last], args[last].AsValueSlice()...)
		for i := last; i < len(args); i++ {
			args[i], _ = args[i].Unmark()
		}
	}
	if m.refusal != nil || !m.afford(expr.Range(), callCost(name, params, args)) {
		return cty.DynamicVal, nil
	}
	value, diags := ready.Value(ctx)
	for _, diag := range diags { // a function may have met a limit itself
		if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag); ok {
			err, _ := errors.AsType[*limit.Error](call.FunctionCallError())
			m.refuse(expr.Range(), err)
		}
	}
	m.step(expr.Range(), true)
	return value, diags
}

// prepareArguments gives a call arguments that mean the same, and with which it takes less time.
func prepareArguments(name string, params []cty.Type, args []*evaluated) {
	if ty, ok := conversions[name]; ok {
		params = []cty.Type{ty}
	}
	for i, arg := range args {
		arg.value = Collect(arg.value, params[min(i, len(params)-1)])
	}
	if name == "lookup" && len(args) > 1 {
		args[0].value = narrowTo(args[0].value, args[1].value)
	}
}

// parameters returns the types that a function takes. The last stands for any further ones.
func parameters(name string, ctx *hcl.EvalContext) []cty.Type {
	for ; ctx != nil; ctx = ctx.Parent() {
		if f, ok := ctx.Functions[name]; ok {
			params := f.Params()
			types := make([]cty.Type, len(params), len(params)+1)
			for i, param := range params {
				types[i] = param.Type
			}
			if rest := f.VarParam(); rest != nil {
				types = append(types, rest.Type)
			}
			return types
		}
	}
	return nil
}
