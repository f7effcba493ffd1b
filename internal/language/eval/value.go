package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
)

func (e *Evaluator) computeValue(m moduleInstance, s *config.Symbol, t *trace) cty.Value {
	sc := scope{module: m, owner: s}
	switch s.Kind {
	case config.VariableSymbol:
		return e.variableValue(sc, t)
	case config.ResourceSymbol:
		return e.resourceValue(m, s, t)
	case config.CallSymbol:
		return e.callValue(m, s, t)
	case config.ImportSymbol:
		return e.importValue(sc, t)
	case config.CheckSymbol:
		return e.checkValue(sc, t)
	case config.ExchangeSymbol:
		return e.exchangeValue(s, t)
	case config.IncomingSymbol:
		return e.incomingValue(s, t)
	}
	e.addOutputNeeds(sc, t)
	e.checkConditions(sc, s.Conditions, t)
	if t.failed() {
		return cty.DynamicVal
	}
	value := e.evaluate(sc, s.Value, t)
	if isRootOutput(m, s) && !t.failed() {
		value = e.limitRootOutput(s, value, t)
	}
	if s.Kind != config.LocalSymbol {
		value = declaredEphemeral(s, value, s.At, t)
	}
	if s.Sensitive {
		return value.Mark(model.Sensitive)
	}
	if isRootOutput(m, s) && e.mode != liveMode && value.ContainsMarked() {
		t.problems.Add(s.At, "Output refers to sensitive values", "Add sensitive = true to confirm that it is meant to.")
	}
	return value
}

// addOutputNeeds adds what an output depends on without reading it: its own depends_on, and that of the
// module calls above it.
func (e *Evaluator) addOutputNeeds(sc scope, t *trace) {
	if sc.owner.Kind == config.OutputSymbol {
		e.inherited(sc.module, t)
		for _, expr := range sc.owner.DependsOn {
			e.waitFor(sc, expr, t)
		}
	}
}

// valueScope returns where a symbol's value expression is evaluated: for a
// variable, that is the block that calls its module.
func (e *Evaluator) valueScope(m moduleInstance, s *config.Symbol) (scope, bool) {
	if s.Kind != config.VariableSymbol {
		return scope{module: m, owner: s}, true
	}
	if s.Value == nil {
		return scope{}, false
	}
	return e.callerScope(m)
}

// callerScope returns the scope of the module block that made a module instance, and false if that block
// is gone.
func (e *Evaluator) callerScope(m moduleInstance) (scope, bool) {
	d := m.Value()
	caller := e.symbol(d.parent, d.call)
	return scope{module: d.parent, owner: caller, key: d.key}, caller != nil
}

// givenValue returns what a variable is given, or else its default, with its declared type.
func (e *Evaluator) givenValue(sc scope, t *trace) cty.Value {
	s := sc.owner
	value, at := s.Variable.Default, s.At
	if e.mode == abstractMode {
		value = cty.DynamicVal
	}
	if caller, ok := e.valueScope(sc.module, s); ok {
		value, at = e.evaluate(caller, s.Value, t), s.Value.Syntax.Range()
	} else if sc.module == rootInstance && e.mode != abstractMode {
		value = e.rootVariableValue(s, t)
	} else if e.mode != abstractMode && value.Type() != cty.NilType {
		return value // which was converted as it was loaded
	}
	if value.Type() == cty.NilType || t.failed() {
		return cty.DynamicVal
	}
	if value.IsNull() && !s.Variable.Nullable {
		value = s.Variable.Default
		if value.Type() == cty.NilType {
			t.problems.Add(at, "Invalid value for variable "+s.Label(), "It must not be null.")
			return cty.DynamicVal
		}
	}
	value, ok := e.convertVariable(s, value, at, t)
	if !ok {
		return cty.DynamicVal
	}
	return value
}

// isSharedArgument reports whether all instances of a module call are given the same collection for a variable.
// That is then worked out and converted only once.
func isSharedArgument(m moduleInstance, s *config.Symbol) bool {
	if shape := m.Value().key.shape; shape != config.ByKey && shape != config.ByCount || s.Value == nil || s.Variable.Type.IsPrimitiveType() {
		return false
	}
	return !s.Value.PerRelease && !s.Value.MayAskAgent &&
		!slices.ContainsFunc(s.Value.References, func(ref config.Reference) bool { return ref.Root == "each" || ref.Root == "count" })
}

func (e *Evaluator) variableValue(sc scope, t *trace) cty.Value {
	s, at := sc.owner, sc.owner.At
	if s.Value != nil {
		at = s.Value.Syntax.Range()
	}
	var value cty.Value
	if d := sc.module.Value(); isSharedArgument(sc.module, s) {
		value = e.readValue(cell{kind: argumentCell, module: d.parent.child(d.call, instanceKey{shape: config.Unexpanded}), name: s.Name}, t)
	} else {
		value = e.givenValue(sc, t)
	}
	if t.failed() {
		return cty.DynamicVal
	}
	if e.mode == abstractMode {
		value = cty.UnknownVal(s.Variable.Type.WithoutOptionalAttributesDeep())
	}
	if s.Sensitive {
		value = value.Mark(model.Sensitive)
	}
	value = declaredEphemeral(s, value, at, t)
	sc.self = value
	e.checkConditions(sc, s.Conditions, t)
	return value
}

func (e *Evaluator) rootVariableValue(s *config.Symbol, t *trace) cty.Value {
	given, ok := e.graph.Get(cell{kind: variableCell, name: s.Label()}).detail.(assignment)
	if !ok && s.Variable.Default.Type() != cty.NilType && !e.inputs.Lenient {
		return s.Variable.Default
	}
	if ok && model.Value(given).IsZero() {
		if e.revealer != nil {
			e.readRelease()
			t.problems.Add(s.At, "No value for ephemeral variable",
				fmt.Sprintf("Only the newest release keeps one. Make a release with --var %s=VALUE, --var-file or TF_VAR_%[1]s.", s.Label()))
		}
		return cty.DynamicVal
	}
	t.undefined = true // cleared again if the value is known
	if !ok {
		e.readRelease()
		if !e.inputs.Lenient {
			t.problems.Add(s.At, "No value for required variable",
				fmt.Sprintf("Give it with --var %s=VALUE, --var-file or TF_VAR_%[1]s.", s.Label()))
		}
		return cty.DynamicVal
	}
	value, err := codec.DecodeMarked(model.Value(given))
	if err != nil {
		t.problems.Add(s.At, "Invalid value for variable "+s.Label(), err.Error()+".")
	}
	return value
}

// convertVariable gives a variable's value its declared type, and charges the budget with the copy.
func (e *Evaluator) convertVariable(s *config.Symbol, value cty.Value, at hcl.Range, t *trace) (cty.Value, bool) {
	if s.Variable.Type == cty.DynamicPseudoType {
		return value, true
	}
	var err error
	converted, diags := e.meter.Convert(at, value, func() (converted cty.Value) {
		converted, err = s.Variable.Convert(value)
		return converted
	})
	if err != nil {
		detail := config.DescribeConversion(err)
		if !errors.HasType[*limit.Error](err) && (s.Sensitive || s.Ephemeral || value.ContainsMarked()) {
			detail = "It does not have the declared type"
		}
		t.problems.Add(at, "Invalid value for variable "+s.Label(), detail+".")
	}
	return converted, t.problems.AddDiagnostics(diags) && err == nil
}

// checkConditions adds a problem for each condition that is known to be false.
func (e *Evaluator) checkConditions(sc scope, conditions []config.Condition, t *trace) {
	for _, c := range conditions {
		at := c.Test.Syntax.Range()
		value, err := convert.Convert(e.evaluate(sc, c.Test, t), cty.Bool)
		if err != nil || value.IsNull() {
			t.problems.Add(at, "Invalid condition", "It must be true or false.")
			continue
		}
		// A block that has no instance may have none just because this would be false.
		value, _ = value.Unmark()
		if !value.RawEquals(cty.False) || e.mode == abstractMode {
			continue
		}
		detail := "The error message cannot be shown: it is sensitive, ephemeral, unknown or not text."
		message, err := convert.Convert(e.evaluate(sc, c.Message, t), cty.String)
		if err == nil && !message.IsMarked() && message.IsKnown() && !message.IsNull() {
			detail = strings.TrimSpace(message.AsString())
		}
		t.problems.Add(at, c.Summary, detail)
	}
}

// computeKeys returns the keys of a variable, local or output. It returns unknownCollection if the value
// must be evaluated whole, as for a validation or a conversion.
func (e *Evaluator) computeKeys(m moduleInstance, s *config.Symbol, t *trace) *collection {
	if s.Kind == config.ExchangeSymbol || s.Kind == config.IncomingSymbol {
		return e.incomingKeys(s)
	}
	sc, ok := e.valueScope(m, s)
	if !ok || s.Sensitive || s.Ephemeral || len(s.Conditions) > 0 {
		return unknownCollection
	}
	found := e.keysOf(sc, s.Value, t)
	if v := s.Variable; v != nil && v.Type != cty.DynamicPseudoType {
		convertsByElement := found.shape == config.ByKey && v.Type.IsMapType() && !v.Type.HasDynamicTypes()
		if !convertsByElement {
			return unknownCollection
		}
	}
	return found
}

// computeElement returns one element of a variable, local or output. It returns cty.NilVal if there is no
// such element, or if it cannot be read alone.
func (e *Evaluator) computeElement(m moduleInstance, s *config.Symbol, key string, t *trace) cty.Value {
	if s.Kind == config.IncomingSymbol && s.Label() == "requests" && e.mode == liveMode {
		return e.request(s, key, t)
	}
	var keysTrace trace
	keys := e.readCollection(cell{kind: keysCell, module: m, name: s.Name}, &keysTrace)
	sc, ok := e.valueScope(m, s)
	if !ok || keys.shape == config.Unexpanded {
		element, diags := hcl.Index(e.readValue(cellOf(m, s), t), cty.StringVal(key), nil)
		if diags.HasErrors() {
			return cty.NilVal
		}
		return element
	}
	t.join(keysTrace)
	if !keys.has(key) {
		return cty.NilVal
	}
	e.addOutputNeeds(scope{module: m, owner: s}, t)
	element := e.elementOf(sc, s.Value, keys, key, t)
	if v := s.Variable; v != nil && v.Type.IsMapType() {
		converted, ok := e.convertVariable(s, cty.ObjectVal(map[string]cty.Value{key: element}), s.Value.Syntax.Range(), t)
		if !ok {
			return cty.DynamicVal
		}
		return converted.Index(cty.StringVal(key))
	}
	return element
}

// resourceValue returns the value of a whole resource block. It is unknown until that of every instance is
// known.
func (e *Evaluator) resourceValue(m moduleInstance, s *config.Symbol, t *trace) cty.Value {
	instances := e.expansion(m, s.Name, t)
	e.needThroughEmpty(m, s, instances, t)
	key := model.AnyKey
	if instances.shape == config.Single {
		key = model.NoKey
	}
	t.needs = append(t.needs, blockNeeds(m, s, key)...)
	if instances.shape == config.Unexpanded {
		return cty.DynamicVal
	}
	// A block's instances deploy in the order of their keys. Going backwards finds an unknown one at once
	// while the block is still deploying, so this is not computed again for every result.
	values := make([]cty.Value, len(instances.keys))
	for i, text := range slices.Backward(instances.keys) {
		values[i] = e.resourceState(m, s.Name, m.address(s.Name, instanceKey{instances.shape, text}.key()), t)
		if e.mode == liveMode && !values[i].IsKnown() {
			return cty.DynamicVal
		}
	}
	return instances.blockValue(values)
}

// blockValue returns the value of a whole block from those of its instances.
func (c *collection) blockValue(values []cty.Value) cty.Value {
	switch {
	case c.shape == config.ByCount:
		return cty.TupleVal(values)
	case c.shape == config.ByKey:
		named := make(map[string]cty.Value, len(values))
		for i, value := range values {
			named[c.keys[i]] = value
		}
		return cty.ObjectVal(named)
	case len(values) == 0:
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return values[0]
}

// callValue returns the outputs of all instances of a module call.
func (e *Evaluator) callValue(m moduleInstance, s *config.Symbol, t *trace) cty.Value {
	instances := e.expansion(m, s.Name, t)
	e.needThroughEmpty(m, s, instances, t)
	t.needs = append(t.needs, blockNeeds(m, s, model.AnyKey)...)
	if instances.shape == config.Unexpanded {
		return cty.DynamicVal
	}
	var inner trace
	values := make([]cty.Value, len(instances.keys))
	for i, text := range instances.keys {
		values[i] = e.readValue(cell{kind: outputsCell, module: m.child(s.Name, instanceKey{instances.shape, text})}, &inner)
	}
	if instances.shape != config.Single {
		// Each instance has needs of its own. They are widened to whole blocks, so that a reader
		// of all instances gets one dependency for each block.
		own := m.Value().address.Steps()
		inner.needs = sortedSet(inner.needs)
		for i, need := range inner.needs {
			steps, shared := need.Steps(), 0
			for shared < len(own) && shared < len(steps) && steps[shared] == own[shared] {
				shared++
			}
			inner.needs[i] = need.Widen(shared)
		}
	}
	t.join(inner)
	return instances.blockValue(values)
}

func (e *Evaluator) computeOutputs(m moduleInstance, t *trace) cty.Value {
	caller, ok := e.callerScope(m)
	if !ok {
		return cty.DynamicVal
	}
	t.needs = blockNeeds(caller.module, caller.owner, caller.key.key())
	outputs := map[string]cty.Value{}
	for _, s := range caller.owner.Call.Child.Ordered {
		if s.Kind == config.OutputSymbol {
			outputs[s.Label()] = e.readValue(cellOf(m, s), t)
		}
	}
	return cty.ObjectVal(outputs)
}
