// Package guard parses and evaluates the language within the bounds of package limit.
//
// HCL has no bounds of its own, and neither a full stack nor a full heap can be
// recovered from. So a Parser looks at text before HCL does, and then wraps those nodes
// of the syntax tree that can build a value or repeat work. While they are evaluated
// they report to a Meter, and once that has refused they do nothing more. A refusal
// outlasts try, can and a branch that is not taken: a limit fails an expression, and
// never changes its value.
//
// A wrapper is transparent to hclsyntax.Walk and to hcl's static functions. A type
// switch needs Unwrap.
package guard

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model/limit"
)

const (
	// meterVariable is the name under which a context holds its Meter. No expression can spell it.
	meterVariable = "(the meter of this evaluation)"
	// diagnosticSize is about how much memory a diagnostic keeps alive: its text and its scope.
	diagnosticSize = 1 << 10
	// liveCopies is how many times over a value is in memory while it is built, converted and encoded.
	liveCopies = 3
	// stepsPerClockCheck is how many cheap steps may go by between two readings of the clock.
	stepsPerClockCheck = 16
)

var meterType = cty.Capsule("meter", reflect.TypeFor[Meter]())

// Meter counts what the expressions of one evaluator cost. It is not safe for concurrent use.
type Meter struct {
	// Built is the size of the values that expressions have returned since the owner last reset it.
	Built int64
	// Held is the size of the values that the owner keeps. The owner maintains it. Once it is past
	// limit.EvaluationMemory, nothing more is evaluated.
	Held int64
	// OnFailure, if set, is told of each call of Fail.
	OnFailure func(error)
	// Permit, if set, is asked now and then whether evaluation may go on, given about how many bytes it has
	// in use. An error ends the pass, as one given to Fail.
	Permit func(bytes int64) error

	scope     *hcl.EvalContext
	allowance int64
	deadline  time.Time // zero between passes
	// exhausted is set once this pass has run out of time or memory, which is no single expression's
	// fault. All further runs of the pass return the same diagnostic, so that it is reported once.
	exhausted *hcl.Diagnostic

	// The rest belongs to the run that is under way.
	runs    int       // how many are nested
	at      hcl.Range // of the outermost
	steps   int
	live    int64 // the size of the values that are in use
	height  int   // of the syntax trees that are on the stack
	refusal *hcl.Diagnostic
}

// NewMeter returns a Meter. The limits on a release as a whole are multiplied by allowance.
func NewMeter(allowance int) *Meter {
	m := &Meter{allowance: int64(allowance)}
	m.attach(nil)
	return m
}

func (m *Meter) attach(parent *hcl.EvalContext) {
	m.scope = parent.NewChild()
	m.scope.Variables = map[string]cty.Value{meterVariable: cty.CapsuleVal(meterType, m)}
}

// NewContext returns an empty context, in which expressions report to m.
func (m *Meter) NewContext() *hcl.EvalContext { return m.scope.NewChild() }

// Begin starts a pass of many evaluations that share limit.EvaluationTime. An evaluation
// outside a pass is one of its own.
func (m *Meter) Begin() { m.deadline = time.Now().Add(time.Duration(m.Allows(limit.EvaluationTime))) }

// End ends a pass.
func (m *Meter) End() { m.deadline, m.exhausted = time.Time{}, nil }

// Allows returns the value of a limit on a release as a whole, multiplied by the meter's allowance.
func (m *Meter) Allows(l *limit.Limit) int64 { return m.allowance * l.Get() }

func meterOf(ctx *hcl.EvalContext) *Meter {
	for ; ctx != nil; ctx = ctx.Parent() {
		if value, ok := ctx.Variables[meterVariable]; ok {
			return value.EncapsulatedValue().(*Meter)
		}
	}
	return nil
}

// RefusalSummary is the summary of every Refusal, whose detail quotes no value.
const RefusalSummary = "Limit exceeded"

// Refusal describes a limit that was passed at a place.
func Refusal(at hcl.Range, err *limit.Error) *hcl.Diagnostic {
	text := err.Error()
	return &hcl.Diagnostic{
		Severity: hcl.DiagError, Summary: RefusalSummary, Detail: strings.ToUpper(text[:1]) + text[1:] + ".", Subject: &at,
	}
}

// refuse records err, unless that is nil or the run has a refusal already. It reports whether the run is
// still without one.
func (m *Meter) refuse(at hcl.Range, err *limit.Error) bool {
	if err != nil && m.refusal == nil {
		m.refusal = Refusal(at, err)
	}
	return m.refusal == nil
}

// Fail ends the run for a cause that is no fault of the configuration, such as a database that is down. Like a
// refusal, that outlasts try and can.
func (m *Meter) Fail(err error) {
	if m.refusal == nil {
		m.refusal = &hcl.Diagnostic{Severity: hcl.DiagError, Summary: "Evaluation failed", Detail: err.Error() + ".", Subject: new(m.at)}
	}
	if m.OnFailure != nil {
		m.OnFailure(err)
	}
}

func (m *Meter) exhaust(at hcl.Range, err *limit.Error) {
	m.refuse(at, err)
	m.exhausted = m.refusal
}

// TooLargeInAll is the refusal of a configuration that is past limit.EvaluationMemory.
func TooLargeInAll() *limit.Error {
	return limit.EvaluationMemory.Exceeded("the values of this configuration are too large in all")
}

// Run evaluates one expression or body. Runs nest where a template is rendered.
func (m *Meter) Run(at hcl.Range, evaluate func() (cty.Value, hcl.Diagnostics)) (value cty.Value, diags hcl.Diagnostics) {
	if m.deadline.IsZero() {
		m.Begin()
		defer m.End()
	}
	m.runs++
	if m.runs == 1 {
		m.at, m.live, m.height, m.refusal = at, 0, 0, m.exhausted
		if m.step(at, true) && m.Held > m.Allows(limit.EvaluationMemory) {
			m.exhaust(at, TooLargeInAll())
		}
	}
	defer func() {
		// The cause is left out, since the libraries put values into theirs.
		if cause := recover(); cause != nil && m.refusal == nil {
			m.refusal = &hcl.Diagnostic{
				Severity: hcl.DiagError, Summary: "Evaluation failed", Subject: &at,
				Detail: fmt.Sprintf("This expression met a bug (a panic of the type %T). Please report it.", cause),
			}
		}
		if m.refusal != nil {
			refusal := *m.refusal
			value, diags = cty.DynamicVal, hcl.Diagnostics{&refusal}
		}
		m.runs--
		if m.runs == 0 && m.refusal == nil {
			m.Built += m.live
		}
	}()
	if m.refusal != nil {
		return cty.DynamicVal, nil
	}
	return evaluate()
}

// step reports whether evaluation may go on. It checks the deadline every few steps, and always after one
// that may have been slow.
func (m *Meter) step(at hcl.Range, slow bool) bool {
	m.steps++
	if (slow || m.steps%stepsPerClockCheck == 0) && m.isPermitted(0) && time.Until(m.deadline) < 0 {
		m.exhaust(at, limit.EvaluationTime.Exceeded("evaluation takes too long, and had got this far"))
	}
	return m.refusal == nil
}

// isPermitted reports whether the run may go on, and build a value of some size.
func (m *Meter) isPermitted(size int64) bool {
	if m.refusal == nil && m.Permit != nil {
		if err := m.Permit(m.Held + liveCopies*(m.live+size)); err != nil {
			m.Fail(err)
			m.exhausted = m.refusal
		}
	}
	return m.refusal == nil
}

// hold counts a value as in use, and reports whether that is within the limits.
func (m *Meter) hold(at hcl.Range, value cty.Value) bool {
	size, err := limit.Measure(value, limit.ValueSize.Get()-m.live)
	m.live += size
	return m.refuse(at, err)
}

// afford reports whether a step that cannot be interrupted may begin, given its estimated cost.
func (m *Meter) afford(at hcl.Range, c cost) bool {
	return m.refuse(at, c.beyond(limit.ValueSize.Get()-m.live)) && (c.size < float64(limit.ElementSize<<10) || m.isPermitted(int64(c.size)))
}

// Convert runs a conversion of a value, and counts the copy that it makes.
func (m *Meter) Convert(at hcl.Range, value cty.Value, convert func() cty.Value) (cty.Value, hcl.Diagnostics) {
	return m.Run(at, func() (cty.Value, hcl.Diagnostics) {
		converted := convert()
		if converted.Type() != cty.NilType && !value.Type().Equals(converted.Type()) {
			m.hold(at, converted)
		}
		return converted, nil
	})
}

// CheckConversion refuses to let a value be converted to a type if that would cost too much.
func CheckConversion(value cty.Value, ty cty.Type) error {
	if err := conversion(value, ty).beyond(limit.ValueSize.Get()); err != nil {
		return err
	}
	return nil
}
