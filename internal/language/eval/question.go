package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
)

// Evaluate evaluates an expression in the root module. The value has its marks. An error is of the kind errors.NotValid.
func (e *Evaluator) Evaluate(text string) (cty.Value, error) {
	s, err := e.config.Question(text)
	if err != nil {
		return cty.NilVal, err
	}
	e.meter.Begin()
	defer e.meter.End()
	var t trace
	value := e.evaluate(scope{module: rootInstance, owner: s}, s.Value, &t)
	if t.failed() {
		return cty.NilVal, errkind.Invalidf("%s", t.problems.First())
	}
	unanswered := func(address model.Address) bool { return address.IsCall() && e.state(address).Value.IsZero() }
	if slices.ContainsFunc(t.needs, unanswered) {
		return cty.NilVal, errkind.Invalidf("it needs a call that only an agent can make, and the release has not made one with these arguments")
	}
	return value, nil
}
