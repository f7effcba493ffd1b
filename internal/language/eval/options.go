package eval

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// inherited holds the options of the reeve block that are in force for a module instance or a resource:
// its own, or else those of the module calls above it.
type inherited struct {
	agent       string // empty while it is not known
	drift       string
	onInterrupt string
	disposable  model.Choice
	subscribes  []model.Address
	awaits      Awaited
	limits      []ParallelLimit
}

func (i *inherited) same(other detail) bool { return reflect.DeepEqual(i, other) }

func (e *Evaluator) inherited(m moduleInstance, t *trace) inherited {
	if found, ok := e.read(cell{kind: inheritedCell, module: m}, t).detail.(*inherited); ok {
		return *found
	}
	return inherited{}
}

func (e *Evaluator) computeInherited(m moduleInstance, t *trace) *inherited {
	if m == rootInstance {
		return &inherited{agent: model.DefaultAgent}
	}
	caller, ok := e.callerScope(m)
	if !ok {
		return &inherited{}
	}
	return new(e.options(caller, t))
}

// options evaluates what a resource instance and a module instance have in common: depends_on and the
// reeve block.
func (e *Evaluator) options(sc scope, t *trace) inherited {
	s := sc.owner
	options := e.inherited(sc.module, t)
	if sc.key.shape == config.ByKey {
		// The instance is tied to its element, whether or not it reads it.
		e.read(cell{eachCell, sc.module, s.Name, sc.key}, t)
	} else {
		e.expansion(sc.module, s.Name, t)
	}
	for _, expr := range s.DependsOn {
		options.awaits = options.awaits.with(e.waitFor(sc, expr, t), s.Kind == config.CallSymbol || !expr.Plain.NamesResource())
	}
	for _, expr := range s.Options.Subscribe {
		options.subscribes = sortedSet(slices.Concat(options.subscribes, e.targets(sc, expr, t)))
	}
	if agent := e.metaArgument(sc, s.Options.Agent, "agent", cty.String, t); !agent.IsKnown() {
		options.agent = ""
	} else if !agent.IsNull() {
		options.agent = agent.AsString()
		if err := model.CheckAgentName(options.agent); err != nil {
			t.problems.Add(s.Options.Agent.Syntax.Range(), "Invalid agent", err.Error()+".")
			options.agent = ""
		}
	}
	if limit := e.metaArgument(sc, s.Options.MaxParallel, "max_parallel", cty.Number, t); limit.IsKnown() && !limit.IsNull() {
		most, ok := wholeNumber(limit, 1, math.MaxInt32)
		if !ok {
			t.problems.Add(s.Options.MaxParallel.Syntax.Range(), "Invalid max_parallel", "It must be a whole number, at least 1.")
		}
		options.limits = append(slices.Clip(options.limits),
			ParallelLimit{sc.module.address(s.Name, model.AnyKey), sc.module.address(s.Name, sc.key.key()), max(1, most)})
	}
	e.keywordOption(sc, s.Options.Drift, "drift", []string{"repair", "report"}, &options.drift, t)
	e.keywordOption(sc, s.Options.OnInterrupt, "on_interrupt", []string{"hold", "retry"}, &options.onInterrupt, t)
	// While it is not known, the object counts as durable, which is the safe answer.
	if disposable := e.metaArgument(sc, s.Options.Disposable, "disposable", cty.Bool, t); disposable.RawEquals(cty.True) {
		options.disposable = model.Yes
	} else if !disposable.IsNull() {
		options.disposable = model.No
	}
	return options
}

// preventsDestroy evaluates a resource's prevent_destroy. It makes no choice if that is not known.
func (e *Evaluator) preventsDestroy(sc scope, t *trace) model.Choice {
	switch value := e.metaArgument(sc, sc.owner.Resource.PreventDestroy, "prevent_destroy", cty.Bool, t); {
	case !value.IsKnown():
		return ""
	case value.RawEquals(cty.True):
		return model.Yes
	case value.IsNull() && sc.owner.Resource.PreventDestroy != nil && len(sc.owner.Resource.PreventDestroy.References) > 0:
		t.problems.Add(sc.owner.Resource.PreventDestroy.Syntax.Range(), "Invalid prevent_destroy", "It must be true or false, not null.")
		return ""
	}
	return model.No
}

// keywordOption evaluates an option that is one of two keywords. It leaves chosen alone if that is absent
// or unknown.
func (e *Evaluator) keywordOption(sc scope, expr *config.Expression, name string, choices []string, chosen *string, t *trace) {
	value := e.metaArgument(sc, expr, name, cty.String, t)
	if !value.IsKnown() || value.IsNull() {
		return
	}
	*chosen = value.AsString()
	if !slices.Contains(choices, *chosen) {
		t.problems.Add(expr.Syntax.Range(), "Invalid "+name, fmt.Sprintf("It must be %q or %q.", choices[0], choices[1]))
	}
}

// metaArgument evaluates an argument that is for Reeve and not for a provider, such as count or agent. It
// is null if expr is nil, and unknown after a problem. Reeve shows these values, so apart from count they
// must not be sensitive.
func (e *Evaluator) metaArgument(sc scope, expr *config.Expression, name string, ty cty.Type, t *trace) cty.Value {
	if expr == nil {
		return cty.NullVal(ty)
	}
	value, err := convert.Convert(e.evaluate(sc, expr, t), ty)
	switch {
	case err != nil:
		t.problems.Add(expr.Syntax.Range(), "Invalid "+name, err.Error()+".")
	case value.HasMark(model.Ephemeral):
		t.problems.Add(expr.Syntax.Range(), "Invalid "+name, mustNotBeEphemeral)
	case value.HasMark(model.Sensitive) && name != "count":
		t.problems.Add(expr.Syntax.Range(), "Invalid "+name, "It must not be sensitive. Wrap it in nonsensitive() if it is no secret.")
	default:
		value, _ = value.Unmark()
		return value
	}
	return cty.UnknownVal(ty)
}

func wholeNumber(value cty.Value, least, most int) (int, bool) {
	if value.IsNull() {
		return 0, false
	}
	n, accuracy := value.AsBigFloat().Int64()
	return int(n), accuracy == big.Exact && int64(least) <= n && n <= int64(most)
}
